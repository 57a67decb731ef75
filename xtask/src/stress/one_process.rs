//! Runs inputs that have passed once more in one process, as LeetCode does.

use tempfile::TempDir;

use super::obstacle::{Obstacle, Unjudged};
use super::trial::Trial;
use crate::base::files;
use crate::judge::{Referee, Verdict};
use crate::run::Runner;
use crate::workspace::cases::Case;

/// How many of the first inputs are kept for this. State shows on small ones.
pub const KEPT: usize = 100;

/// A trial that fails only after others.
pub struct Sequence {
    /// None of these can be left out.
    pub earlier: Vec<Trial>,
    pub failed: Trial,
}

pub fn find_failure(
    referee: &Referee,
    runner: &mut Runner,
    mut trials: Vec<Trial>,
) -> Result<Option<Sequence>, Obstacle> {
    let folder = TempDir::new()?;
    for (index, trial) in trials.iter_mut().enumerate() {
        let save = |ending: &str, text: &[u8]| {
            let path = folder.path().join(format!("{index}.{ending}"));
            files::write_new(&path, text).map(|_| path)
        };
        let answer = trial.answer.as_ref().map(|answer| save("out", answer)).transpose()?;
        trial.report.case = Case { name: String::new(), input: save("in", &trial.input)?, answer };
    }
    let passed = Vec::from_iter(trials.iter().map(|trial| &trial.report));
    let worse = referee.worse_in_one_process(runner, &passed)?;
    let Some((last, report)) = worse.into_iter().find(|(_, it)| it.verdict.is_failure()) else {
        return Ok(None);
    };
    if report.verdict == Verdict::Failed {
        return Err(Unjudged::as_in(&trials[last].recipe, report).into());
    }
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
