//! Runs `cargo check`, to learn what the build scripts set or whether Cargo accepts the solution.

use std::path::PathBuf;
use std::process::{Command, Output};

use anyhow::{Context, Result};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;

use super::metadata;
use super::{Graph, cargo_in, package_spec};
use crate::files;

/// What Cargo makes of a solution.
pub enum CargoCheck {
    Accepted,
    /// With the file and the line of each error.
    Rejected(Vec<(PathBuf, usize)>),
    /// No manifest lists it as a program, or Cargo does not run.
    Unknown,
}

pub(super) fn check(graph: &Graph) -> Result<Output> {
    let mut cargo = command(graph, "check");
    cargo.args(["--release", "--keep-going", "--message-format=json"]);
    cargo.output().context("cannot run `cargo`")
}

/// `cargo <subcommand>` for the solution, if a manifest lists it as a program.
pub fn command_for_program(graph: &Graph, subcommand: &str) -> Option<Command> {
    graph.program(&graph.solution().root).map(|_| command(graph, subcommand))
}

fn command(graph: &Graph, subcommand: &str) -> Command {
    let solution = graph.solution();
    let mut cargo = cargo_in(&solution.folder);
    cargo.args([subcommand, "-p", &package_spec(&solution.package_id)]);
    if let Some(program) = graph.program(&solution.root) {
        cargo.arg(format!("--{}={}", program.kind, program.name));
        cargo.args(program.required_features.iter().map(|name| format!("--features={name}")));
    }
    cargo
}

pub fn check_solution(graph: &Graph) -> CargoCheck {
    let listed = graph.program(&graph.solution().root);
    let Some(Ok(output)) = listed.map(|_| check(graph)) else { return CargoCheck::Unknown };
    if output.status.success() {
        return CargoCheck::Accepted;
    }
    let mut places = Vec::new();
    for message in metadata::messages(&output.stdout) {
        let Message::CompilerMessage(said) = message else { continue };
        if said.message.level == DiagnosticLevel::Error {
            let spans = said.message.spans.into_iter().filter(|span| span.is_primary);
            let file = |name| files::tidied(&graph.workspace.join(name));
            places.extend(spans.map(|span| (file(span.file_name), span.line_start)));
        }
    }
    CargoCheck::Rejected(places)
}
