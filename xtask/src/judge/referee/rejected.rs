//! Fails an output that the site has rejected, whatever the settings or a checker make of it.

use std::path::Path;

use anyhow::Result;

use super::Referee;
use crate::base::files;
use crate::judge::program::StagedInput;
use crate::judge::report::{CaseReport, Cause, Hint, Verdict};
use crate::leetcode::Signature;
use crate::workspace::Problem;
use crate::workspace::rejections::{self, Rejection};

/// Each rejection with its input as the driver reads it, which is free of labels and spacing.
#[derive(Default)]
pub struct RejectedOutputs(Vec<(String, Rejection)>);

impl RejectedOutputs {
    /// An input that no longer fits the `signature` is that of no case, and is left out.
    pub fn of(problem: &Problem, signature: Option<&Signature>) -> Result<Self> {
        let Some(signature) = signature else { return Ok(Self::default()) };
        let with_feed = |it: Rejection| Some((signature.case(&it.input, "").ok()?.feed, it));
        Ok(RejectedOutputs(rejections::read(problem)?.into_iter().filter_map(with_feed).collect()))
    }

    fn find(&self, input: &StagedInput, output: &Path) -> Result<Option<&Rejection>> {
        let Some((case, _)) = &input.leetcode else { return Ok(None) };
        for (_, rejection) in self.0.iter().filter(|(feed, _)| *feed == case.feed) {
            if case.is_printed_alike(&files::read_text(output)?, &rejection.output) {
                return Ok(Some(rejection));
            }
        }
        Ok(None)
    }
}

impl Referee<'_> {
    /// `report` has the verdict that ladle comes to by itself.
    pub fn overrule_if_rejected(
        &self,
        input: &StagedInput,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        if !matches!(report.verdict, Verdict::Accepted | Verdict::Ran | Verdict::WrongAnswer) {
            return Ok(());
        }
        let Some(rejection) = self.rejected.find(input, output)? else { return Ok(()) };
        let own_finding = match report.verdict {
            Verdict::Accepted => Some(Hint::MayBeTooLax { has_checker: self.checker.is_some() }),
            _ => report.cause.take().map(Hint::Overruled),
        };
        let is_reproduced = rejection.reproduced;
        report.set_verdict(Verdict::WrongAnswer, Cause::RejectedBySite { is_reproduced });
        report.hints.extend(own_finding);
        (report.undecided, report.worst, report.rests_on_checker) = (None, None, false);
        Ok(())
    }
}
