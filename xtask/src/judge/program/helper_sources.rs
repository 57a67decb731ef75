//! The files that a checker or another helper program is made of, as far as they show without a build.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::files;
use crate::compile::cpp;
use crate::workspace::{Problem, Workspace};

pub enum HelperLanguage {
    Rust,
    Cpp,
    Python,
}

impl HelperLanguage {
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "rs" => Some(Self::Rust),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

/// Those of the checker and the interactor, as they are now. Only a build finds Rust's modules.
pub fn checker_sources(workspace: &Workspace, problem: &Problem) -> BTreeSet<PathBuf> {
    let names = [&problem.settings.checker, &problem.settings.interactor];
    let mut sources = BTreeSet::new();
    for path in names.into_iter().flatten().map(|name| problem.folder.join(name)) {
        sources.extend(match HelperLanguage::of(&path) {
            Some(HelperLanguage::Cpp) => cpp::sources(workspace, &path).unwrap_or_default(),
            Some(HelperLanguage::Python) => python_sources(&path),
            Some(HelperLanguage::Rust) | None => Vec::new(),
        });
        sources.insert(path);
    }
    sources
}

/// A script, and then what it may import: the Python files beside it, and those of each folder there
/// that one of them names, as `from lib import util` names `lib`.
pub fn python_sources(script: &Path) -> Vec<PathBuf> {
    const PACKAGE_DEPTH: usize = 3;
    let folder = script.parent().unwrap_or(script);
    let mut modules = python_files(folder, 1);
    let text = Vec::from_iter(modules.iter().flat_map(|it| files::read_text(it))).join("\n");
    let words = BTreeSet::from_iter(text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_named = |it: &DirEntry| it.file_name().to_str().is_some_and(|name| words.contains(name));
    let beside = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten();
    for package in beside.filter(is_named) {
        modules.extend(python_files(package.path(), PACKAGE_DEPTH));
    }
    modules.remove(script);
    [script.to_owned()].into_iter().chain(modules).collect()
}

fn python_files(folder: &Path, depth: usize) -> BTreeSet<PathBuf> {
    let paths =
        WalkDir::new(folder).max_depth(depth).into_iter().flatten().map(DirEntry::into_path);
    paths.filter(|path| matches!(HelperLanguage::of(path), Some(HelperLanguage::Python))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_made_of_its_neighbours_and_the_packages_that_they_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (name, text) in [
            ("check.py", "import a"),
            ("a.py", "from lib.deep import b"),
            ("lib/deep/b.py", ""),
            ("lib/notes.txt", ""),
            ("other/c.py", ""),
        ] {
            files::write_new(&path(name), text.as_bytes()).unwrap();
        }
        let expected = ["check.py", "a.py", "lib/deep/b.py"].map(path);
        assert_eq!(python_sources(&path("check.py")), expected);
    }
}
