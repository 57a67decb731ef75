//! What `stress` and `scale` tell while they work.

use super::growth::Growth;
use super::obstacle::Obstacle;
use super::omission::Omission;
use super::recipe::Recipe;
use crate::isolate::FailingTest;
use crate::judge::report::Warning;
use crate::judge::{self, Activity, CaseReport, Progress, Verdict};
use crate::run::Limits;
use crate::workspace::cases::Case;

#[derive(Clone, Copy)]
pub enum StressEvent<'e> {
    /// Progress, a warning, or the compiler's warnings.
    Judging(judge::Event<'e>),
    /// The first input that fails, and then each smaller one.
    Failing {
        recipe: &'e Recipe,
        input_bytes: usize,
        verdict: Verdict,
    },
    /// The search for a smaller input or for the failing test, or the answering of inputs, has ended
    /// early. What it had found stands.
    Interrupted {
        activity: Activity,
        obstacle: &'e Obstacle,
    },
    /// Inputs on which a collection's programs have failed, or contradict each other.
    LeftOut(&'e Omission),
    /// The last event of a search that has found nothing.
    Survived(&'e Survival),
    /// The last event of a search that has found a failure, and saved it.
    Found(&'e Counterexample),

    /// The sizes that `scale` is about to run.
    Sizes(&'e [u64]),
    Row(&'e Row),
    /// The last event of `scale`.
    Scaled(&'e Scaling),
}

pub struct Survival {
    /// `AC`, or `RAN` where nothing was there to tell a wrong answer.
    pub verdict: Verdict,
    /// Those that were left out do not count.
    pub runs: usize,
    /// How many different inputs the solution ran on.
    pub inputs: usize,
    /// `None` where the user has no generator.
    pub largest_size: Option<u64>,
    /// Its case's input is a file in the cache.
    pub slowest: CaseReport,
    pub slowest_recipe: Recipe,
    /// How many runs a collection's faults have left without a verdict.
    pub left_out: usize,
    /// The files' names of the programs that cannot be built, or were given up.
    pub unused: Vec<String>,
}

pub struct Counterexample {
    /// The run that failed first, counted from 1, and its input.
    pub first_run: usize,
    pub first_recipe: Recipe,
    /// That of the smallest input that fails.
    pub recipe: Recipe,
    /// Its case is the one that has been saved.
    pub report: CaseReport,
    /// `None` if no answer was saved with it.
    pub answer_origin: Option<AnswerOrigin>,
    /// It comes from an unedited generator or a collection's, and no validator has passed it.
    pub may_be_invalid: bool,
    /// That case was among the problem's own already.
    pub was_known: bool,
    /// The generator printed several tests, and the case is just this one.
    pub test: Option<FailingTest>,
    /// The inputs after which it fails, where the site runs all cases in one process.
    pub earlier: Vec<Case>,
}

#[derive(Clone, Copy)]
pub enum AnswerOrigin {
    BruteForce,
    Collection,
}

pub struct Scaling {
    /// There is at least one. They end at the first that fails. The last one's input is kept in the
    /// cache.
    pub rows: Vec<Row>,
    pub limits: Limits,
    /// The size that was asked for.
    pub last_size: u64,
    /// Of the CPU time in milliseconds, and of the peak memory in KiB.
    pub time_growth: Option<Growth>,
    pub memory_growth: Option<Growth>,
    /// The first of several sizes that all give the last input, as the generator has come to a bound.
    pub same_from: Option<u64>,
    /// `None` where the generator's draws are not altered.
    pub shapes: Option<ShapeCount>,
}

/// What came of the shapes.
#[derive(Clone, Copy, Default)]
pub struct ShapeCount {
    /// At any size.
    pub tried: usize,
    /// At the last size at which they were compared.
    pub tried_last: usize,
    pub out_of_time: usize,
    /// The generator has failed on them.
    pub not_generated: usize,
}

impl Scaling {
    pub fn last_row(&self) -> &Row {
        self.rows.last().expect("there is at least one row")
    }
}

/// The slowest run of one size, with the greatest memory of any.
pub struct Row {
    pub recipe: Recipe,
    pub size: u64,
    pub input_bytes: usize,
    pub report: CaseReport,
}

/// Hears events, from any thread.
#[derive(Clone, Copy)]
pub struct StressSink<'s>(pub &'s (dyn Fn(StressEvent) + Sync));

impl StressSink<'_> {
    pub fn tell(self, event: StressEvent) {
        (self.0)(event);
    }

    pub fn judging(self, event: judge::Event) {
        self.tell(StressEvent::Judging(event));
    }

    pub fn progress(self, progress: impl Into<Progress>) {
        self.judging(judge::Event::Progress(progress.into()));
    }

    pub fn warn(self, warning: impl Into<Warning>) {
        self.judging(judge::Event::Warning(&warning.into()));
    }
}
