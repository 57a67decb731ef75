//! What the inputs that have passed come to, wherever they came from.

use super::recipe::Recipe;
use super::trial::Trial;
use crate::judge::Verdict;

pub struct Tally {
    /// `AC`, or `RAN` while no answer has been checked.
    pub verdict: Verdict,
    pub slowest: Option<Trial>,
    /// How many got no verdict on their output.
    pub unchecked: usize,
    /// The first that was over the time limit by the clock, even alone.
    pub late: Option<Recipe>,
    /// The first that passed, where the site runs all cases in one process.
    pub kept: Vec<Trial>,
    /// How many to keep.
    room: usize,
}

impl Tally {
    pub fn keeping(room: usize) -> Self {
        let (slowest, late, kept) = Default::default();
        Tally { verdict: Verdict::Ran, slowest, unchecked: 0, late, kept, room }
    }

    pub fn add(&mut self, trial: &Trial) {
        let report = &trial.report;
        self.verdict = Verdict::overall([self.verdict, report.verdict].into_iter());
        self.unchecked += usize::from(report.verdict == Verdict::Ran);
        if report.is_late {
            self.late.get_or_insert_with(|| trial.recipe.clone());
        }
        if self.kept.len() < self.room {
            self.kept.push(trial.clone());
        }
        if self.slowest.as_ref().is_none_or(|it| it.report.cpu_ms < report.cpu_ms) {
            self.slowest = Some(trial.clone());
        }
    }
}
