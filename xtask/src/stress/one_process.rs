//! Runs inputs that have passed once more in one process, as LeetCode does.

use anyhow::Result;
use tempfile::TempDir;

use super::harness::Trial;
use crate::files;
use crate::judge::{Referee, Verdict};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// How many of the first inputs are kept for this. State shows on small ones.
pub(super) const KEPT: usize = 100;

/// A trial that fails only after others.
pub(super) struct Sequence {
    /// None of these can be left out.
    pub earlier: Vec<Trial>,
    pub failed: Trial,
}

pub(super) fn find_failure(
    referee: &Referee,
    runner: &mut Runner,
    mut trials: Vec<Trial>,
) -> Result<Option<Sequence>> {
    let folder = TempDir::new()?;
    let mut cases = Vec::new();
    for (index, trial) in trials.iter().enumerate() {
        let save = |ending: &str, text: &[u8]| {
            let path = folder.path().join(format!("{index}.{ending}"));
            files::write_new(&path, text).map(|_| path)
        };
        let answer = trial.answer.as_ref().map(|answer| save("out", answer)).transpose()?;
        cases.push(Case { name: String::new(), input: save("in", &trial.input)?, answer });
    }
    let alone = Vec::from_iter(trials.iter().map(|trial| &trial.report));
    let passed = Vec::from_iter(cases.iter().zip(alone));
    let worse = referee.worse_in_one_process(runner, &passed)?;
    let Some((last, report)) = worse.into_iter().find(|(_, it)| it.verdict.is_failure()) else {
        return Ok(None);
    };
    anyhow::ensure!(
        report.verdict != Verdict::Failed,
        "{}: {}",
        trials[last].recipe,
        report.message
    );
    let mut needed = Vec::from_iter(0..=last);
    for left_out in (0..last).rev() {
        let fewer = Vec::from_iter(needed.iter().copied().filter(|&index| index != left_out));
        if referee.fails_last(runner, &Vec::from_iter(fewer.iter().map(|&index| passed[index])))? {
            needed = fewer;
        }
    }
    let failed = Trial { report, ..trials.swap_remove(last) };
    let numbered = trials.into_iter().take(last).enumerate();
    let earlier = numbered.filter(|(index, _)| needed.contains(index)).map(|(_, trial)| trial);
    Ok(Some(Sequence { earlier: earlier.collect(), failed }))
}
