//! Builds a Rust helper program: a generator, a brute force, a checker or an interactor.

use std::path::Path;

use anyhow::Result;

use super::plan::BuildPlan;
use super::{Overflow, Program, profile};
use crate::compile::Linked;
use crate::leetcode::Signature;
use crate::workspace::{Problem, Workspace};

pub(crate) enum HelperProgram {
    Bundled(Box<Program>),
    /// It uses a crate that needs Cargo. The signature is what the stand-in driver calls.
    Linked(Linked, Option<Box<Signature>>),
}

impl HelperProgram {
    /// A generator, a checker or an interactor.
    pub fn build(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Self> {
        Self::from_plan(BuildPlan::helper(workspace, problem, source), problem, Overflow::Wraps)
    }

    pub fn checker(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Self> {
        Self::from_plan(BuildPlan::checker(workspace, problem, source)?, problem, Overflow::Wraps)
    }

    pub fn brute_force(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Self> {
        let plan = BuildPlan::brute_force(workspace, problem, source)?;
        Self::from_plan(plan, problem, Overflow::Panics)
    }

    fn from_plan(plan: BuildPlan, problem: &Problem, overflow: Overflow) -> Result<Self> {
        let profile = profile(overflow, problem.helper_stack());
        Ok(match plan.link(profile)? {
            Some(linked) => HelperProgram::Linked(linked, plan.signature.map(Box::new)),
            None => HelperProgram::Bundled(Box::new(plan.build(profile)?)),
        })
    }
}
