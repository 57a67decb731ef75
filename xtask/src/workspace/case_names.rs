//! Tells from a file's name which case it belongs to, and whether it is the input or the answer.

use std::ffi::OsStr;
use std::path::Path;

use crate::base::files;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FileKind {
    Input,
    Answer,
}

/// How sure a name is. Of two files for one place, the surer is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// `big.txt`: an input if it has an answer, or if the folder has no other cases.
    Possible,
    /// `04`, `04.a`, `0000.txt`.
    Likely,
    /// `1.in`, `out/1.txt`, `input1.txt`.
    Certain,
}

#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub case: String,
    pub kind: FileKind,
    pub certainty: Certainty,
}

/// The role of the file at `path`, which is relative to the case folder.
pub fn role(path: &Path) -> Option<CaseFile> {
    let is_txt = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    // Notepad saves `1.in` as `1.in.txt`.
    let path = if is_txt { path.with_extension("") } else { path.to_owned() };
    let (parent, name) = (path.parent()?, path.file_name()?.to_string_lossy());
    let by_folder = parent.file_name().and_then(kind);
    let (stem, kind, certainty) = match certain(&name, is_txt, by_folder) {
        Some((stem, kind)) => (stem, kind, Certainty::Certain),
        None => uncertain(&name, is_txt, by_folder)?,
    };
    let parent = if by_folder.is_some() { parent.parent()? } else { parent };
    Some(CaseFile { case: files::slashed(&parent.join(stem)), kind, certainty })
}

fn certain(name: &str, is_txt: bool, by_folder: Option<FileKind>) -> Option<(&str, FileKind)> {
    let by_ending = name.rsplit_once('.').and_then(|(stem, ending)| Some((stem, kind(ending)?)));
    let as_txt = || numbered(name).or(Some((name, by_folder?)));
    by_ending.or_else(|| as_txt().filter(|_| is_txt))
}

fn uncertain(
    name: &str,
    is_txt: bool,
    by_folder: Option<FileKind>,
) -> Option<(&str, FileKind, Certainty)> {
    let likely = |(stem, kind)| (stem, kind, Certainty::Likely);
    if let Some((stem, ending)) = name.rsplit_once('.') {
        match &*ending.to_ascii_lowercase() {
            "a" | "sol" | "ok" | "exp" | "expected" => {
                return Some(likely((stem.strip_suffix(".txt").unwrap_or(stem), FileKind::Answer)));
            }
            "dat" => return Some(likely((stem, FileKind::Input))),
            _ if !is_txt => return None,
            _ => {}
        }
    }
    let suffixed = name.rsplit_once(['_', '-']).and_then(|(stem, last)| Some((stem, kind(last)?)));
    let unnumbered = kind(name).map(|kind| ("input", kind));
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let plain = by_folder.or(is_number.then_some(FileKind::Input)).map(|kind| (name, kind));
    if let Some(known) = numbered(name).or(suffixed).or(unnumbered).or(plain) {
        return Some(likely(known));
    }
    let is_prose =
        ["readme", "notes", "license", "makefile"].iter().any(|it| name.eq_ignore_ascii_case(it));
    (!is_prose).then_some((name, FileKind::Input, Certainty::Possible))
}

/// What a word of a path stands for.
fn kind(word: impl AsRef<OsStr>) -> Option<FileKind> {
    match word.as_ref().to_ascii_lowercase().to_str()? {
        "in" | "inp" | "input" => Some(FileKind::Input),
        "out" | "ans" | "output" | "answer" => Some(FileKind::Answer),
        _ => None,
    }
}

/// The number and the side of a name such as `input01` or `ans_2`.
fn numbered(name: &str) -> Option<(&str, FileKind)> {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = Some(&name[word.len()..]).filter(|number| !number.is_empty())?;
    Some((number, kind(word.trim_end_matches(['_', '-']))?))
}

/// Whether an editor or a file manager left it, so that nobody takes it for a case.
pub fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || matches!(&*name, "thumbs.db" | "desktop.ini")
}
