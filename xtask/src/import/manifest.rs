//! Lists programs as binaries in `solutions/Cargo.toml`, and leaves the rest of it as it is.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::files;
use crate::settings::parse_toml;
use crate::workspace::Workspace;

const MANIFEST: &str = "Cargo.toml";

/// Cargo's own folders beside the binaries, and the binary that `cargo xtask` runs.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "ladle"];

const NEW_MANIFEST: &str = r#"[package]
name = "solutions"
version = "0.1.0"
edition = "2021"
publish = false

[workspace]

[lints.rust]
unexpected_cfgs = { level = "warn", check-cfg = ["cfg(ONLINE_JUDGE)", "cfg(atcoder)"] }

[dependencies]
"#;

/// Gives `solutions/` a package of its own, which may use the library of the project around it.
///
/// Solutions that are there already keep the package, and with it the libraries, that they have.
/// A new package lists `program` from the start, since Cargo cannot load one with no target.
pub fn create_if_missing(workspace: &Workspace, program: &str) -> Result<bool> {
    let (path, outer) = (workspace.solutions().join(MANIFEST), workspace.root.join(MANIFEST));
    let in_project = || workspace.root.ancestors().any(|above| above.join(MANIFEST).exists());
    if path.exists() || in_project() && !workspace.names().is_empty() {
        return Ok(false);
    }
    let library = || {
        let document = parse_toml(&files::read_text(&outer).ok()?, &outer).ok()?;
        let name = document.get("package")?.get("name")?.as_str()?;
        let has_library =
            document.contains_key("lib") || workspace.root.join("src/lib.rs").exists();
        (has_library && name != "solutions").then(|| format!("{name} = {{ path = \"..\" }}\n"))
    };
    let source = NEW_MANIFEST.to_owned() + &library().unwrap_or_default();
    let listed = with_binary(workspace, &source, parse_toml(&source, &path)?, program);
    files::write_new(&path, listed.as_bytes())
}

/// Lists the program at `program`, a path below `solutions/`, unless it is listed already.
pub fn list(workspace: &Workspace, program: &str) -> Result<()> {
    let path = workspace.solutions().join(MANIFEST);
    if !path.exists() {
        return Ok(());
    }
    let shown = files::shown(&path);
    // Not `read_text`: a byte order mark and CRLF are part of the user's layout.
    let source = String::from_utf8(files::read_bytes(&path)?);
    let source = source.map_err(|_| anyhow::anyhow!("{shown} is not UTF-8, as Cargo needs"))?;
    let document = parse_toml(&source, &path)?;
    ensure!(document.contains_key("package"), "{shown} has no [package]");
    let is_program =
        |listed: &str| files::tidied(listed.replace('\\', "/").as_ref()) == Path::new(program);
    if values(&document, "path").any(is_program) {
        return Ok(());
    }
    let edited = with_binary(workspace, &source, document, program);
    parse_toml(&edited, &path)?;
    files::write_atomic(&path, edited.as_bytes())
}

/// The value of `key` in each binary's table.
fn values<'d>(document: &'d DocumentMut, key: &'d str) -> impl Iterator<Item = &'d str> {
    let binaries = (0..).map_while(|at| document.get("bin")?.get(at).and_then(Item::as_table_like));
    binaries.filter_map(move |binary: &dyn TableLike| binary.get(key)?.as_str())
}

/// Names as they clash: rustc takes `-` for `_`, and some file systems ignore case.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn taken_names(document: &DocumentMut, solutions: &Path) -> BTreeSet<String> {
    let package = document.get("package").and_then(|package| package.get("name")?.as_str());
    let mut taken: BTreeSet<String> =
        values(document, "name").chain(package).chain(RESERVED).map(folded).collect();
    let discovered =
        fs::read_dir(solutions.join("src").join("bin")).into_iter().flatten().flatten();
    taken.extend(discovered.filter_map(|entry| entry.path().file_stem()?.to_str().map(folded)));
    taken
}

/// `codeforces-1543c` for `codeforces/1543c/main.rs`, and `soup-gen` for `soup/gen.rs`.
fn free_name(program: &str, taken: &BTreeSet<String>) -> String {
    let stem = program.strip_suffix("/main.rs").or(program.strip_suffix(".rs")).unwrap_or(program);
    let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let mut name = stem.clone();
    let mut number = 1;
    while taken.contains(&folded(&name)) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

fn with_binary(
    workspace: &Workspace,
    source: &str,
    mut document: DocumentMut,
    program: &str,
) -> String {
    let name = &*free_name(program, &taken_names(&document, &workspace.solutions()));
    let newline = if source.contains("\r\n") { "\r\n" } else { "\n" };
    if let Some(inline) = document.get_mut("bin").and_then(Item::as_array_mut) {
        inline.push(InlineTable::from_iter([("name", name), ("path", program)]));
        return document.to_string().replace("\r\n", "\n").replace('\n', newline);
    }
    let gap = if source.ends_with('\n') { "\n" } else { "\n\n" };
    let (name, program) = (Value::from(name), Value::from(program));
    let table = format!("{gap}[[bin]]\nname = {name}\npath = {program}\n");
    source.to_owned() + &table.replace('\n', newline)
}
