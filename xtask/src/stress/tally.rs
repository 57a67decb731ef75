//! What the runs that have not failed come to, wherever they came from.

use std::collections::HashSet;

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
    /// How many runs were left out, and how many of those were a generator's.
    pub left_out: usize,
    pub seeds_left_out: usize,
    /// The hashes of the valid inputs that have got no verdict.
    unsettled: HashSet<u128>,
    /// Those of them on which the solution has run, and has not passed.
    undecided: HashSet<u128>,
}

impl Tally {
    pub fn keeping(room: usize) -> Self {
        Tally {
            verdict: Verdict::Ran,
            slowest: None,
            unchecked: 0,
            late: None,
            kept: Vec::new(),
            room,
            left_out: 0,
            seeds_left_out: 0,
            unsettled: HashSet::new(),
            undecided: HashSet::new(),
        }
    }

    pub fn leave_out(&mut self, recipe: &Recipe) {
        self.left_out += 1;
        self.seeds_left_out += usize::from(recipe.seed().is_some());
    }

    pub fn unsettle(&mut self, hash: u128) {
        self.unsettled.insert(hash);
    }

    pub fn unsettled_inputs(&self) -> usize {
        self.unsettled.len()
    }

    pub fn leave_undecided(&mut self, hash: u128) {
        self.undecided.insert(hash);
    }

    pub fn undecided_inputs(&self) -> usize {
        self.undecided.len()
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
