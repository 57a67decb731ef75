//! Hands syn as little of a file as will do, and finds its spans in the file again.
//!
//! What is left out is overwritten with spaces, so that every offset holds.

use std::fs;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use proc_macro2::{LexError, Span, TokenStream};
use syn::parse::Parse;

use super::lexer::{Class, Lexed};
use super::{Source, Sources, Spot, located};
use crate::files;

impl Sources<'_> {
    /// The items of a file. In all but the solution's own, most functions have an empty body, to
    /// be parsed if they turn out to be needed.
    pub fn outline(&self, source: &Rc<Source>) -> Result<syn::File> {
        if source.id == 0 {
            return self.parse(source);
        }
        // A mistake in a function that nothing calls is reported all the same.
        let proof = self.well_formed.join(files::fingerprint([&source.text]));
        if !proof.exists() {
            self.parse::<syn::File>(source)?;
            // Without it the next run is slower, and no less right.
            let _ = fs::create_dir_all(&self.well_formed).and_then(|()| fs::write(proof, ""));
        }
        let (all, mut bodies) = (0..source.tokens.len(), Vec::new());
        find_bodies(source, all.clone(), &mut bodies);
        self.parse_without(source, all, &bodies)
    }

    pub fn parse<T: Parse>(&self, source: &Rc<Source>) -> Result<T> {
        self.parse_part(source, 0..source.tokens.len())
    }

    pub fn parse_part<T: Parse>(&self, source: &Rc<Source>, tokens: Range<usize>) -> Result<T> {
        self.parse_without(source, tokens, &[])
    }

    fn parse_without<T: Parse>(
        &self,
        source: &Rc<Source>,
        tokens: Range<usize>,
        bodies: &[usize],
    ) -> Result<T> {
        let start = if tokens.start == 0 { 0 } else { source.tokens[tokens.start].start };
        let text = without_ballast(source, tokens.clone(), start, bodies);
        let stream: TokenStream = text.parse().map_err(|error: LexError| {
            let offset = start + error.span().byte_range().start;
            located(&source.path, &source.text, (offset, "this is not a valid token".into()))
        })?;
        if let Some(first) = stream.clone().into_iter().next() {
            self.parsed.borrow_mut().insert(first.span().file(), (source.clone(), start));
        }
        syn::parse2(stream).map_err(|error| {
            let last = || Spot::token(source, tokens.end.saturating_sub(1));
            self.spot(error.span()).unwrap_or_else(last).error(error)
        })
    }

    /// Where the tokens of `span` were written, even if a macro has since moved them.
    pub fn spot(&self, span: Span) -> Option<Spot> {
        let (source, offset) = self.parsed.borrow().get(&span.file())?.clone();
        let Range { start, end } = span.byte_range();
        Some(Spot {
            tokens: source.index_at(offset + start)..source.index_at(offset + end),
            source,
        })
    }
}

/// Adds, in order, the opening braces of the functions among these items whose bodies can wait.
/// One cannot if it may hold an impl or an inner attribute, which act without a call.
fn find_bodies(source: &Lexed, items: Range<usize>, bodies: &mut Vec<usize>) {
    let (mut index, mut keyword) = (items.start, "");
    while index < items.end {
        let close = source.partner(index);
        match source.at(index) {
            ";" => keyword = "",
            "fn" if keyword.is_empty() && source.is(index + 1, Class::Word) => keyword = "fn",
            word @ ("impl" | "trait" | "mod" | "=") if keyword.is_empty() => keyword = word,
            "{" => {
                let is_argument =
                    source.before(index) == "!" || source.at(close + 1).starts_with(['>', ',']);
                let acts = || {
                    source.at(index + 1) == "#" || (index..close).any(|at| source.at(at) == "impl")
                };
                match std::mem::take(&mut keyword) {
                    _ if is_argument => {}
                    "fn" if !acts() => bodies.push(index),
                    "impl" | "trait" | "mod" => find_bodies(source, index + 1..close, bodies),
                    _ => {}
                }
            }
            _ => {}
        }
        index = close + 1;
    }
}

/// The text of `tokens` from offset `start`, less comments, docs, test modules and `bodies`.
///
/// They are most of a well-kept library, and would be most of syn's time. Docs stay inside macro
/// calls, where a rule may match on them.
fn without_ballast(source: &Lexed, tokens: Range<usize>, start: usize, bodies: &[usize]) -> String {
    let mut text = Vec::new();
    let mut index = tokens.start;
    while index < tokens.end {
        let is_test_module = source.reads(index, &["#", "[", "cfg", "(", "test", ")", "]", "mod"])
            && source.is(index + 9, Class::Open);
        let (last, next) = match source.call_at(index) {
            Some(open) => (source.partner(open), source.partner(open) + 1),
            None if is_test_module => (index + 9, source.partner(index + 9)),
            None if source.is(index, Class::Open) && bodies.binary_search(&index).is_ok() => {
                (index, source.partner(index))
            }
            None => (index, index + 1),
        };
        let kept = source.tokens[index].start..source.tokens[last].end;
        text.resize(kept.start - start, b' ');
        text.extend_from_slice(&source.text.as_bytes()[kept]);
        index = next;
    }
    String::from_utf8(text).expect("whole tokens were copied")
}
