//! The problem that inputs are generated for, and the programs that it has for that.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::collected::Collection;
use super::events::StressSink;
use super::generator::Generator;
use crate::base::cancel::Cancellation;
use crate::base::files;
use crate::judge::{Checkers, HelperBuilder, KeptOutputs};
use crate::workspace::collection::{Collected, CollectedProgram};
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub workspace: &'s Workspace,
    pub problem: &'s Problem,
    /// What a collection has for the problem.
    pub collected: Option<&'s Collected>,
    /// Where the output of a run that fails is kept, if anywhere.
    pub kept_outputs: Option<&'s KeptOutputs>,
    pub sink: StressSink<'s>,
}

/// Looks the problem up in the collections.
pub fn look_up(workspace: &Workspace, problem: &Problem) -> Result<Option<Collected>> {
    if problem.can_use_collections() { workspace.collected(problem) } else { Ok(None) }
}

impl<'s> Subject<'s> {
    pub fn collection(self, cancellation: &Cancellation) -> Option<Arc<Collection<'s>>> {
        let Subject { workspace, problem, sink, .. } = self;
        Some(Arc::new(Collection::new(self.collected?, (workspace, problem), sink, cancellation)))
    }

    /// The user's generator. With none, it is an error unless the collection `has_inputs`. `options`
    /// are those of `new` that the caller's job needs.
    pub fn generator(
        self,
        has_inputs: impl Fn(&Collected) -> bool,
        options: &str,
    ) -> Result<Option<PathBuf>> {
        if self.collected.is_some_and(has_inputs) {
            return self.problem.stress_program("gen");
        }
        Generator::find(self.problem, options).map(Some)
    }

    /// The user's. An interactive problem has no use for one.
    pub fn brute_force(self) -> Result<Option<PathBuf>> {
        let mut brute = self.problem.stress_program("brute")?;
        if self.problem.settings.interactor.is_some()
            && let Some(unused) = brute.take()
        {
            self.sink.warn(format!("{} is not used: the interactor judges", files::shown(&unused)));
        }
        Ok(brute)
    }

    pub fn is_copy_of_solution(self, program: &Path) -> bool {
        let text = |path: &Path| files::read_text(path).ok();
        text(program) == text(&self.problem.entry)
    }

    /// The collection's, unless the problem has its own.
    pub fn collected_validator(self) -> Option<&'s CollectedProgram> {
        self.collected?.validator.as_ref().filter(|_| self.problem.settings.validator.is_none())
    }

    /// The problem's own, or else the collection's.
    pub fn checkers(self, builder: HelperBuilder) -> Result<Checkers> {
        let checkers = Checkers::build(builder)?;
        checkers.warning.iter().for_each(|warning| self.sink.warn(warning.clone()));
        Ok(checkers)
    }
}
