//! Under `--watch`, lets the build of a checker go on when its round is cancelled.
//!
//! testlib takes seconds to compile. If each save of the solution began that anew, someone who saves
//! often would never get a verdict. The next round finds the build in the cache, or waits for it there.

use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;

use super::checker::Checkers;
use super::program::{HelperBuilder, checker_sources};
use super::stamp::Stamp;
use crate::base::cache;
use crate::base::cancel::Cancellation;
use crate::base::lock::locked;
use crate::base::process::Schedule;
use crate::workspace::{Problem, Workspace};

#[derive(Default)]
pub struct LastingBuilds {
    /// By the solution's file.
    builds: Mutex<FxHashMap<PathBuf, LastingBuild>>,
}

/// Dropping it stops the compiler.
struct LastingBuild {
    /// Of the checker's and the interactor's files.
    stamp: Stamp,
    cancellation: Cancellation,
}

impl Drop for LastingBuild {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}

impl LastingBuilds {
    /// The builder's cancellation ends only the wait.
    pub fn checkers(&self, builder: HelperBuilder) -> Result<Checkers> {
        let schedule = Schedule::until(&self.cancellation_for(builder.workspace, builder.problem));
        let (workspace, problem) = (builder.workspace.clone(), builder.problem.clone());
        let signature = builder.signature.cloned();
        let (finished, result) = mpsc::channel();
        let given_up = finished.clone();
        let _ends_the_wait = builder.schedule.cancellation.on_cancel(move || {
            let _ = given_up.send(Err(anyhow!("cancelled")));
        });
        thread::spawn(move || {
            let _lease = cache::lease(&workspace.cache);
            let builder = HelperBuilder {
                workspace: &workspace,
                problem: &problem,
                signature: signature.as_ref(),
                schedule: &schedule,
            };
            let _ = finished.send(Checkers::build(builder));
        });
        result.recv()?
    }

    /// Stops the problem's earlier build if that is of other files, or of an older save of them.
    fn cancellation_for(&self, workspace: &Workspace, problem: &Problem) -> Cancellation {
        let stamp = Stamp::of(&checker_sources(workspace, problem), None);
        let mut builds = locked(&self.builds);
        if builds.get(&problem.entry).is_none_or(|earlier| earlier.stamp != stamp) {
            let build = LastingBuild { stamp, cancellation: Cancellation::default() };
            builds.insert(problem.entry.clone(), build);
        }
        builds[&problem.entry].cancellation.clone()
    }
}
