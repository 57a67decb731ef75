//! Gives the errors of a linked helper program their places in its files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::{OWN_FOLDER, STDIN, relocate};
use crate::base::{fault, files};
use crate::bundle::Place;
use crate::compile::hints::{self, Originals};

/// Those of the `errors` in the program at `source` that have a place.
pub fn placed(errors: &[Diagnostic], source: &Path) -> Vec<fault::Diagnostic> {
    let mut named = NamedFiles { source, files: HashMap::new() };
    let all = errors.iter().chain(errors.iter().flat_map(|error| &error.children));
    for span in all.flat_map(|said| &said.spans) {
        named.files.entry(&span.file_name).or_insert_with(|| read(&span.file_name, source));
    }
    let one = |error: &Diagnostic| {
        let main = error.spans.iter().find(|span| span.is_primary)?;
        let Place { file, line, column, .. } = named.place(main)?;
        let hints = hints::of(error, main, file, &named);
        let plain = fault::Diagnostic::error(file, (line, column), &error.message);
        Some(fault::Diagnostic { hints, ..plain })
    };
    errors.iter().filter_map(one).collect()
}

struct NamedFiles<'n> {
    source: &'n Path,
    /// For each name that the compiler uses, the file and its text.
    files: HashMap<&'n str, (PathBuf, String)>,
}

fn read(name: &str, source: &Path) -> (PathBuf, String) {
    let name = Path::new(name);
    let file = match name.strip_prefix(OWN_FOLDER).unwrap_or(name) {
        name if name.ends_with(STDIN) => source.to_owned(),
        name => source.with_file_name("").join(name),
    };
    let text = files::read_text(&file).unwrap_or_default();
    (file, text)
}

impl Originals for NamedFiles<'_> {
    fn place(&self, span: &DiagnosticSpan) -> Option<Place<'_>> {
        let (file, text) = self.files.get(&*span.file_name)?;
        Some(Place { file, line: span.line_start, column: span.column_start, text })
    }

    fn is_elsewhere(&self, _: &DiagnosticSpan) -> bool {
        false
    }

    fn own_words(&self, text: &str, _: &Path) -> String {
        relocate(text, self.source)
    }
}
