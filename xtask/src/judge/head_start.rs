//! Makes the debug build while the site's is compiling.
//!
//! rustc leaves a second core idle for much of a small program. A wrong answer then has its debug
//! build in the cache, and the user may get a first look. Of the two builds, the one that is wanted
//! later has the lower priority: the site's if there is to be a look, and otherwise this one.

use std::sync::{Condvar, Mutex};
use std::thread::Scope;
use std::time::Duration;

use anyhow::Result;

use super::builds::Builds;
use super::first_look::{self, FirstLook};
use crate::bundle::Bundle;
use crate::cancel::{Cancellation, Hook};
use crate::compile::instrument::Instrumented;
use crate::leetcode::Signature;
use crate::lock::locked;
use crate::process::Priority;
use crate::process::Schedule;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

pub type OnFirstLook<'f> = &'f (dyn Fn(&FirstLook) + Sync);

pub struct HeadStart<'h> {
    workspace: &'h Workspace,
    problem: &'h Problem,
    cases: &'h [Case],
    /// It is taken away once a look would come too late.
    on_first_look: Mutex<Option<OnFirstLook<'h>>>,
    building: (Cancellation, Hook),
    looking: (Cancellation, Hook),
    stage: Mutex<Stage>,
    has_ended: Condvar,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unstarted,
    Running,
    Ended,
}

impl<'h> HeadStart<'h> {
    pub fn new(
        workspace: &'h Workspace,
        problem: &'h Problem,
        cases: &'h [Case],
        on_first_look: Option<OnFirstLook<'h>>,
        cancellation: &Cancellation,
    ) -> Self {
        let (building, looking) = (cancellation.child(), cancellation.child());
        HeadStart {
            workspace,
            problem,
            cases,
            on_first_look: Mutex::new(on_first_look),
            building,
            looking,
            stage: Mutex::new(Stage::Unstarted),
            has_ended: Condvar::new(),
        }
    }

    /// What to call with a bundle that is about to be compiled. Only the first call counts.
    pub fn trigger<'s>(&'s self, scope: &'s Scope<'s, '_>) -> impl Fn(&Bundle, Option<&Signature>) {
        move |bundle, signature| {
            let mut stage = locked(&self.stage);
            if *stage != Stage::Unstarted {
                return;
            }
            *stage = Stage::Running;
            let (bundle, signature) = (bundle.clone(), signature.cloned());
            scope.spawn(move || {
                // Whatever goes wrong here will go wrong again where it matters, and be told then.
                let _ = self.run(&bundle, signature.as_ref());
                *locked(&self.stage) = Stage::Ended;
                self.has_ended.notify_all();
            });
        }
    }

    fn run(&self, bundle: &Bundle, signature: Option<&Signature>) -> Result<()> {
        let HeadStart { workspace, problem, cases, .. } = *self;
        let listener = || locked(&self.on_first_look);
        let priority = listener().is_none().then_some(Priority::Idle);
        let schedule = Schedule { priority, ..Schedule::until(&self.building.0) };
        let builds = Builds::new(workspace, problem, (bundle, signature), schedule);
        let build =
            builds.make(Instrumented::Debug { prints: builds.has_prints(), line_tables: false })?;
        if listener().is_some()
            && let Some(look) = first_look::take(workspace, problem, build, cases, &self.looking.0)?
            && let Some(show) = *listener()
            && !self.looking.0.is_cancelled()
        {
            show(&look);
        }
        Ok(())
    }

    /// The site's build is there. No look is shown after this returns.
    pub fn stop_looking(&self) {
        *locked(&self.on_first_look) = None;
        self.looking.0.cancel();
    }

    /// The debug build is needed now. On a busy machine this one may hardly move, and no priority
    /// can be raised again, so it is not waited for long.
    pub fn wait_briefly(&self) {
        let is_running = |stage: &mut Stage| *stage == Stage::Running;
        drop(self.has_ended.wait_timeout_while(
            locked(&self.stage),
            Duration::from_millis(600),
            is_running,
        ));
    }

    /// A build that has not finished is lost.
    pub fn stop_building(&self) {
        self.building.0.cancel();
    }
}
