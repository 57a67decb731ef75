//! Turns a solution and its libraries into one source file.
//!
//! Each stage makes a value that the later ones only read. `docs/architecture.md` has a glossary,
//! and follows one program through them all.
//!
//! | Stage | Makes |
//! |---|---|
//! | [`cargo`] | The crate graph |
//! | [`collect`], with [`source`] and [`macros`] | A [`def_map`] of definitions and scopes |
//! | [`resolve`] | What each path means |
//! | [`references`] | What one definition refers to |
//! | [`liveness`] | The definitions that the solution needs |
//! | [`proc_macros`] | Files with those macros expanded, from which the stages above start again |
//! | [`editions`], [`edits`] | The changes to the original tokens |
//! | [`print`] | The text and its source map |

mod ast;
mod budget;
mod cargo;
mod collect;
mod def_map;
mod editions;
mod edits;
#[cfg(test)]
mod fixture;
mod host;
mod ids;
mod liveness;
mod local_settings;
mod macros;
mod options;
mod output;
mod pipeline;
mod print;
mod proc_macros;
mod references;
mod renames;
mod resolve;
mod source;
mod std_library;
mod types;
mod weights;

use std::path::Path;

use anyhow::Result;

use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::syntax::on_large_stack;
use cargo::{CrateId, Graph};
use source::Disk;

pub use cargo::{CargoCheck, Crate};
#[cfg(test)]
pub use editions::BundledLibrary;
pub use editions::{
    Change, Draft, EditionQuestion, Generated, Rewritten, Spot, SpotKind, cannot_be_kept,
};
pub use liveness::Pruning;
pub use options::{Driver, Options};
pub use output::Bundle;
pub use print::Place;
pub use weights::Weight;

pub fn draft(entry: &Path, options: &Options, pruning: Pruning) -> Result<Draft> {
    on_large_stack(|| {
        let mut graph = Graph::of(entry, options.site, options.cache, options.schedule)?;
        for krate in &mut graph.crates {
            krate.site_cfgs = options.site_cfgs.to_vec();
        }
        // A loose file has no edition of its own, and is taken as written for the bundle's.
        let is_loose = graph.solution().package_id.is_empty();
        if let Some(edition) = options.edition.filter(|_| is_loose) {
            graph.crates[CrateId::SOLUTION].edition = edition;
        }
        let mut draft = pipeline::run(
            &graph,
            &Disk::new(&graph, options.cache, options.schedule),
            options,
            pruning,
        )?;
        if is_loose && options.edition.is_none() {
            let newest = options.on_offer(Edition::NEWEST);
            draft.other_edition = Some(newest).filter(|&newest| newest > draft.own);
        }
        Ok(draft)
    })
}

/// Asks Cargo to check the solution as it was written.
pub fn cargo_check(entry: &Path, cache: &Path, schedule: &Schedule) -> CargoCheck {
    match Graph::of(entry, None, cache, schedule) {
        Ok(graph) => cargo::check_solution(&graph, schedule),
        Err(_) => CargoCheck::Unknown,
    }
}
