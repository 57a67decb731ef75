//! Fails an output that the site has rejected, whatever the settings or a checker make of it.

use std::path::Path;

use anyhow::Result;

use super::attempt::Input;
use super::referee::Referee;
use super::report::CaseReport;
use super::verdict::Verdict;
use crate::files;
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

    fn find(&self, input: &Input, output: &Path) -> Result<Option<&Rejection>> {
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
    pub(super) fn overrule_if_rejected(
        &self,
        input: &Input,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        if !matches!(report.verdict, Verdict::Accepted | Verdict::Ran | Verdict::WrongAnswer) {
            return Ok(());
        }
        let Some(rejection) = self.rejected.find(input, output)? else { return Ok(()) };
        let own_finding = match (report.verdict, &self.checker) {
            (Verdict::Accepted, Some(_)) => "the checker accepts it, and may be too lax",
            (Verdict::Accepted, None) => "the comparison accepts it, and may be too lax",
            // The further lines are advice on how to have it accepted.
            _ => report.message.lines().next().unwrap_or_default(),
        };
        let what = match rejection.reproduced {
            true => "the site has rejected code that gives this output here",
            false => "the site has rejected this very output",
        };
        let own_finding = own_finding.to_owned();
        report.set_verdict((Verdict::WrongAnswer, format!("{what} (see {})", rejections::FILE)));
        if !own_finding.is_empty() {
            report.add_line(&own_finding);
        }
        (report.undecided, report.worst, report.rests_on_checker) = (None, None, false);
        Ok(())
    }
}
