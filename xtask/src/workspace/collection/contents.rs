//! Sorts the files of a collected problem by their names, as the collection's `FORMAT.en.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::language::SourceLanguage;
use super::metadata::Metadata;
use crate::base::{files, sort, text};
use crate::workspace::case_names::is_litter;
use crate::workspace::cases::Case;

/// What a collection holds for one problem. Each list is in the natural order of its files' names.
#[derive(Debug, Clone, Default)]
pub struct Collected {
    pub folder: PathBuf,
    pub metadata: Metadata,
    /// Each takes a seed as its only argument.
    pub generators: Vec<CollectedProgram>,
    pub single_generators: Vec<SingleGenerator>,
    /// The statement's. Here and in `fixed_inputs`, a case is named as its input's file is.
    pub samples: Vec<Case>,
    /// Those that are no samples.
    pub fixed_inputs: Vec<Case>,
    /// It reads an input from stdin, and exits with 0 if that is valid.
    pub validator: Option<CollectedProgram>,
    /// It follows testlib's protocol.
    pub checker: Option<CollectedProgram>,
    pub references: Vec<CollectedProgram>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CollectedProgram {
    pub path: PathBuf,
    pub language: SourceLanguage,
    /// It is a reference solution, of whose source nothing may be shown or copied.
    pub is_spoiler: bool,
    /// The folder of its clone that holds `testlib.h`.
    pub headers: PathBuf,
}

/// A program that takes no argument, and always prints the same input.
#[derive(Debug, Clone, PartialEq)]
pub struct SingleGenerator {
    pub program: CollectedProgram,
    pub answer: Option<PathBuf>,
}

impl Collected {
    pub(super) fn read(folder: PathBuf, headers: &Path) -> Result<Self> {
        let names = file_names(&folder)?;
        let mut all = Collected { metadata: Metadata::read(&folder)?, folder, ..Self::default() };
        for name in &names {
            let existing = |name: String| names.contains(&name).then(|| all.folder.join(name));
            let path = all.folder.join(name);
            let tagged = all.metadata.language_tag(name).map(SourceLanguage::of_tag);
            if let Some(language) = tagged.or_else(|| SourceLanguage::of_file(&path)) {
                let answer = existing(format!("{name}.out"));
                let (is_spoiler, headers) = (name.starts_with("correct"), headers.to_owned());
                all.add(name, CollectedProgram { path, language, is_spoiler, headers }, answer);
            } else if is_input(name) {
                let answer = name.contains(".in").then(|| name.replacen(".in", ".out", 1));
                let case =
                    Case { name: name.clone(), input: path, answer: answer.and_then(existing) };
                let is_sample = name.starts_with("sample");
                if is_sample { all.samples.push(case) } else { all.fixed_inputs.push(case) }
            }
        }
        Ok(all)
    }

    pub fn has_inputs(&self) -> bool {
        self.metadata.output_only
            || self.generators.len() + self.single_generators.len() > 0
            || self.samples.len() + self.fixed_inputs.len() > 0
    }

    fn add(&mut self, name: &str, program: CollectedProgram, answer: Option<PathBuf>) {
        match name {
            "validator.cpp" => self.validator = Some(program),
            "checker.cpp" => self.checker = Some(program),
            _ if program.is_spoiler => self.references.push(program),
            _ if name.starts_with("generator") => self.generators.push(program),
            _ if name.starts_with("singlegen") => {
                self.single_generators.push(SingleGenerator { program, answer });
            }
            _ => {}
        }
    }
}

/// `testcase_1.txt`, `a.in` and `a.in.txt` are. `testcase_1.out.txt` is an answer.
fn is_input(name: &str) -> bool {
    let has_ending = |ending: &str| name.split('.').skip(1).any(|part| part == ending);
    !has_ending("out") && (name.starts_with("testcase") || has_ending("in"))
}

fn file_names(folder: &Path) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", files::shown(folder)))?;
    let wanted = entries.flatten().filter(|it| it.path().is_file() && !is_litter(&it.path()));
    let names = wanted.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
    sort::by(&mut names, |a, b| text::natural_order(a, b));
    Ok(names)
}
