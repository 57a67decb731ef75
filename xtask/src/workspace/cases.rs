//! Finds the cases of a problem, and saves new ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;

use super::case_names::{Certainty, FileKind, is_litter, role};
use crate::base::{files, sort, text};

/// The file in a case folder that holds the outputs which a site has rejected, one JSON object a line.
pub const REJECTIONS: &str = "rejected.jsonl";

/// How the names of the cases that `stress` and `gen` save begin.
pub const STRESS_PREFIX: &str = "stress-";
pub const GEN_PREFIX: &str = "gen-";

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// Its path below the case folder, with no extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn is_generated(&self) -> bool {
        [STRESS_PREFIX, GEN_PREFIX].iter().any(|prefix| self.name.starts_with(prefix))
    }

    /// Whether `wanted` is its name, the last part of that, or the path of one of its files.
    pub fn is_called(&self, wanted: &str) -> bool {
        let paths = [Path::new(&self.name), &self.input].into_iter();
        !wanted.is_empty() && paths.chain(self.answer.as_deref()).any(|path| path.ends_with(wanted))
    }
}

/// The cases that `only` names, or all where it is empty.
pub fn chosen(mut cases: Vec<Case>, only: &[String]) -> Result<Vec<Case>> {
    if let Some(unknown) = only.iter().find(|name| !cases.iter().any(|case| case.is_called(name))) {
        let names: Vec<&str> = cases.iter().map(|case| &*case.name).collect();
        let way_out = match names[..] {
            [] => "there are no cases".to_owned(),
            [first, .., last] if names.len() > 12 => format!("they run from `{first}` to `{last}`"),
            _ => text::suggestion(unknown, &names),
        };
        bail!("no case is called `{unknown}`; {way_out}");
    }
    cases.retain(|case| only.is_empty() || only.iter().any(|name| case.is_called(name)));
    Ok(cases)
}

/// All that a case folder holds.
#[derive(Debug, Default)]
pub struct Survey {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Answers that have no input.
    pub strays: Vec<PathBuf>,
    /// The files that are neither an input nor an answer.
    pub passed_over: Vec<PathBuf>,
    /// What is left out of the cases that another tool keeps.
    pub warnings: Vec<String>,
}

/// The files that may belong to one case.
#[derive(Default)]
struct FilesOfCase {
    inputs: Vec<(Certainty, PathBuf)>,
    answers: Vec<(Certainty, PathBuf)>,
}

/// The cases in `folder` and below it, in any layout that `docs/judging.md` lists. A folder that
/// does not exist has none.
pub fn find(folder: &Path) -> Result<Survey> {
    find_except(folder, &|_| false)
}

/// As [`find`], but leaves out each subfolder for whose relative path `is_skipped` holds.
pub fn find_except(folder: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> Result<Survey> {
    if !folder.exists() {
        return Ok(Survey::default());
    }
    let (by_name, mut passed_over) = files_by_name(folder, is_skipped)?;
    let is_doubtful = |files: &FilesOfCase| {
        files.answers.is_empty() && files.inputs.iter().all(|(it, _)| *it == Certainty::Possible)
    };
    let has_other_cases = !by_name.values().all(is_doubtful);
    let (mut cases, mut strays) = (Vec::new(), Vec::new());
    for (name, files) in by_name {
        if has_other_cases && is_doubtful(&files) {
            passed_over.extend(files.inputs.into_iter().map(|(_, path)| path));
            continue;
        }
        let answer = only(&name, surest(files.answers, &mut passed_over))?;
        match only(&name, surest(files.inputs, &mut passed_over))? {
            Some(input) => cases.push(Case { name, input, answer }),
            None => strays.extend(answer),
        }
    }
    sort::by(&mut cases, |a, b| text::natural_order(&a.name, &b.name));
    passed_over.sort();
    Ok(Survey { cases, strays, passed_over, warnings: Vec::new() })
}

/// The files with the surest names. Only certain ones can contradict each other.
fn surest(mut files: Vec<(Certainty, PathBuf)>, others: &mut Vec<PathBuf>) -> Vec<PathBuf> {
    sort::by(&mut files, |a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let certain = files.iter().filter(|(certainty, _)| *certainty == Certainty::Certain).count();
    let mut paths = files.into_iter().map(|(_, path)| path);
    let surest = paths.by_ref().take(certain.max(1)).collect();
    others.extend(paths);
    surest
}

/// The files of each case, and those of none.
fn files_by_name(
    folder: &Path,
    is_skipped: &dyn Fn(&Path) -> bool,
) -> Result<(BTreeMap<String, FilesOfCase>, Vec<PathBuf>)> {
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    let wanted = walk.filter_entry(|entry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_skipped_folder = entry.file_type().is_dir() && is_skipped(&inner(entry.path()));
        !hidden && !is_skipped_folder
    });
    let (mut by_name, mut others) = (BTreeMap::<String, FilesOfCase>::new(), Vec::new());
    for entry in wanted {
        // An editor's lock file is a dangling link, and its swap files come and go.
        let is_no_case =
            |path: &Path| role(path).is_none_or(|role| role.certainty == Certainty::Possible);
        let is_gone = |path: &Path| is_litter(path) || (!path.exists() && is_no_case(path));
        if entry.as_ref().is_err_and(|error| error.path().is_some_and(is_gone)) {
            continue;
        }
        let entry = entry.map_err(|error| {
            let cause = error
                .io_error()
                .map_or("it links to a folder above it".into(), ToString::to_string);
            anyhow!("cannot read {}: {cause}", files::shown(error.path().unwrap_or(folder)))
        })?;
        if entry.file_type().is_dir() {
            continue;
        }
        match role(&inner(entry.path())).filter(|_| entry.file_type().is_file()) {
            Some(role) if role.certainty == Certainty::Certain || !is_litter(entry.path()) => {
                let files = by_name.entry(role.case).or_default();
                let list = if role.kind == FileKind::Input {
                    &mut files.inputs
                } else {
                    &mut files.answers
                };
                list.push((role.certainty, entry.into_path()));
            }
            _ if is_litter(entry.path()) || entry.file_name() == REJECTIONS => {}
            _ => others.push(entry.into_path()),
        }
    }
    Ok((by_name, others))
}

/// One file for one role. Copies are harmless; files that differ leave the case in doubt.
fn only(name: &str, paths: Vec<PathBuf>) -> Result<Option<PathBuf>> {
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
    let taken =
        if folder.exists() { files_by_name(folder, &|_| false)?.0 } else { BTreeMap::new() };
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{prefix}{number}");
        let path = |extension| folder.join(format!("{name}.{extension}"));
        let is_taken = taken.contains_key(&name) || path("out").symlink_metadata().is_ok();
        if is_taken || !files::write_new(&path("in"), input)? {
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
    fn bare_inputs_and_polygons_answers_are_read() {
        let both = |a: &str, b: &str| vec![(a.to_owned(), true), (b.to_owned(), false)];
        assert_eq!(names(&["01", "01.a", "02"]), both("01", "02"));
        assert_eq!(names(&["1.in", "1.sol", "0002.txt"]), both("1", "0002"));
        assert_eq!(names(&["big", "big.a", "small.dat"]), both("big", "small"));
        assert_eq!(names(&["a_in.txt", "a-out.txt", "in/b"]), both("a", "b"));
        assert_eq!(names(&["input.txt", "output.txt", "z.in"]), both("input", "z"));
        assert_eq!(names(&["big.txt", "README.txt"]), [("big".to_owned(), false)]);
    }

    #[test]
    fn every_other_file_is_listed_as_passed_over() {
        let folder =
            folder_with(&["1.in", "1.out", "1.a", "2.rtf", "big.txt", "1.in~", "Thumbs.db"]);
        let Survey { cases, passed_over, .. } = find(folder.path()).unwrap();
        assert_eq!(cases[0].answer, Some(folder.path().join("1.out")));
        assert_eq!(passed_over, ["1.a", "2.rtf", "big.txt"].map(|name| folder.path().join(name)));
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
