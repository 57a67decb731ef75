//! Warns of code that can tell where it stands, and stands elsewhere once macros are expanded.

use crate::bundle::cargo::Crate;
use crate::bundle::def_map::{Code, DefMap};
use crate::bundle::liveness::Liveness;
use crate::syntax::{FileId, Span, Tokens};

pub fn reads_places(macros: &Crate) -> String {
    format!(
        "the macros of {} may ask for the file, line or text of their input, and are not told the original's",
        macros.package
    )
}

/// A `line!()` in the solution is replaced by its value, but one in a macro's rules serves many
/// calls.
pub fn moved_lines(map: &DefMap, liveness: &Liveness) -> Option<String> {
    let sources = &map.sources;
    sources[FileId::ENTRY].rewritten.as_ref()?;
    let is_in_rules = |span: &Span| {
        let file = &sources[span.file];
        file.all_enclosing(span.start).any(|open| file.opens_rules(open))
    };
    let line_in_rules = |&code: &Code| {
        let tokens = &map[code];
        let calls = (0..tokens.len()).filter(|&index| tokens.reads(index, &["line", "!"]));
        calls.map(|index| tokens[index].span()).find(is_in_rules)
    };
    let is_in_solution = |code: &&Code| map.buffers[code.buffer].file == FileId::ENTRY;
    let span = liveness.notes.expansions.iter().filter(is_in_solution).find_map(line_in_rules)?;
    Some(format!(
        "{}: `line!` in a macro's rules gives the bundle's line, and procedural macros have moved the \
         solution's lines",
        sources.place(span)
    ))
}
