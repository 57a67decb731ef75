//! For each spot, the text that has its own edition's meaning in every edition.

use std::cmp::Reverse;
use std::ops::Range;

use super::candidates::{Closure, IfLet, IntoIter, Tail};
use super::draft::{Change, Placement, SpotKind};
use crate::bundle::def_map::DefMap;
use crate::bundle::output::Bundle;
use crate::bundle::print::Offsets;
use crate::syntax::{Span, Token, Tokens};

/// Leads from the tokens of a definition or an expansion to their bytes in the bundle.
pub struct Locator<'l> {
    pub map: &'l DefMap<'l>,
    pub bundle: &'l Bundle,
    pub offsets: &'l Offsets,
    pub tokens: &'l [Token],
}

impl Locator<'_> {
    /// Where a token starts. The brackets around a macro's fragment are at its `$name`, and
    /// so is `$crate`.
    pub fn start(&self, index: usize) -> Option<usize> {
        let span = self.tokens.get(index)?.span();
        let is_after_dollar = self.map.sources[span.file].before(span.start) == "$";
        self.offset(Span::token(span.file, span.start - usize::from(is_after_dollar)))
    }

    /// Where a token ends, if it is in the bundle as it was written.
    pub fn end(&self, index: usize) -> Option<usize> {
        let span = self.tokens.get(index)?.span();
        let (start, text) = (self.offset(span)?, self.map.sources.text(span));
        self.bundle.text.get(start..)?.starts_with(text).then(|| start + text.len())
    }

    pub fn bytes(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        Some(self.start(tokens.start)?..self.end(tokens.end - 1)?).filter(|it| !it.is_empty())
    }

    fn offset(&self, span: Span) -> Option<usize> {
        self.offsets.of(span.file, self.map.sources[span.file].bytes(span.start).start)
    }

    /// Whether these tokens were written in this order, in one pair of brackets. In an expansion,
    /// some may come from the macro's rules and some from its arguments.
    fn are_together(&self, indices: &[usize]) -> bool {
        let spans: Vec<Span> = indices.iter().map(|&index| self.tokens[index].span()).collect();
        let group = |span: Span| {
            let file = &self.map.sources[span.file];
            (span.file, file.enclosing(file.partner(span.start).min(span.start)))
        };
        spans.is_sorted() && spans.iter().all(|&span| group(span) == group(spans[0]))
    }
}

/// Collects the changes to one spot.
struct Rewrite<'r> {
    locator: &'r Locator<'r>,
    kind: SpotKind,
    extent: usize,
    changes: Vec<Change>,
}

impl<'r> Rewrite<'r> {
    fn new(locator: &'r Locator, kind: SpotKind, bytes: &Range<usize>) -> Self {
        Rewrite { locator, kind, extent: bytes.len(), changes: Vec::new() }
    }

    fn insert(&mut self, at: usize, text: &str, side: Placement) -> &mut Change {
        self.changes.push(Change { side, ..Change::new(at..at, text) });
        self.changes.last_mut().expect("it was pushed above")
    }

    fn open(&mut self, at: usize, text: &str) -> &mut Change {
        self.insert(at, text, Placement::Opens(Reverse(self.extent), self.kind))
    }

    fn close(&mut self, at: usize, text: &str) {
        self.insert(at, text, Placement::Closes(self.extent, Reverse(self.kind)));
    }

    fn wrap(&mut self, tokens: &Range<usize>, before: &str, after: &str) -> Option<()> {
        let bytes = self.locator.bytes(tokens)?;
        self.open(bytes.start, before);
        self.close(bytes.end, after);
        self.locator.are_together(&[tokens.start, tokens.end - 1]).then_some(())
    }

    fn replace(&mut self, tokens: Range<usize>, text: &str) -> Option<()> {
        self.changes.push(Change::new(self.locator.bytes(&tokens)?, text));
        Some(())
    }
}

/// Before 2024, the scrutinee's temporaries outlive the `else`, as they do in a `match`:
///
/// ```text
/// if let Some(x) = f() { a } else { b }
/// match f() { Some(x) => { a } _ => { b } }
/// ```
pub fn if_let_of_2021(locator: &Locator, spot: &IfLet) -> Option<Vec<Change>> {
    let (mut rewrite, otherwise) = if_let(locator, spot)?;
    let (start, then) = (spot.tokens.start, locator.start(spot.then.start)?);
    rewrite.replace(start..spot.equals + 1, "match")?;
    let pattern = locator.end(start + 1)?..locator.start(spot.equals)?;
    rewrite.open(then, "{").moved = pattern;
    rewrite.open(then, "=> ");
    let end = locator.end(spot.tokens.end - 1)?;
    match otherwise {
        Some(otherwise) => rewrite.replace(otherwise..otherwise + 1, "_ =>")?,
        None => rewrite.close(end, " _ => {}"),
    }
    rewrite.close(end, " }");
    Some(braced_after_else(rewrite, spot, end))
}

/// From 2024 they are dropped before the `else`, as they are at the end of a statement:
///
/// ```text
/// if let Some(x) = f() { a } else { b }
/// 'if_let: { if let Some(x) = f() { break 'if_let ({ a }); }; break 'if_let ({ b }); }
/// ```
///
/// A plain `break` or `continue` cannot leave a labelled block. With one of those, a value leaves
/// the arm of a `match` instead.
pub fn if_let_of_2024(locator: &Locator, spot: &IfLet) -> Option<Vec<Change>> {
    let (mut rewrite, otherwise) = if_let(locator, spot)?;
    let (tokens, bytes) = (locator.tokens, locator.bytes(&spot.tokens)?);
    let is_plain_jump = |index| {
        matches!(tokens.at(index), "break" | "continue") && !tokens.at(index + 1).starts_with('\'')
    };
    match otherwise {
        None => rewrite.wrap(&spot.tokens, "match () { _ => ", " }")?,
        Some(otherwise) if spot.tokens.clone().any(is_plain_jump) => {
            rewrite.open(bytes.start, "match match () { _ => ");
            rewrite.wrap(&spot.then, "{ Some(", ") }")?;
            rewrite
                .replace(otherwise..otherwise + 1, "else { None } } { Some(it) => it, None =>")?;
            rewrite.close(bytes.end, " }");
        }
        Some(otherwise) => {
            rewrite.open(bytes.start, "'if_let: { ");
            rewrite.wrap(&spot.then, "{ break 'if_let (", "); };")?;
            rewrite.replace(otherwise..otherwise + 1, "break 'if_let (")?;
            rewrite.close(bytes.end, "); }");
        }
    }
    Some(braced_after_else(rewrite, spot, bytes.end))
}

/// The start of a rewrite, and the index of the `else`.
fn if_let<'r>(locator: &'r Locator, spot: &IfLet) -> Option<(Rewrite<'r>, Option<usize>)> {
    let IfLet { tokens, equals, then } = spot;
    let otherwise = (then.end < tokens.end).then_some(then.end);
    let last_of_middle = otherwise.unwrap_or(then.start);
    let skeleton =
        [tokens.start, tokens.start + 1, *equals, then.start, last_of_middle, tokens.end - 1];
    let bytes = locator.bytes(tokens).filter(|_| locator.are_together(&skeleton))?;
    let mut rewrite = Rewrite::new(locator, SpotKind::IfLet, &bytes);
    if locator.tokens.before(tokens.start) == "else" {
        rewrite.open(bytes.start, "{ ");
    }
    Some((rewrite, otherwise))
}

/// Only `if` or a block may follow `else`.
fn braced_after_else(mut rewrite: Rewrite, spot: &IfLet, end: usize) -> Vec<Change> {
    if rewrite.locator.tokens.before(spot.tokens.start) == "else" {
        rewrite.close(end, " }");
    }
    rewrite.changes
}

/// Before 2024, the temporaries of a block's last expression outlive the braces, as they do
/// parentheses. Any `unsafe` and items go with the operands:
///
/// ```text
/// { f().g() }                      ( f().g() )
/// { const N: usize = 2; &f()[N] }  ( &{ const N: usize = 2; f() }[{ const N: usize = 2; N }] )
/// ```
pub fn tail_of_2021(locator: &Locator, spot: &Tail) -> Option<Vec<Change>> {
    let (tokens, block) = (locator.tokens, &spot.block);
    let mut rewrite = Rewrite::new(locator, SpotKind::Tail, &locator.bytes(block)?);
    let start = block.start - usize::from(tokens.before(block.start) == "unsafe");
    let head = start..spot.tokens.start;
    let is_labelled =
        tokens.before(block.start) == ":" && tokens.before(block.start - 1).starts_with('\'');
    if is_labelled || !spot.is_bare_value && spot.operands.is_empty() {
        return None;
    }
    rewrite.replace(head.clone(), "(")?;
    rewrite.replace(block.end - 1..block.end, ")")?;
    for operand in spot.operands.iter().filter(|_| !spot.is_bare_value) {
        let bytes = locator.bytes(operand)?;
        rewrite.open(bytes.start, "").moved = locator.bytes(&head)?;
        rewrite.wrap(operand, " ", " }")?;
        if !locator.bytes(block)?.contains(&bytes.start) {
            return None;
        }
    }
    Some(rewrite.changes)
}

/// From 2024 they are dropped inside the block, as they are in `{ match () { _ => f().g() } }`.
pub fn tail_of_2024(locator: &Locator, spot: &Tail) -> Option<Vec<Change>> {
    let (before, after) = ("match () { _ => ", " }");
    let mut rewrite = Rewrite::new(locator, SpotKind::Tail, &locator.bytes(&spot.block)?);
    if rewrite.wrap(&spot.tokens, before, after).is_some() {
        return Some(rewrite.changes);
    }
    // It starts or ends with a macro's argument, so the tokens around it stand in for those.
    rewrite.changes.clear();
    let previous = spot.tokens.start - 1;
    let group = |index: usize| {
        let span = locator.tokens[index].span();
        (span.file, locator.map.sources[span.file].enclosing(span.start + 1))
    };
    rewrite.open(locator.end(previous)?, &format!(" {before}"));
    rewrite.close(locator.start(spot.tokens.end)?, after);
    (group(previous) == group(spot.block.start)).then_some(rewrite.changes)
}

/// Before 2021, `|| job.1` captures all of `job`, as `|| { let _ = &job; job.1 }` does.
pub fn closure_of_2018(locator: &Locator, spot: &Closure) -> Option<Vec<Change>> {
    let (statement, body) = (spot.statement.as_ref()?, &spot.body);
    let mut rewrite = Rewrite::new(locator, SpotKind::Closure, &locator.bytes(body)?);
    if locator.tokens.at(body.start) == "{" && locator.tokens.after(body.start) == body.end {
        rewrite.open(locator.end(body.start)?, &format!(" {statement}"));
    } else {
        rewrite.wrap(body, &format!("{{ {statement} "), " }")?;
    }
    // A name that a macro was given is spelled otherwise in its rules.
    let written = locator.bytes(body)?;
    let is_as_written = |index| locator.start(index).is_some_and(|it| written.contains(&it));
    body.clone().all(is_as_written).then_some(rewrite.changes)
}

/// `into_iter` gives references to the items of an array before 2021, and of a boxed slice before
/// 2024.
pub fn into_iter_of_references(locator: &Locator, spot: &IntoIter) -> Option<Vec<Change>> {
    Some(vec![Change::new(locator.bytes(&(spot.name..spot.name + 1))?, "iter")])
}

/// From then on it gives the items, as `IntoIterator::into_iter(items)` always has.
pub fn into_iter_of_values(locator: &Locator, spot: &IntoIter) -> Option<Vec<Change>> {
    let (dot, close) = (spot.name - 1, spot.name + 2);
    let bytes = locator.bytes(&(spot.receiver.start..close + 1))?;
    let mut rewrite = Rewrite::new(locator, SpotKind::IntoIter, &bytes);
    rewrite.open(bytes.start, "IntoIterator::into_iter(");
    rewrite.replace(dot..close, "")?;
    locator.are_together(&[spot.receiver.start, dot, close]).then_some(rewrite.changes)
}
