//! Lists programs as binaries in `solutions/Cargo.toml`, and leaves the rest of it as it is.

mod default_run;
mod entry;
mod outer;
mod placement;
mod unlisting;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value, value};

use crate::base::files;
use crate::base::settings::parse_toml;
use crate::workspace::Workspace;

pub use outer::OuterWorkspace;
pub use placement::{
    create_if_missing, ending, ensure_room, ensure_room_for, is_governed_from_above, is_member,
};
pub use unlisting::Unlisted;

pub const FILE: &str = "Cargo.toml";

/// Where a manifest has this feature, each new binary requires it. A bare `cargo check` then passes
/// over the problems, however many and however broken they are.
pub const FEATURE: &str = "problems";

/// Cargo's own folders beside the binaries, and the binary that `cargo xtask` runs.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "ladle"];

/// Commands that change `solutions/` take turns, or two at once would lose an edit to the manifest,
/// or save a sample twice.
pub fn take_turn(workspace: &Workspace) -> Result<fs::File> {
    // Not in the cache, which moves when the first import makes `solutions/`.
    let path = workspace.root.join("target").join("ladle").join("import.lock");
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let file = fs::File::create(&path)?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("cannot lock {}", files::shown(&path)))
}

/// `solutions/Cargo.toml`. A program is named by its path below `solutions/`, such as
/// `soup/gen.rs`.
pub struct Manifest {
    pub path: PathBuf,
    /// With its byte order mark and its CRLFs, which are part of the user's layout.
    source: String,
    document: DocumentMut,
    is_changed: bool,
}

impl Manifest {
    pub fn open(workspace: &Workspace) -> Result<Option<Self>> {
        let path = workspace.solutions().join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let manifest = Self::read(path)?;
        let shown = files::shown(&manifest.path);
        ensure!(manifest.document.contains_key("package"), "{shown} has no [package]");
        Ok(Some(manifest))
    }

    fn read(path: PathBuf) -> Result<Self> {
        let source = String::from_utf8(files::read_bytes(&path)?)
            .map_err(|_| anyhow!("{} is not UTF-8, as Cargo needs", files::shown(&path)))?;
        Self::parse(path, source)
    }

    fn parse(path: PathBuf, source: String) -> Result<Self> {
        Ok(Manifest { document: parse_toml(&source, &path)?, path, source, is_changed: false })
    }

    pub fn save(&self) -> Result<()> {
        if self.is_changed {
            files::write_atomic(&self.path, self.source.as_bytes())
        } else {
            Ok(())
        }
    }

    fn binaries(&self) -> impl Iterator<Item = &dyn TableLike> {
        (0..).map_while(|at| self.document.get("bin")?.get(at)?.as_table_like())
    }

    pub fn programs(&self) -> Vec<String> {
        self.binaries().filter_map(program_of).collect()
    }

    /// The listed programs whose files are gone.
    pub fn stale(&self) -> Vec<String> {
        let folder = self.path.with_file_name("");
        self.programs().into_iter().filter(|program| !folder.join(program).exists()).collect()
    }

    pub fn has_target(&self) -> bool {
        self.binaries().next().is_some()
            || self.document.contains_key("lib")
            || self.path.with_file_name("src").exists()
    }

    pub fn is_workspace(&self) -> bool {
        self.document.contains_key("workspace")
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.document.get("dependencies").is_some_and(|table| table.get(name).is_some())
    }

    fn has_feature(&self) -> bool {
        self.document.get("features").is_some_and(|features| features.get(FEATURE).is_some())
    }

    /// Lists those of `programs` that are not listed yet, and gives them.
    pub fn list(&mut self, programs: &[String]) -> Result<Vec<String>> {
        let listed = BTreeSet::from_iter(self.programs());
        let new = Vec::from_iter(programs.iter().filter(|it| !listed.contains(*it)).cloned());
        let (mut taken, mut tables) = (self.taken_names(), String::new());
        // Where the others are kept out of `cargo test`, so is a new one.
        let are_untested = self.binaries().any(is_untested);
        for program in &new {
            let name = free_name(program, &taken);
            taken.insert(folded(&name));
            let mut binary = InlineTable::from_iter([("name", &*name), ("path", program)]);
            if are_untested {
                binary.insert("test", false.into());
            }
            if self.has_feature() {
                binary.insert("required-features", required_features());
            }
            match self.document.get_mut("bin").and_then(Item::as_array_mut) {
                Some(inline) => inline.push(binary),
                None => tables += &format!("\n[[bin]]\n{}", binary.into_table()),
            }
        }
        if !tables.is_empty() {
            self.append_text(&tables)?;
        } else if !new.is_empty() {
            self.print_document()?;
        }
        Ok(new)
    }

    /// Makes each binary require [`FEATURE`], unless it has requirements of its own. Gives how
    /// many.
    pub fn require_feature(&mut self) -> Result<usize> {
        self.add("features", FEATURE, Array::new().into())?;
        let is_open = |binary: &dyn TableLike| !binary.contains_key("required-features");
        let open: Vec<usize> =
            self.binaries().enumerate().filter(|pair| is_open(pair.1)).map(|pair| pair.0).collect();
        for &at in &open {
            self.document["bin"][at]["required-features"] = value(required_features());
        }
        if !open.is_empty() {
            self.print_document()?;
        }
        Ok(open.len())
    }

    /// Adds a key to the table `section`, unless it is there. Gives whether it was added.
    pub fn add(&mut self, section: &str, key: &str, new: Value) -> Result<bool> {
        let table = self.document.entry(section).or_insert_with(toml_edit::table);
        let table = table.as_table_like_mut();
        let table = table
            .with_context(|| format!("{}: `{section}` is no table", files::shown(&self.path)))?;
        if table.contains_key(key) {
            return Ok(false);
        }
        table.insert(key, value(new));
        self.print_document().map(|()| true)
    }

    fn package_name(&self) -> Option<&str> {
        self.document.get("package")?.get("name")?.as_str()
    }

    fn taken_names(&self) -> BTreeSet<String> {
        let binaries = self.binaries().filter_map(|binary| binary.get("name")?.as_str());
        let mut taken: BTreeSet<String> =
            binaries.chain(self.package_name()).chain(RESERVED).map(folded).collect();
        let discovered = fs::read_dir(self.path.with_file_name("src").join("bin"));
        let discovered = discovered.into_iter().flatten().flatten();
        taken.extend(discovered.filter_map(|entry| entry.path().file_stem()?.to_str().map(folded)));
        taken
    }

    fn with_own_newlines(&self, text: &str) -> String {
        let newline = if self.source.contains("\r\n") { "\r\n" } else { "\n" };
        text.replace("\r\n", "\n").replace('\n', newline)
    }

    fn append_text(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let gap = if self.source.ends_with('\n') { "" } else { "\n" };
        self.replace(self.source.clone() + &self.with_own_newlines(&format!("{gap}{text}")))
    }

    fn print_document(&mut self) -> Result<()> {
        let mark = if self.source.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let text = self.with_own_newlines(&self.document.to_string());
        self.replace(format!("{mark}{}", text.trim_start_matches('\u{feff}')))
    }

    fn replace(&mut self, source: String) -> Result<()> {
        *self = Manifest { is_changed: true, ..Self::parse(self.path.clone(), source)? };
        Ok(())
    }
}

fn required_features() -> Value {
    Array::from_iter([FEATURE]).into()
}

/// Gives an item a new string, and keeps the comment behind it.
fn set_text(item: &mut Item, text: &str) {
    let mut new = Value::from(text);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
}

fn is_untested(binary: &dyn TableLike) -> bool {
    binary.get("test").and_then(Item::as_bool) == Some(false)
}

fn program_of(binary: &dyn TableLike) -> Option<String> {
    let path = files::tidied(binary.get("path")?.as_str()?.replace('\\', "/").as_ref());
    Some(if Path::new(&path).has_root() {
        path.to_string_lossy().into()
    } else {
        files::slashed(&path)
    })
}

/// Names as they clash: rustc takes `-` for `_`, and some file systems ignore case.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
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

#[cfg(test)]
mod tests;
