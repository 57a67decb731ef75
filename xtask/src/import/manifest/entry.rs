//! Finds each binary in a manifest's text, with all its keys and the comments that touch it.

use std::ops::Range;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, InlineTable, Item, Table, Value};

use super::program_of;

/// Starts each line of an entry that is shelved: kept as a comment while its file is gone.
pub const SHELVED: &str = "#~";

/// One binary and its comments, as the text of a `[[bin]]` table. Each line ends with LF.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BinEntry(pub(super) String);

/// An entry, and the part of a manifest's text that goes when it does.
pub struct Located {
    pub program: String,
    pub entry: BinEntry,
    pub range: Range<usize>,
}

impl BinEntry {
    fn new(text: &str) -> Self {
        BinEntry(text.lines().flat_map(|line| [line, "\n"]).collect())
    }

    pub(super) fn table(&self) -> Result<Table> {
        let document: DocumentMut = self.0.parse()?;
        let table = document.get("bin").and_then(|all| all.get(0)?.as_table());
        table.cloned().context("a saved entry has no [[bin]]")
    }

    pub(super) fn name(&self) -> Option<String> {
        self.table().ok()?.get("name")?.as_str().map(str::to_owned)
    }

    /// The same entry, under another name.
    pub(super) fn named(&self, name: &str) -> Result<Self> {
        let mut document: DocumentMut = self.0.parse()?;
        super::set_text(&mut document["bin"][0]["name"], name);
        Ok(BinEntry(document.to_string()))
    }

    /// As an element of `bin = [...]`, below its lines of comment.
    pub(super) fn inline(&self) -> Result<Value> {
        let comments = self.0.lines().filter(|line| is_comment(line));
        let above: String = comments.flat_map(|line| ["\n    ", line]).collect();
        Ok(Value::from(self.table()?.into_inline_table()).decorated(above + "\n    ", ""))
    }

    pub(super) fn shelved(&self) -> String {
        self.0.lines().map(|line| format!("{SHELVED} {line}\n")).collect()
    }
}

/// The binaries that have a `path`, in the order of the text.
pub fn listed(source: &str) -> Result<Vec<Located>> {
    Ok(match Document::parse(source)?.get("bin") {
        Some(Item::ArrayOfTables(tables)) => {
            tables.iter().filter_map(|table| locate_table(source, table)).collect()
        }
        Some(Item::Value(Value::Array(inline))) => {
            inline.iter().filter_map(|it| locate_inline(source, it.as_inline_table()?)).collect()
        }
        _ => Vec::new(),
    })
}

/// The entries that are shelved, in the order of the text.
pub fn shelved(source: &str) -> Vec<Located> {
    let (mut found, mut start) = (Vec::new(), 0);
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    for block in lines.chunk_by(|a, b| a.starts_with(SHELVED) && b.starts_with(SHELVED)) {
        let range = start..start + block.iter().map(|line| line.len()).sum::<usize>();
        start = range.end;
        let inner = block.iter().filter_map(|line| line.strip_prefix(SHELVED));
        let text = String::from_iter(inner.map(|line| line.strip_prefix(' ').unwrap_or(line)));
        let entry = BinEntry::new(&text);
        if !text.is_empty()
            && let Some(program) = entry.table().ok().and_then(|table| program_of(&table))
        {
            found.push(Located { program, entry, range: with_gap(source, range) });
        }
    }
    found
}

/// The text that is left without `entries`, which are in its order.
pub fn without(source: &str, entries: &[Located]) -> String {
    let (mut rest, mut from) = (String::new(), 0);
    for Located { range, .. } in entries {
        rest += &source[from..range.start.max(from)];
        from = range.end;
    }
    rest + &source[from..]
}

fn locate_table(source: &str, table: &Table) -> Option<Located> {
    let header = table.span()?;
    let values = table.get_values().into_iter().filter_map(|(_, value)| value.span());
    let end = line_end(source, values.map(|span| span.end).max().unwrap_or(header.end));
    // Comments below it are its own, unless they touch the next table.
    let below = source[end..].split_inclusive('\n').take_while(|line| is_comment(line));
    let past_comments = end + below.map(str::len).sum::<usize>();
    let end = if is_blank_at(source, past_comments) { past_comments } else { end };
    let range = start_of_comments(source, line_start(source, header.start))..end;
    let entry = BinEntry::new(&source[range.clone()]);
    Some(Located { program: program_of(table)?, entry, range: with_gap(source, range) })
}

fn locate_inline(source: &str, table: &InlineTable) -> Option<Located> {
    let mut range = table.span()?;
    let keys: Value = source[range.clone()].parse().ok()?;
    let keys = keys.as_inline_table()?.clone().into_table();
    if let Some(rest) = source[range.end..].trim_start().strip_prefix(',') {
        range.end = source.len() - rest.trim_start_matches(' ').len();
    }
    let (start, end) = (line_start(source, range.start), line_end(source, range.end));
    let (before, after) = (&source[start..range.start], &source[range.end..end]);
    let mut comments = String::new();
    let has_own_line = before.trim().is_empty() && (after.trim().is_empty() || is_comment(after));
    if has_own_line {
        range = start_of_comments(source, start)..end;
        let lines = source[range.start..start].lines().chain([after]).filter(|it| is_comment(it));
        comments.extend(lines.flat_map(|line| [line.trim(), "\n"]));
    }
    let entry = BinEntry::new(&format!("{comments}[[bin]]\n{keys}"));
    Some(Located { program: program_of(table)?, entry, range })
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && !line.starts_with(SHELVED)
}

/// Whether the line that starts at `offset` is blank, or the text ends there.
fn is_blank_at(source: &str, offset: usize) -> bool {
    source[offset..line_end(source, offset)].trim().is_empty()
}

pub fn line_start(source: &str, offset: usize) -> usize {
    let past_mark = source.len() - source.trim_start_matches('\u{feff}').len();
    source[..offset].rfind('\n').map_or(past_mark, |at| at + 1)
}

pub fn line_end(source: &str, offset: usize) -> usize {
    source[offset..].find('\n').map_or(source.len(), |at| offset + at + 1)
}

/// Where the comments start that stand directly above the line at `start`.
fn start_of_comments(source: &str, start: usize) -> usize {
    let above = source[..start].split_inclusive('\n').rev().take_while(|line| is_comment(line));
    start - above.map(str::len).sum::<usize>()
}

/// Adds the blank line above these lines, if that would otherwise be left doubled or at the end.
fn with_gap(source: &str, lines: Range<usize>) -> Range<usize> {
    match source[..lines.start].split_inclusive('\n').next_back() {
        Some(above) if above.trim().is_empty() && is_blank_at(source, lines.end) => {
            lines.start - above.len()..lines.end
        }
        _ => lines,
    }
}
