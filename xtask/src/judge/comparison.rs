//! Compares an output with the stored answer, where no checker decides.

use std::path::Path;

use anyhow::Result;

use super::attempt::Input;
use super::clean::Clean;
use super::referee::Referee;
use super::report::CaseReport;
use super::undecided::{self, Undecided};
use super::verdict::Verdict;
use crate::compare::{self, Comparison, Rules, Tolerance};
use crate::files;

impl Referee<'_> {
    pub(super) fn record_comparison(
        &self,
        comparison: Comparison,
        input: &Input,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        let mut difference = match comparison {
            Comparison::Same(worst) => {
                (report.verdict, report.worst) = (Verdict::Accepted, worst);
                return Ok(());
            }
            Comparison::Different(difference) => difference,
        };
        let may_differ = self.more.several_answers && input.may_be_answered_by(output)?;
        report.undecided = may_differ.then_some(Undecided::NeedsChecker);
        let verdict = match may_differ {
            true => undecided::verdict(self.workspace, self.problem, &mut difference),
            false => Verdict::WrongAnswer,
        };
        report.set_verdict((verdict, difference.message));
        if let Some(advice) = &difference.advice {
            report.add_line(advice);
        }
        (report.evidence.expected, report.evidence.got) = (difference.expected, difference.got);
        Ok(())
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
