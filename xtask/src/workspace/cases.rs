//! Finds the cases of a problem, and saves new ones.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;

use crate::{files, text};

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// Its path below the case folder, with no extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// Whether `wanted` is its name, the last part of that, or the path of one of its files.
    pub fn is_called(&self, wanted: &str) -> bool {
        let paths = [Path::new(&self.name), &self.input].into_iter();
        !wanted.is_empty() && paths.chain(self.answer.as_deref()).any(|path| path.ends_with(wanted))
    }
}

#[derive(Debug, Default)]
pub struct Found {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Answers that have no input.
    pub strays: Vec<PathBuf>,
}

#[derive(Default)]
struct Files {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// The cases in `folder` and below it: `x.in` with `x.out` or `x.ans`, side by side or in `in/`
/// and `out/`, or `input1.txt` with `output1.txt`. A folder that does not exist has none.
pub fn find(folder: &Path) -> Result<Found> {
    find_except(folder, |_| false)
}

/// As [`find`], but leaves out each subfolder for whose relative path `foreign` holds.
pub fn find_except(folder: &Path, foreign: impl Fn(&Path) -> bool) -> Result<Found> {
    let mut found = Found::default();
    if !folder.exists() {
        return Ok(found);
    }
    for (name, Files { inputs, answers }) in files_by_name(folder, foreign)? {
        let answer = only(&name, answers)?;
        match only(&name, inputs)? {
            Some(input) => found.cases.push(Case { name, input, answer }),
            None => found.strays.extend(answer),
        }
    }
    found.cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
    Ok(found)
}

fn files_by_name(
    folder: &Path,
    foreign: impl Fn(&Path) -> bool,
) -> Result<BTreeMap<String, Files>> {
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let wanted = walk.filter_entry(|entry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(hidden || entry.file_type().is_dir() && foreign(&inner(entry.path())))
    });
    let mut by_name = BTreeMap::<String, Files>::new();
    for entry in wanted {
        // An editor's lock file is a dangling link, and its swap files come and go.
        if entry.as_ref().is_err_and(|error| error.path().is_some_and(is_litter)) {
            continue;
        }
        let entry = entry.map_err(|error| {
            let cause = error
                .io_error()
                .map_or("it links to a folder above it".into(), ToString::to_string);
            anyhow!("cannot read {}: {cause}", files::shown(error.path().unwrap_or(folder)))
        })?;
        if let Some((name, is_input)) = role(&inner(entry.path()))
            && entry.file_type().is_file()
        {
            let files = by_name.entry(name).or_default();
            if is_input { &mut files.inputs } else { &mut files.answers }.push(entry.into_path());
        }
    }
    Ok(by_name)
}

fn is_litter(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    hidden || !path.exists() && role(path).is_none()
}

/// Whether a word of a path stands for an input or for an answer, if for either.
fn side(word: impl AsRef<OsStr>) -> Option<bool> {
    match word.as_ref().to_ascii_lowercase().to_str()? {
        "in" | "inp" | "input" => Some(true),
        "out" | "ans" | "output" | "answer" => Some(false),
        _ => None,
    }
}

/// The number and the side of a name such as `input01` or `ans_2`.
fn numbered(name: &OsStr) -> Option<(&OsStr, bool)> {
    let name = name.to_str()?;
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = Some(&name[word.len()..]).filter(|number| !number.is_empty())?;
    Some((number.as_ref(), side(word.trim_end_matches(['_', '-']))?))
}

/// The case that a file belongs to, and whether the file is its input.
fn role(path: &Path) -> Option<(String, bool)> {
    let is_txt = path.extension()?.eq_ignore_ascii_case("txt");
    // Notepad saves `1.in` as `1.in.txt`.
    let path = if is_txt { path.with_extension("") } else { path.to_owned() };
    let (parent, name) = (path.parent()?, path.file_name()?);
    let by_folder = parent.file_name().and_then(side);
    let (stem, is_input) = match path.extension().and_then(side) {
        Some(is_input) => (path.file_stem()?, is_input),
        None if is_txt => numbered(name).or(by_folder.map(|is_input| (name, is_input)))?,
        None => return None,
    };
    let parent = if by_folder.is_some() { parent.parent()? } else { parent };
    Some((files::slashed(&parent.join(stem)), is_input))
}

/// One file for one role. Copies are harmless; files that differ leave the case in doubt.
fn only(name: &str, mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>> {
    paths.sort();
    for pair in paths.windows(2) {
        let (first, second) = (&pair[0], &pair[1]);
        let read = |path| files::read_bytes(path).ok();
        if read(first).is_none_or(|bytes| Some(bytes) != read(second)) {
            let (first, second) = (files::shown(first), files::shown(second));
            bail!("case `{name}` has both {first} and {second}; remove one");
        }
    }
    Ok(paths.into_iter().next())
}

/// Saves a case as `prefix` and the first free number. No file is ever replaced.
pub fn save(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
    let taken = if folder.exists() { files_by_name(folder, |_| false)? } else { BTreeMap::new() };
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{prefix}{number}");
        let path = |extension| folder.join(format!("{name}.{extension}"));
        if taken.contains_key(&name) || !files::write_new(&path("in"), input)? {
            continue;
        }
        if let Some(answer) = answer {
            files::write_new(&path("out"), answer)?;
        }
        return Ok(Case { input: path("in"), answer: answer.map(|_| path("out")), name });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(paths: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in paths {
            files::write_new(&folder.path().join(path), path.as_bytes()).unwrap();
        }
        folder
    }

    fn names(paths: &[&str]) -> Vec<(String, bool)> {
        let cases = find(folder_with(paths).path()).unwrap().cases;
        cases.into_iter().map(|case| (case.name, case.answer.is_some())).collect()
    }

    #[test]
    fn each_layout_is_read_in_natural_order() {
        let both = |a: &str, b: &str| vec![(a.to_owned(), true), (b.to_owned(), false)];
        assert_eq!(names(&["10.in", "2.in", "2.out", "notes.txt", "._2.in"]), both("2", "10"));
        assert_eq!(names(&["in/a.in", "out/a.out", "in/b.in"]), both("a", "b"));
        assert_eq!(names(&["in/a.txt", "out/a.txt", "in/b.txt"]), both("a", "b"));
        assert_eq!(names(&["1.5.IN", "1.5.out.txt", "1.6.in.txt"]), both("1.5", "1.6"));
        assert_eq!(names(&["in1.txt", "ans1.txt", "input_2.txt", "index1.txt"]), both("1", "2"));
        assert_eq!(names(&["input/input00.txt", "output/output00.txt", "1.inp"]), both("00", "1"));
        let kattis = ["sample/1.in", "sample/1.ans", "secret/1.in"];
        assert_eq!(names(&kattis), both("sample/1", "secret/1"));
    }

    #[test]
    fn two_different_answers_are_refused() {
        let error = find(folder_with(&["1.in", "1.out", "1.ans"]).path()).unwrap_err();
        assert!(error.to_string().contains("remove one"), "{error}");
    }

    #[test]
    fn a_new_case_takes_neither_a_name_nor_a_stray_answer() {
        let folder = folder_with(&["1.in", "2.ans"]);
        assert_eq!(save(folder.path(), "", b"in", None).unwrap().name, "3");
        assert_eq!(find(folder.path()).unwrap().strays, [folder.path().join("2.ans")]);
    }
}
