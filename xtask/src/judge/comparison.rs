//! Compares an output with the stored answer, where no checker decides.

use std::path::Path;

use anyhow::Result;

use super::attempt::Input;
use super::clean::Clean;
use super::hints;
use super::referee::Referee;
use super::report::CaseReport;
use super::undecided::Undecided;
use super::verdict::Verdict;
use crate::compare::{self, Aspects, Comparison, Rules, Tolerance};
use crate::files;

impl Referee<'_> {
    pub(super) fn record_comparison(
        &self,
        comparison: Comparison,
        input: &Input,
        (output, answer): (&Path, &Path),
        report: &mut CaseReport,
    ) -> Result<()> {
        let difference = match comparison {
            Comparison::Same(worst) => {
                (report.verdict, report.worst) = (Verdict::Accepted, worst);
                return Ok(());
            }
            Comparison::Different(difference) => *difference,
        };
        report.undecided = self.why_it_may_be_right(input, output, answer)?;
        let command = self.problem.command_to_change();
        let (verdict, advice) = match report.undecided {
            Some(why) => (Verdict::Ran, why.advice(&command, &difference, self.rules())),
            None => {
                let hints = hints::on_wrong_answer(&command, &difference, output, answer);
                (Verdict::WrongAnswer, hints)
            }
        };
        report.set_verdict((verdict, difference.message));
        // The comparison does not know that a loose file may have settings of its own.
        let file = self.problem.settings_file();
        let place = format!(" in {}", file.file_name().unwrap_or_default().display());
        advice.iter().for_each(|line| report.add_line(&line.replace(" in problem.toml", &place)));
        (report.evidence.expected, report.evidence.got) = (difference.expected, difference.got);
        Ok(())
    }

    /// Of an `output` that differs from the `answer`.
    fn why_it_may_be_right(
        &self,
        input: &Input,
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

    pub(super) fn compare(
        &self,
        input: &Input,
        output: &Path,
        original: &Path,
        answer: &Clean,
    ) -> Result<Comparison> {
        let settings = &self.problem.settings;
        if let Some((case, _)) = &input.leetcode {
            let (output, answer) = (files::read_text(output)?, files::read_text(&answer.path)?);
            return case.compare(&output, &answer, &files::shown(original), settings);
        }
        let rules = Rules { last_newline_optional: answer.newline_added, ..self.rules() };
        compare::compare_files(output, &answer.path, rules)
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            compare: self.problem.compare(),
            ignore_case: self.problem.ignore_case(),
            tolerance: Tolerance::of(&self.problem.settings),
            exact_integers: false,
            last_newline_optional: false,
        }
    }
}
