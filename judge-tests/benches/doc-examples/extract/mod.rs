//! Finds the examples in a crate's docs, and makes a program of each as rustdoc would.

mod comments;
mod markdown;
mod program;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// A library whose docs are read.
pub struct Library {
    /// As code spells it.
    pub name: String,
    /// Its `lib.rs`.
    pub root: PathBuf,
    pub edition: String,
    /// Those that are on.
    pub features: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Expectation {
    Succeeds,
    Panics,
    /// It is marked `no_run`.
    Compiles,
}

#[derive(Debug)]
pub struct Example {
    /// The file and the line at which its code block starts.
    pub file: PathBuf,
    pub line: usize,
    /// A whole `main.rs`.
    pub program: String,
    pub expectation: Expectation,
}

/// The distinct examples of every `.rs` file in and below the folder of the library's root.
///
/// An item's `cfg` is not looked at, so an example may need a feature that is off.
pub fn examples(library: &Library) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for entry in WalkDir::new(library.root.with_file_name("")).sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "rs") {
            let found = examples_in(&file, library);
            examples.extend(found.with_context(|| format!("cannot read {}", file.display()))?);
        }
    }
    let mut seen = HashSet::new();
    examples.retain(|example| seen.insert((example.program.clone(), example.expectation)));
    Ok(examples)
}

fn examples_in(file: &Path, library: &Library) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for lines in comments::docs(&fs::read_to_string(file)?, file, &library.features)? {
        let text: String = lines.iter().map(|line| format!("{}\n", line.text)).collect();
        for block in markdown::rust_blocks(&text) {
            let start = &lines[block.line_index];
            examples.push(Example {
                file: start.file.clone(),
                line: start.number,
                program: program::from_block(&block.code, library),
                expectation: block.expectation,
            });
        }
    }
    Ok(examples)
}
