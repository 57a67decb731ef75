//! Leaves a solution and its input in a fixed folder, where a debugger or an editor finds them.

use std::path::PathBuf;

use anyhow::Result;

use super::failure::BuildFailure;
use super::goal::Goal;
use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::base::{cache, files};
use crate::compile::Debuggable;
use crate::import::store;
use crate::run::debugger;
use crate::toolchain::Compiler;
use crate::workspace::{Problem, Workspace};

/// The edition of a file that no manifest lists, unless its site or its settings call for another.
const USUAL_EDITION: Edition = Edition(2021);

/// The folder that the debugger is to run in.
pub struct DebugFolder {
    pub path: PathBuf,
    /// The name of the case that is the input. With none, the input is empty.
    pub case: Option<String>,
    /// Why the solution could not be listed in its manifest.
    pub warning: Option<String>,
}

impl DebugFolder {
    /// Writes the input of `case`, or else of the first case, and has Cargo know of the solution.
    pub fn set_up(workspace: &Workspace, problem: &Problem, case: Option<&str>) -> Result<Self> {
        let _lease = cache::lease(&workspace.cache);
        let path = cache::Folder::Debug.path(&workspace.cache);
        let case = match case {
            Some(name) => Some(problem.case(name, &workspace.cache)?),
            None => problem.survey_cases(&workspace.cache)?.cases.into_iter().next(),
        };
        let input = match &case {
            Some(case) => files::read_text(&case.input)?,
            None => String::new(),
        };
        files::write_atomic(&path.join(debugger::INPUT), input.as_bytes())?;
        if let Some(name) = &problem.settings.input_file {
            files::write_atomic(&path.join(name), input.as_bytes())?;
        }
        let warning = store::ensure_listed(workspace, &problem.entry)?;
        Ok(DebugFolder { path, case: case.map(|case| case.name), warning })
    }
}

/// The solution built from its own files and not from its bundle, so that a debugger can show them.
pub struct DebuggerBuild<'f>(pub &'f DebugFolder);

impl Goal for DebuggerBuild<'_> {
    /// The binary.
    type Product = PathBuf;

    fn make(
        self,
        workspace: &Workspace,
        problem: &Problem,
        schedule: &Schedule,
    ) -> Result<PathBuf, BuildFailure> {
        let site = problem.site.as_ref();
        let on_offer = site.map_or(USUAL_EDITION, |site| site.edition_for(USUAL_EDITION));
        let debuggable = Debuggable {
            entry: &problem.entry,
            edition: problem.settings.edition.unwrap_or(on_offer),
            stack: problem.stack_limit(),
            compiler: &Compiler::find(None, &workspace.root, &workspace.cache, schedule)?,
            schedule,
            cache: &workspace.cache,
        };
        Ok(debuggable.build_into(&self.0.path)?)
    }
}
