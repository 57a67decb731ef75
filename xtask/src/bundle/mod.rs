//! Turns a solution and its libraries into one source file.
//!
//! Each stage makes a value that the later ones only read. `docs/architecture.md` has a glossary,
//! and follows one program through them all.
//!
//! | Stage | Makes |
//! |---|---|
//! | [`cargo`], for [`surroundings`] | The crate graph |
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
#[cfg(test)]
mod home_tests;
mod host;
mod host_types;
mod ids;
mod liveness;
mod local_settings;
mod macros;
mod needs;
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
mod surroundings;
mod test_runner;
mod types;
mod unreadable;
mod weights;

use std::path::Path;

use anyhow::Result;

use crate::base::process::Schedule;
use crate::base::settings::Edition;
use crate::syntax::on_large_stack;
use cargo::{CrateId, Dependencies, Graph};
use source::Disk;

pub use cargo::{CargoCheck, Crate, GENERATOR_CFG};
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
        surroundings::with_graph(entry, options, &|graph| draft_in(graph.clone(), options, pruning))
    })
}

fn draft_in(mut graph: Graph, options: &Options, pruning: Pruning) -> Result<Draft> {
    // A loose file has no edition of its own, and is taken as written for the bundle's.
    let is_loose = graph.solution().package_id.is_empty();
    if let Some(edition) = options.edition.filter(|_| is_loose) {
        graph.crates[CrateId::SOLUTION].edition = edition;
    }
    let disk = Disk::new(&graph, options.cache, options.schedule);
    let mut draft = pipeline::run(&graph, &disk, options, pruning)?;
    if is_loose && options.edition.is_none() {
        let newest = options.on_offer(Edition::NEWEST);
        draft.other_edition = Some(newest).filter(|&newest| newest > draft.own);
    }
    Ok(draft)
}

/// The type aliases that the solution's file can name, each as a `type` item with no alias in it.
pub fn aliases(entry: &Path, cache: &Path) -> Result<Vec<String>> {
    let options = &Options {
        site: None,
        edition: None,
        driver: Some(Driver { names: &[], types: &[] }),
        site_cfgs: &[],
        is_generator: false,
        minify: false,
        cache,
        schedule: &Schedule::default(),
    };
    on_large_stack(|| {
        surroundings::with_graph(entry, options, &|graph| {
            pipeline::aliases(graph, &Disk::new(graph, options.cache, options.schedule), options)
        })
    })
}

/// Asks Cargo to check the solution as it was written.
pub fn cargo_check(entry: &Path, cache: &Path, schedule: &Schedule) -> CargoCheck {
    match Graph::of(entry, Dependencies::Resolved, None, cache, schedule) {
        Ok(graph) => cargo::check_solution(&graph, schedule),
        Err(_) => CargoCheck::Unknown,
    }
}
