//! Makes the debug build while the site's is compiling.
//!
//! rustc leaves a second core idle for much of a small program. A wrong answer then has its debug
//! build in the cache, and the user may get a first look.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::checker::Checkers;
use super::diagnosis::Builds;
use super::events::{Event, Sink};
use super::first_look;
use super::lasting_builds::LastingBuilds;
use super::policy::EarlyBuild;
use super::program::HelperBuilder;
use super::referee::{KeptOutputs, Referee};
use crate::base::cancel::Cancellation;
use crate::base::fault::Fault;
use crate::base::lock::locked;
use crate::base::process::{Priority, Schedule};
use crate::bundle::Bundle;
use crate::compile::instrument::Instrumented;
use crate::leetcode::Signature;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// On a busy machine the debug build may hardly move, and no priority can be raised again. Past
/// this, it is quicker to start it anew.
const WAIT_FOR_BUILD: Duration = Duration::from_millis(600);

/// What the work beside the site's build needs.
pub struct Setup<'s> {
    pub workspace: &'s Workspace,
    pub problem: &'s Problem,
    pub cases: &'s [Case],
    pub kept_outputs: Option<&'s KeptOutputs>,
    pub lasting_builds: Option<&'s LastingBuilds>,
    pub early_build: EarlyBuild,
    pub sink: Sink<'s>,
}

/// The session's hold on that work.
pub struct HeadStart<'h> {
    work: &'h Work<'h>,
    /// It is taken when the work starts, or can no longer start.
    start: Mutex<Option<Sender<Bundled>>>,
    /// It is disconnected once the work has ended.
    ended: Receiver<()>,
}

type Bundled = (Bundle, Option<Signature>);

struct Work<'w> {
    setup: Setup<'w>,
    /// Ends the builds.
    building: Cancellation,
    /// Ends the provisional runs.
    looking: Cancellation,
    /// Held while a provisional result is told, so that none comes after the look is stopped.
    telling: Mutex<()>,
    /// The first look and the session share one build of them.
    checkers: OnceLock<Result<Checkers, Fault>>,
}

/// Runs the `session` with a second thread for the head start, which has ended when this returns.
pub fn during<T>(
    setup: Setup,
    cancellation: &Cancellation,
    session: impl FnOnce(&HeadStart) -> T,
) -> T {
    let (building, _follows_session) = cancellation.child();
    let (looking, _follows_building) = building.child();
    let work =
        &Work { setup, building, looking, telling: Mutex::new(()), checkers: OnceLock::new() };
    let (start, bundles) = mpsc::channel::<Bundled>();
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        let start = (work.setup.early_build != EarlyBuild::None).then_some(start);
        scope.spawn(move || {
            let _running = running;
            if let Ok(bundled) = bundles.recv() {
                // Whatever goes wrong here will go wrong again where it matters, and be told then.
                let _ = work.run(bundled);
            }
        });
        let head_start = HeadStart { work, start: Mutex::new(start), ended };
        let result = session(&head_start);
        head_start.stop_building();
        result
    })
}

impl HeadStart<'_> {
    /// Starts on a bundle that the site's build is about to compile. Only the first call counts.
    pub fn start(&self, bundle: &Bundle, signature: Option<&Signature>) {
        if let Some(start) = locked(&self.start).take() {
            let _ = start.send((bundle.clone(), signature.cloned()));
        }
    }

    /// Builds them, or waits for the first look to have done so.
    pub fn checkers(&self, signature: Option<&Signature>) -> Result<Checkers> {
        self.work.checkers(signature)
    }

    /// The site's build is there. No provisional result is told after this returns.
    pub fn stop_looking(&self) {
        locked(&self.start).take();
        let _telling = locked(&self.work.telling);
        self.work.looking.cancel();
    }

    /// The debug build is needed now.
    pub fn wait_briefly(&self) {
        let _ = self.ended.recv_timeout(WAIT_FOR_BUILD);
    }

    /// A build that has not finished is lost.
    pub fn stop_building(&self) {
        self.work.building.cancel();
    }
}

impl Work<'_> {
    fn run(&self, (bundle, signature): Bundled) -> Result<()> {
        let Setup { workspace, problem, cases, kept_outputs, early_build, sink, .. } = self.setup;
        let is_spare = early_build == EarlyBuild::Spare;
        let priority = is_spare.then_some(Priority::Idle);
        let schedule = Schedule { priority, ..Schedule::until(&self.building) };
        let builds = Builds::new(workspace, problem, bundle, signature, schedule);
        let debug =
            builds.make(Instrumented::Debug { prints: builds.has_prints(), line_tables: false })?;
        if is_spare || self.looking.is_cancelled() {
            return Ok(());
        }
        let checkers = self.checkers(debug.signature())?;
        let mut referee = Referee::new(workspace, problem, debug, checkers)?;
        referee.kept_outputs = kept_outputs;
        first_look::take(referee, cases, &self.looking, &|event: Event| {
            let _telling = locked(&self.telling);
            if !self.looking.is_cancelled() {
                sink(event);
            }
        })
    }

    fn checkers(&self, signature: Option<&Signature>) -> Result<Checkers> {
        let Setup { workspace, problem, lasting_builds, .. } = self.setup;
        let schedule = &Schedule::until(&self.building);
        let builder = HelperBuilder { workspace, problem, signature, schedule };
        let build = || match lasting_builds {
            Some(lasting) => lasting.checkers(builder),
            None => Checkers::build(builder),
        };
        Ok(self.checkers.get_or_init(|| build().map_err(|error| Fault::of(&error))).clone()?)
    }
}
