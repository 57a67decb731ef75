//! Compares an output with the stored answer, where no checker decides.

use std::path::Path;

use anyhow::Result;

use super::{Referee, hints};
use crate::base::files;
use crate::compare::{Aspects, Comparison};
use crate::judge::program::StagedInput;
use crate::judge::report::{CaseReport, Cause, Undecided, Verdict};

impl Referee<'_> {
    pub fn record_comparison(
        &self,
        comparison: Comparison,
        input: &StagedInput,
        (output, answer): (&Path, &Path),
        report: &mut CaseReport,
    ) -> Result<()> {
        let difference = match comparison {
            Comparison::Same(worst) => {
                (report.verdict, report.worst) = (Verdict::Accepted, worst);
                return Ok(());
            }
            Comparison::Different(difference) => difference,
        };
        report.undecided = self.why_it_may_be_right(input, output, answer)?;
        let (verdict, hints) = match report.undecided {
            Some(why) => {
                (Verdict::Ran, hints::on_undecided(why, &difference, self.arbiter().rules()))
            }
            None => (Verdict::WrongAnswer, hints::on_wrong_answer(&difference, output, answer)),
        };
        report.set_verdict(verdict, Cause::Differs(difference.clone()));
        report.hints = hints;
        report.evidence.difference = Some(difference);
        Ok(())
    }

    /// Of an `output` that differs from the `answer`.
    fn why_it_may_be_right(
        &self,
        input: &StagedInput,
        output: &Path,
        answer: &Path,
    ) -> Result<Option<Undecided>> {
        if self.problem.settings.several_answers {
            return Ok(input.may_be_answered_by(output)?.then_some(Undecided::NeedsChecker));
        }
        let Some((case, _)) = &input.leetcode else { return Ok(None) };
        let open = Aspects {
            order: self.problem.settings.order_undecided,
            inner_order: self.problem.settings.inner_order_undecided,
            ..Aspects::default()
        };
        let (output, answer) = (files::read_text(output)?, files::read_text(answer)?);
        Ok(case
            .orders_to_free(&output, &answer, &self.problem.settings, open)?
            .map(Undecided::Order))
    }
}
