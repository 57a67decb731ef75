//! Moves the notes and the help that come with a compiler's message to the original files.

use std::ops::Range;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::base::fault::{ChangedLine, CompilerHint, HintLevel, Position};
use crate::bundle::Place;

/// A line that is longer than this is not repeated for the sake of one edit.
const LONGEST_LINE: usize = 160;

/// Leads from the text that was compiled to the files that the user wrote.
pub trait Originals {
    /// Where `span` itself starts, if it is in one of those files.
    fn place(&self, span: &DiagnosticSpan) -> Option<Place<'_>>;
    /// Whether `span` is in code that the user can open as it is, such as std's.
    fn is_elsewhere(&self, span: &DiagnosticSpan) -> bool;
    /// The compiler's `text`, as it would be about the original `file`.
    fn own_words(&self, text: &str, file: &Path) -> String;
}

/// The span, and then those of the macro calls around it.
pub fn with_calls(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
}

/// What else the compiler says of a message that is shown at the span `main`, in `file`.
pub fn of(
    said: &Diagnostic,
    main: &DiagnosticSpan,
    file: &Path,
    originals: &dyn Originals,
) -> Vec<CompilerHint> {
    let reader = HintReader { file, originals };
    let mut hints = Vec::new();
    let places = with_calls(main).filter_map(|span| originals.place(span));
    hints.extend(
        places.skip(1).last().map(|call| reader.note(Some(position(&call)), "in this macro call")),
    );
    hints.extend(reader.labels(said, main));
    // Where a name is ambiguous, the user means what Cargo found, and not the site's crate.
    let is_of_use = |child: &&Diagnostic| {
        !child.message.starts_with("ambiguous because")
            && !child.message.contains("this crate unambig")
    };
    for child in said.children.iter().filter(is_of_use) {
        let first = child.spans.iter().find(|span| span.is_primary);
        let mut hint = reader.note(first.and_then(|span| reader.position(span)), &child.message);
        if child.level == DiagnosticLevel::Help {
            hint.level = HintLevel::Help;
        }
        if let Some(label) = first.and_then(label) {
            hint.message += &format!(": {}", originals.own_words(label, file));
        }
        let suggestions = alternatives(&child.spans).into_iter().map(|it| reader.changes(&it));
        hint.suggestions = suggestions.filter(|changes| !changes.is_empty()).collect();
        hint.suggestions.dedup();
        hints.push(hint);
        hints.extend(first.into_iter().flat_map(|first| reader.labels(child, first)));
    }
    hints
}

fn label(span: &DiagnosticSpan) -> Option<&str> {
    span.label.as_deref().filter(|label| !label.is_empty())
}

fn position(place: &Place) -> Position {
    Position { file: place.file.to_owned(), line: place.line, column: place.column }
}

/// rustc lists the edits of all its alternatives in a row. Those of one never overlap.
fn alternatives(spans: &[DiagnosticSpan]) -> Vec<Vec<&DiagnosticSpan>> {
    let clash = |a: &DiagnosticSpan, b: &DiagnosticSpan| {
        (a.byte_start, a.byte_end) == (b.byte_start, b.byte_end)
            || a.byte_start < b.byte_end && b.byte_start < a.byte_end
    };
    let mut all: Vec<Vec<&DiagnosticSpan>> = Vec::new();
    for span in spans.iter().filter(|span| span.suggested_replacement.is_some()) {
        match all.last_mut() {
            Some(edits) if !edits.iter().any(|edit| clash(edit, span)) => edits.push(span),
            _ => all.push(vec![span]),
        }
    }
    all
}

struct HintReader<'r> {
    file: &'r Path,
    originals: &'r dyn Originals,
}

/// A suggested replacement of these bytes of an original file.
struct SuggestedEdit<'e> {
    place: Place<'e>,
    bytes: Range<usize>,
    new: String,
}

impl HintReader<'_> {
    fn note(&self, position: Option<Position>, message: &str) -> CompilerHint {
        let message = self.originals.own_words(message, self.file);
        CompilerHint { level: HintLevel::Note, position, message, suggestions: Vec::new() }
    }

    fn position(&self, span: &DiagnosticSpan) -> Option<Position> {
        let own = with_calls(span).find_map(|span| self.originals.place(span));
        own.as_ref().map(position).or_else(|| {
            let (file, line) = (span.file_name.clone().into(), span.line_start);
            let position = Position { file, line, column: span.column_start };
            self.originals.is_elsewhere(span).then_some(position)
        })
    }

    /// A note for each span of `said` that has a label, except for the one that it is `shown` at.
    fn labels(&self, said: &Diagnostic, shown: &DiagnosticSpan) -> Vec<CompilerHint> {
        let others = said.spans.iter().filter(|span| !std::ptr::eq(*span, shown));
        // A type with no such method is named in the message already.
        let others =
            others.filter(|span| !label(span).is_some_and(|it| it.contains("not found for this")));
        others.filter_map(|span| Some(self.note(self.position(span), label(span)?))).collect()
    }

    /// The lines as they would read with the edits in `spans`, or else just the new code.
    fn changes(&self, spans: &[&DiagnosticSpan]) -> Vec<ChangedLine> {
        let edits: Option<Vec<SuggestedEdit>> = spans.iter().map(|span| self.edit(span)).collect();
        let mut changes = edits.and_then(applied).unwrap_or_else(|| {
            let bare = |span: &&DiagnosticSpan| {
                let position = self.position(span);
                let file = position.as_ref().map_or(self.file, |it| &it.file);
                let code = self.replacement(span, file).trim().to_owned();
                ChangedLine { position, code }
            };
            spans.iter().map(bare).collect()
        });
        changes.retain(|change| !change.code.is_empty());
        changes
    }

    fn replacement(&self, span: &DiagnosticSpan, file: &Path) -> String {
        self.originals.own_words(span.suggested_replacement.as_deref().unwrap_or(""), file)
    }

    /// `None` unless the original has the very text that is to be replaced.
    fn edit(&self, span: &DiagnosticSpan) -> Option<SuggestedEdit<'_>> {
        let place = self.originals.place(span)?;
        let marked = span.text.iter().map(|line| {
            let characters = line.text.chars().take(line.highlight_end.saturating_sub(1));
            String::from_iter(characters.skip(line.highlight_start.saturating_sub(1)))
        });
        let old = self.originals.own_words(&Vec::from_iter(marked).join("\n"), place.file);
        let lines_before = place.text.split_inclusive('\n').take(place.line - 1);
        let line_start: usize = lines_before.map(str::len).sum();
        let before = place.text[line_start..].chars().take(place.column - 1);
        let start = line_start + before.map(char::len_utf8).sum::<usize>();
        let new = self.replacement(span, place.file);
        let is_there = place.text[start..].starts_with(&old);
        is_there.then_some(SuggestedEdit { place, bytes: start..start + old.len(), new })
    }
}

/// What becomes of each run of lines that `edits` touch. `None` if one of them is very long.
fn applied(mut edits: Vec<SuggestedEdit>) -> Option<Vec<ChangedLine>> {
    edits.sort_by_key(|edit| (edit.place.file, edit.bytes.start, edit.bytes.end));
    let share_a_line = |a: &SuggestedEdit, b: &SuggestedEdit| {
        let between = a.place.text.get(a.bytes.end..b.bytes.start);
        a.place.file == b.place.file && between.is_some_and(|text| !text.contains('\n'))
    };
    let change = |edits: &[SuggestedEdit]| {
        let text = edits[0].place.text;
        let mut copied = text[..edits[0].bytes.start].rfind('\n').map_or(0, |end| end + 1);
        let mut code = String::new();
        for edit in edits {
            code += &text[copied..edit.bytes.start];
            code += &edit.new;
            copied = edit.bytes.end;
        }
        // An import goes on a line of its own, and leaves the next as it is.
        let is_new_line = matches!(edits, [only] if only.bytes.is_empty())
            && code.trim_end_matches(' ').ends_with('\n')
            && code.trim() == edits[0].new.trim();
        if !is_new_line {
            code += text[copied..].lines().next().unwrap_or("");
        }
        let is_short = code.lines().all(|line| line.chars().count() <= LONGEST_LINE);
        let position = Some(position(&edits[0].place));
        is_short.then(|| ChangedLine { position, code: code.trim().to_owned() })
    };
    edits.chunk_by(share_a_line).map(change).collect()
}
