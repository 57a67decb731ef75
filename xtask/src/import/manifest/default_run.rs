//! Keeps `package.default-run` in step with the binaries. Cargo loads no manifest in which it names
//! one that is missing.

use std::ops::Range;

use anyhow::Result;
use toml_edit::{Document, DocumentMut, Item, Value};

use super::entry::{SHELVED, line_end, line_start};
use super::{Manifest, set_text};

const KEY: &str = "default-run";

impl Manifest {
    pub(super) fn default_run(&self) -> Option<&str> {
        self.document.get("package")?.get(KEY)?.as_str()
    }

    /// Changes only the document, which is then to be printed.
    pub(super) fn set_default_run(&mut self, name: &str) {
        set_text(&mut self.document["package"][KEY], name);
    }

    /// Turns the key into a comment: in its place if it has a line to itself, or else at the end.
    pub(super) fn shelve_default_run(&mut self) -> Result<()> {
        let document = Document::parse(self.source.clone())?;
        let value = document.get("package").and_then(|package| package.get(KEY));
        let Some((span, name)) = value.and_then(|value| value.span().zip(value.as_str())) else {
            return Ok(());
        };
        let line = line_start(&self.source, span.start)..line_end(&self.source, span.start);
        if named_by(&self.source[line.clone()]).is_some() && !document["package"].is_inline_table()
        {
            let (above, rest) = self.source.split_at(line.start);
            return self.replace(format!("{above}{SHELVED} {rest}"));
        }
        self.document["package"].as_table_like_mut().and_then(|package| package.remove(KEY));
        self.print_document()?;
        self.append_text(&format!("\n{SHELVED} {KEY} = {}\n", Value::from(name)))
    }

    /// Brings back a shelved key that names `old`, a binary that is listed again as `new`. A default
    /// that the user has chosen since then stays.
    pub(super) fn unshelve_default_run(&mut self, old: &str, new: &str) -> Result<()> {
        let Some(line) = shelved_line(&self.source, old).filter(|_| self.default_run().is_none())
        else {
            return Ok(());
        };
        let (above, rest) = (&self.source[..line.start], &self.source[line.start..]);
        let in_place = above.to_owned() + uncommented(rest).unwrap_or(rest);
        let is_in_package = Self::parse(self.path.clone(), in_place.clone())
            .is_ok_and(|manifest| manifest.default_run().is_some());
        let without = above.to_owned() + &self.source[line.end..];
        self.replace(if is_in_package { in_place } else { without })?;
        if self.default_run() != Some(new) {
            self.set_default_run(new);
            self.print_document()?;
        }
        Ok(())
    }
}

fn uncommented(text: &str) -> Option<&str> {
    text.strip_prefix(SHELVED)?.strip_prefix(' ')
}

/// The binary that a line such as `default-run = "a"` or `package.default-run = "a"` names.
fn named_by(line: &str) -> Option<String> {
    let document: DocumentMut = line.parse().ok()?;
    let value = document.get(KEY).or_else(|| document.get("package")?.get(KEY));
    value.and_then(Item::as_str).map(str::to_owned)
}

fn shelved_line(source: &str, name: &str) -> Option<Range<usize>> {
    let mut lines = source.match_indices(SHELVED).map(|(at, _)| at..line_end(source, at));
    lines.find(|line| {
        line_start(source, line.start) == line.start
            && uncommented(&source[line.clone()]).and_then(named_by).is_some_and(|it| it == name)
    })
}
