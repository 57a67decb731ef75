//! The solution's other builds, which show more than the site's. Each is made when it is first
//! needed.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};

use super::executable::Executable;
use super::referee::Referee;
use crate::bundle::Bundle;
use crate::cancel::Cancellation;
use crate::compile::instrument::{self, Instrumented};
use crate::leetcode::Signature;
use crate::lock::locked;
use crate::prepare::{self, InstrumentedBuild};
use crate::process::Schedule;
use crate::workspace::{Problem, Workspace};

pub struct Builds<'b> {
    workspace: &'b Workspace,
    problem: &'b Problem,
    pub bundle: &'b Bundle,
    signature: Option<&'b Signature>,
    schedule: Schedule,
    made: Mutex<Vec<(Instrumented, Arc<Executable>)>>,
    has_prints: OnceLock<bool>,
}

impl<'b> Builds<'b> {
    pub fn new(
        workspace: &'b Workspace,
        problem: &'b Problem,
        (bundle, signature): (&'b Bundle, Option<&'b Signature>),
        schedule: Schedule,
    ) -> Self {
        let (made, has_prints) = Default::default();
        Builds { workspace, problem, bundle, signature, schedule, made, has_prints }
    }

    pub fn of(referee: &'b Referee, cancellation: &Cancellation) -> Result<Self> {
        let program = referee.solution.program().context("the solution is not a bundle")?;
        let made = (&program.bundle, program.signature.as_ref());
        Ok(Builds::new(referee.workspace, referee.problem, made, Schedule::until(cancellation)))
    }

    pub fn get(&self, kind: Instrumented) -> Result<Arc<Executable>> {
        let mut made = locked(&self.made);
        if let Some((_, build)) = made.iter().find(|(known, _)| *known == kind) {
            return Ok(Arc::clone(build));
        }
        let build = Arc::new(self.make(kind)?);
        made.push((kind, Arc::clone(&build)));
        Ok(build)
    }

    pub fn make(&self, kind: Instrumented) -> Result<Executable> {
        let Builds { workspace, problem, bundle, signature, .. } = *self;
        let goal = InstrumentedBuild { bundle, signature, kind };
        let program = prepare::build(workspace, problem, goal, &self.schedule)?;
        let mut build = Executable::solution(workspace, problem, program);
        // Checks cost time, and a backtrace memory.
        build.limits.cpu *= 2;
        build.limits.memory += 128 << 20;
        Ok(build)
    }

    /// Whether the debug build can have the solution's prints. One may name something that only
    /// exists under `cfg(debug_assertions)`, and then it does not compile with them.
    pub fn has_prints(&self) -> bool {
        *self.has_prints.get_or_init(|| {
            instrument::has_debug_prints(&self.bundle.text)
                && self.get(Instrumented::Debug { prints: true, line_tables: false }).is_ok()
        })
    }
}
