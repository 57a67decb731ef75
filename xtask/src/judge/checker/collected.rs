//! The checker that a collection has for a problem.

use anyhow::Result;

use super::{Checker, CheckerResult, Question};
use crate::base::settings::Protocol;
use crate::judge::program::HelperBuilder;
use crate::judge::report::{Cause, HelperRole, Verdict};
use crate::run::Runner;
use crate::workspace::collection::CollectedChecker;

impl Checker {
    /// The collection's, if it has one. An error is the reason why none can be had.
    pub(super) fn collected(builder: HelperBuilder) -> Result<Result<Option<Self>, String>> {
        let built = match builder.problem.collected_checker() {
            None | Some(CollectedChecker::Lacking) => return Ok(Ok(None)),
            Some(CollectedChecker::Unknown(why)) => return Ok(Err(why.clone())),
            Some(CollectedChecker::Program(program)) => builder.build_collected(program)?,
        };
        let (role, protocol) = (HelperRole::Checker, Protocol::Testlib);
        let checker = |executable| Checker {
            executable,
            role,
            protocol,
            flags: Vec::new(),
            foreign: None,
            is_collected: true,
        };
        Ok(built.map(checker).map(Some).map_err(|unbuilt| unbuilt.to_string()))
    }

    /// A checker that rejects the answer too may reject anything, as for a final line break.
    pub(super) fn confirm_rejection(
        &self,
        runner: &mut Runner,
        of_answer: Question,
        rejection: CheckerResult,
    ) -> Result<CheckerResult> {
        if self.ask(runner, of_answer)?.verdict == Verdict::Accepted {
            return Ok(rejection);
        }
        Ok(rejection.overruled(Verdict::Failed, Cause::RejectsAnswer(self.helper())))
    }
}
