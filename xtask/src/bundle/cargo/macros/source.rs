//! Reads and copies the source of a crate of procedural macros.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::bundle::cargo::Crate;
use crate::bundle::cargo::scripts::package_files;
use crate::bundle::macros::{Exports, ProcMacroKind};
use crate::syntax::{Lexed, Tokens};

pub const SERVER: &str = include_str!("server.rs");

/// What the macros may depend on besides their tokens, going by the words of their source.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Impurities {
    /// Files, variables or the clock. One call may then have many results.
    pub reads_the_machine: bool,
    /// The file, line or text of a span.
    pub reads_places: bool,
}

impl Impurities {
    /// `local_files` are those of the user's own packages that go into `krate`.
    pub fn of(krate: &Crate, local_files: &[PathBuf]) -> Self {
        let folder = krate.root.with_file_name("");
        let paths: BTreeSet<PathBuf> = package_files(&folder).chain(local_files.to_vec()).collect();
        let is_code = |path: &&PathBuf| files::is_rust(path) && !path.ends_with("build.rs");
        let lexed = |path: &PathBuf| Lexed::new(files::read_text(path).ok()?).ok();
        let sources: Vec<Lexed> = paths.iter().filter(is_code).filter_map(lexed).collect();
        let has = |is_at: fn(&Lexed, usize) -> bool| {
            sources.iter().any(|file| (0..file.len()).any(|index| is_at(file, index)))
        };
        Impurities { reads_the_machine: has(reads_the_machine), reads_places: has(reads_a_place) }
    }
}

fn reads_the_machine(file: &Lexed, index: usize) -> bool {
    let is_in_path = file.at(index + 1) == "::" || matches!(file.before(index), "::" | "{" | ",");
    match file.at(index) {
        "fs" | "env" | "net" => is_in_path && file.at(index + 1) != "!",
        word => matches!(word, "SystemTime" | "Command"),
    }
}

fn reads_a_place(file: &Lexed, index: usize) -> bool {
    let is_called = file.before(index) == "." && file.reads(index + 1, &["(", ")"]);
    is_called && matches!(file.at(index), "line" | "column" | "file" | "local_file" | "source_text")
}

/// Copies the package into `folder`, and gives the root file of the copy.
pub fn copy_with_server(krate: &Crate, folder: &Path) -> Result<PathBuf> {
    let copy_of = |path: &Path| -> Result<PathBuf> {
        let inner = files::tidied(path);
        let inner = inner.strip_prefix(files::tidied(&krate.folder));
        let copy = folder.join(inner.context("its root file lies outside its package")?);
        fs::create_dir_all(copy.with_file_name(""))?;
        Ok(copy)
    };
    for path in package_files(&krate.folder).filter(|path| path.is_file() && *path != krate.root) {
        fs::copy(&path, copy_of(&path)?)?;
    }
    let (text, root) = (files::read_text(&krate.root)?, copy_of(&krate.root)?);
    let mut arms = String::new();
    for exported in Exports::read(&text, krate).macros {
        let (name, function) = (exported.name, exported.function);
        let condition = exported.cfg.attribute().unwrap_or_default();
        let arguments =
            if exported.kind == ProcMacroKind::Attribute { "__arguments, " } else { "" };
        arms += &format!("{condition}\"{name}\" => Some({function}({arguments}__input)),\n");
    }
    let entry = format!(
        "#[proc_macro]
        pub fn __ladle_serve(call: __ladle::TokenStream) -> __ladle::TokenStream {{
            __ladle::serve(call, |__name, __arguments, __input| match __name {{ {arms} _ => None }})
        }}"
    );
    fs::write(&root, format!("{text}\n{entry}\nmod __ladle {{\n{SERVER}}}\n"))?;
    Ok(root)
}
