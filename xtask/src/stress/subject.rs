//! The problem that inputs are generated for, and the programs that it has for that.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::collected::Collection;
use super::events::StressSink;
use super::generator::Generator;
use crate::base::cancel::Cancellation;
use crate::base::files;
use crate::base::settings::{Size, Time};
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

/// Looks the problem up in the collections, and gives it the limits there that it does not state.
pub fn look_up(
    workspace: &Workspace,
    mut problem: Problem,
) -> Result<(Problem, Option<Collected>)> {
    // A collection has no interactors, and its programs would wait for one.
    if problem.settings.is_interactive() || problem.has_driver() {
        return Ok((problem, None));
    }
    let collected = workspace.collected(&problem)?;
    if let Some(Collected { metadata, .. }) = &collected {
        let settings = &mut problem.settings;
        settings.time_limit = settings.time_limit.or(metadata.time_limit().map(Time));
        settings.memory_limit = settings.memory_limit.or(metadata.memory_limit().map(Size));
    }
    Ok((problem, collected))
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
