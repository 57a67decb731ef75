//! Builds crates of procedural macros, and runs their macros.
//!
//! A macro can run only inside the compiler. So a copy of its crate gets one more macro, which
//! calls the others as functions and writes down what they return, and the compiler is given a
//! program that calls that one. No unstable interface is involved.

mod build;
mod protocol;
mod run;
// It is compiled here only to be linted.
#[cfg(test)]
#[allow(dead_code, clippy::uninlined_format_args)]
mod server;
mod source;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scripts::package_files;
use super::{CrateId, Graph};
use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::process::Schedule;
use crate::toolchain::Compiler;
use build::{MacroBuild, MacroLibrary};
use source::Impurities;

pub use protocol::{
    GROUP_MARK, Hygiene, MacroBatch, MacroReplies, MacroReply, MacroRequest, Piece, PieceKind,
};

/// What the crate graph knows of a package of procedural macros.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MacroPackage {
    /// The name of each in its code, and its package id.
    pub dependencies: Vec<(String, String)>,
    /// The folders of the user's own packages that go into it.
    pub local_folders: Vec<PathBuf>,
    /// It is a member of the solution's workspace.
    pub is_member: bool,
}

pub struct Macros<'g> {
    graph: &'g Graph,
    cache: &'g Path,
    schedule: &'g Schedule,
    libraries: RefCell<FxHashMap<CrateId, MacroLibrary>>,
}

impl<'g> Macros<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Path, schedule: &'g Schedule) -> Self {
        Macros { graph, cache, schedule, libraries: RefCell::default() }
    }

    /// The files of the user's own packages that go into `krate`. A solution that lies among them
    /// is no part of it.
    pub fn local_files(&self, krate: CrateId) -> Vec<PathBuf> {
        let package = self.graph.macro_packages.get(&self.graph.crates[krate].package_id);
        let folders = package.into_iter().flat_map(|package| &package.local_folders);
        folders.flat_map(package_files).filter(|path| *path != self.graph.solution().root).collect()
    }

    pub fn run(&self, batch: &MacroBatch) -> Result<MacroReplies> {
        let library = self.library(batch.macros)?;
        let (program, caller) = (protocol::program(batch.requests), batch.caller);
        let circumstances =
            format!("{} {:?} {:?}", batch.edition, caller.package_id, caller.dependencies);
        let key = [
            library.file.as_os_str().as_encoded_bytes(),
            circumstances.as_bytes(),
            program.as_bytes(),
        ];
        let Impurities { reads_the_machine, reads_places } = library.impurities;

        // What is kept is the macros' own record, which is whole only if no call ended the compiler.
        let mut fresh = None;
        let inputs = |record: &Option<String>| {
            Inputs::none().only_if(record.is_some() && !reads_the_machine)
        };
        let cached =
            Entry::new(self.cache, Folder::Expansions, key, self.schedule).value(inputs, || {
                let (replies, record) = run::run(self.graph, &library, batch, self.schedule)?;
                fresh = Some(replies);
                Ok(record)
            })?;
        let replies = fresh.unwrap_or_else(|| protocol::replies(&cached.value.unwrap_or_default()));
        Ok(MacroReplies { replies, reads_places })
    }

    fn library(&self, id: CrateId) -> Result<MacroLibrary> {
        if let Some(known) = self.libraries.borrow().get(&id) {
            return Ok(known.clone());
        }
        let (graph, cache) = (self.graph, self.cache);
        let krate = &graph.crates[id];
        let builder = MacroBuild {
            graph,
            cache,
            krate,
            package: graph.macro_packages.get(&krate.package_id).cloned().unwrap_or_default(),
            compiler: Compiler::find(None, &graph.solution().folder, cache, self.schedule)?,
            schedule: self.schedule,
            local_files: self.local_files(id),
        };
        let library = builder.library()?;
        self.libraries.borrow_mut().insert(id, library.clone());
        Ok(library)
    }
}
