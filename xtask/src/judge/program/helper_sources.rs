//! The files that a checker or another helper program is made of, as far as they show without a build.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::base::files;
use crate::compile::cpp;
use crate::workspace::collection::CollectedChecker;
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
    if let Some(checker) = problem.collected_checker().and_then(CollectedChecker::program) {
        sources.extend([checker.path.clone(), checker.headers.join("testlib.h")]);
    }
    sources
}

/// A script, and then what it may import: each Python file or folder beside it that the script
/// names, or that another of these does. `import a` and `open("a.py")` both name `a.py`, and
/// `from lib import util` names all of `lib`. Any other file counts if its whole name is there.
pub fn python_sources(script: &Path) -> Vec<PathBuf> {
    const PACKAGE_DEPTH: usize = 3;
    let folder = script.parent().unwrap_or(script);
    let beside = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten();
    let mut unnamed = Vec::from_iter(beside.filter_map(|it| Some((module_name(it.path())?, it))));
    let mut modules = BTreeSet::new();
    let mut unread = vec![script.to_owned()];
    while let Some(path) = unread.pop() {
        let text = folded(&python_text(&path));
        for (_, named) in unnamed.extract_if(.., |(name, _)| has_word(&text, name)) {
            let found = python_files(named.path(), PACKAGE_DEPTH);
            unread.extend(found.iter().cloned());
            modules.extend(found);
            modules.extend(Some(named.into_path()).filter(|path| path.is_file()));
        }
    }
    modules.remove(script);
    [script.to_owned()].into_iter().chain(modules).collect()
}

/// What a script would call this file or folder.
fn module_name(path: &Path) -> Option<String> {
    let name = match HelperLanguage::of(path) {
        Some(HelperLanguage::Python) => path.file_stem(),
        _ => path.file_name(),
    };
    Some(folded(&name?.to_string_lossy()))
}

/// A script may declare another encoding, in which the names in ASCII can still be read.
fn python_text(path: &Path) -> String {
    let bytes = files::read_bytes(path).unwrap_or_default();
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// Python normalises names, and some file systems ignore their letter case.
fn folded(text: &str) -> String {
    String::from_iter(text.nfkc()).to_lowercase()
}

/// `word` itself may hold any character, as `my-lib` does.
fn has_word(text: &str, word: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_in_name) && !text[start + word.len()..].starts_with(is_in_name)
    })
}

fn python_files(folder: &Path, depth: usize) -> BTreeSet<PathBuf> {
    let paths =
        WalkDir::new(folder).max_depth(depth).into_iter().flatten().map(DirEntry::into_path);
    paths.filter(|path| matches!(HelperLanguage::of(path), Some(HelperLanguage::Python))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first file is the script.
    fn sources(all: &[(&str, &[u8])]) -> Vec<PathBuf> {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in all {
            files::write_new(&folder.path().join(name), bytes).unwrap();
        }
        let sources = python_sources(&folder.path().join(all[0].0));
        sources.iter().map(|path| path.strip_prefix(&folder).unwrap().to_owned()).collect()
    }

    #[test]
    fn a_file_of_data_counts_by_its_whole_name() {
        let found = sources(&[("check.py", b"open('w.txt')"), ("w.txt", b""), ("open.txt", b"")]);
        assert_eq!(found, ["check.py", "w.txt"].map(PathBuf::from));
    }

    #[test]
    fn a_script_is_made_of_what_it_names_and_what_that_names() {
        let found = sources(&[
            ("check.py", b"import a  # generous"),
            ("a.py", b"from lib.deep import b\nimport check"),
            ("lib/deep/b.py", b"import last, a"),
            ("lib/notes.txt", b"gen"),
            ("last.py", b""),
            ("gen.py", b"import check, other"),
            ("other/c.py", b""),
        ]);
        assert_eq!(found, ["check.py", "a.py", "last.py", "lib/deep/b.py"].map(PathBuf::from));
    }

    #[test]
    fn each_way_to_name_a_neighbour_counts() {
        for (text, neighbour) in [
            (&b"from a import b"[..], "a.py"),
            (b"__import__(\"a\")", "a.py"),
            (b"exec(open('a.py').read())", "a.py"),
            (b"exec(open('./My-Lib 2.py').read())", "my-lib 2.py"),
            (b"# coding: cp949\r\n# \xb0\xa1\r\nimport a\r\n", "a.py"),
            ("import 가".as_bytes(), "\u{1100}\u{1161}.py"),
        ] {
            assert_eq!(sources(&[("check.py", text), (neighbour, b"")]).len(), 2, "{neighbour}");
        }
    }
}
