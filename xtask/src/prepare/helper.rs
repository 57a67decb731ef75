//! Builds a Rust helper program: a generator, a brute force, a checker or an interactor.

use std::path::Path;

use anyhow::Result;

use super::recipe::Recipe;
use super::{Overflow, Program, profile};
use crate::compile::Linked;
use crate::leetcode::Signature;
use crate::workspace::{Problem, Workspace};

pub(crate) enum HelperProgram {
    Bundled(Box<Program>),
    /// It uses a crate that needs Cargo. The signature is what the stand-in driver calls.
    Linked(Linked, Option<Signature>),
}

impl HelperProgram {
    /// A generator, a checker or an interactor.
    pub fn build(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Self> {
        Self::from_recipe(Recipe::helper(workspace, problem, source), problem, Overflow::Wraps)
    }

    pub fn brute_force(workspace: &Workspace, problem: &Problem, source: &Path) -> Result<Self> {
        let recipe = Recipe::brute_force(workspace, problem, source)?;
        Self::from_recipe(recipe, problem, Overflow::Panics)
    }

    fn from_recipe(recipe: Recipe, problem: &Problem, overflow: Overflow) -> Result<Self> {
        let profile = profile(overflow, problem.helper_stack());
        Ok(match recipe.link(profile)? {
            Some(linked) => HelperProgram::Linked(linked, recipe.signature),
            None => HelperProgram::Bundled(Box::new(recipe.build(profile)?)),
        })
    }
}
