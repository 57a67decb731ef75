//! Fills in the right side of a rule.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::quote;

use super::matcher::{Capture, Captures};
use super::tokens::{self, Tree};
use super::{Budget, Origin, crate_mark};
use crate::bundle::source::lexer::is_keyword;

pub enum Piece {
    Tree(Tree),
    Group(Delimiter, Span, Vec<Piece>),
    /// `$` and a name. One that the rule did not capture belongs to a macro being defined.
    Variable([Tree; 2]),
    Repeat(Vec<Piece>, Option<Tree>),
}

pub fn pieces(mut trees: &[Tree], origin: Origin) -> Option<Vec<Piece>> {
    let mut list = Vec::new();
    let plain = |stream| Some(tokens::trees(stream)?.into_iter().map(Piece::Tree));
    loop {
        trees = match trees {
            [] => return Some(list),
            [dollar, name, rest @ ..] if dollar.is("$") && name.is("crate") => {
                let mark = crate_mark(origin.krate, name.ident()?.span());
                list.extend(plain(quote!(#mark))?);
                rest
            }
            [dollar, name, rest @ ..] if dollar.is("$") && name.ident().is_some() => {
                list.push(Piece::Variable([dollar.clone(), name.clone()]));
                rest
            }
            [dollar, Tree::Group(group), rest @ ..] if dollar.is("$") => {
                let (separator, _, rest) = tokens::repetition(rest)?;
                list.push(Piece::Repeat(pieces(&group.trees, origin)?, separator));
                rest
            }
            [Tree::Group(group), rest @ ..] => {
                list.push(Piece::Group(group.delimiter, group.span, pieces(&group.trees, origin)?));
                rest
            }
            [token, rest @ ..] => {
                let is_call = matches!(rest, [bang, Tree::Group(_), ..] if bang.is("!"));
                let has_path = matches!(list.last(), Some(Piece::Tree(last)) if last.is("::"));
                if let Some(name) = token.ident().filter(|_| !is_keyword(token.text()))
                    && origin.local_inner
                    && is_call
                    && !has_path
                {
                    let mark = crate_mark(origin.krate, name.span());
                    list.extend(plain(quote!(#mark::))?);
                }
                list.push(Piece::Tree(token.clone()));
                rest
            }
        };
    }
}

pub fn filled(pieces: &[Piece], captures: &Captures, budget: &Budget) -> Option<TokenStream> {
    let mut out = Vec::new();
    Filler { captures, budget, rounds: Vec::new() }.fill(pieces, &mut out)?;
    Some(out.into_iter().collect())
}

struct Filler<'c> {
    captures: &'c Captures<'c>,
    budget: &'c Budget,
    /// The round that each enclosing repetition is in.
    rounds: Vec<usize>,
}

impl<'c> Filler<'c> {
    fn fill(&mut self, pieces: &[Piece], out: &mut Vec<TokenTree>) -> Option<()> {
        for piece in pieces {
            match piece {
                Piece::Tree(tree) => self.copy(std::slice::from_ref(tree), out)?,
                Piece::Group(delimiter, span, inner) => {
                    let mut tokens = Vec::new();
                    self.fill(inner, &mut tokens)?;
                    out.push(tokens::grouped(*delimiter, tokens.into_iter().collect(), *span));
                }
                Piece::Variable(written) => match self.capture(written[1].text()) {
                    Some(Capture::Trees(trees)) => self.copy(trees, out)?,
                    Some(Capture::Repeated(_)) => return None,
                    None => self.copy(written, out)?,
                },
                Piece::Repeat(body, separator) => {
                    for round in 0..self.count(body)? {
                        self.copy(separator.as_slice().get(..round.min(1)).unwrap_or(&[]), out)?;
                        self.rounds.push(round);
                        self.fill(body, out)?;
                        self.rounds.pop();
                    }
                }
            }
        }
        Some(())
    }

    fn copy(&self, trees: &[Tree], out: &mut Vec<TokenTree>) -> Option<()> {
        self.budget.spend(trees.iter().map(Tree::size).sum::<usize>() + 1)?;
        trees.iter().for_each(|tree| tree.write(out));
        Some(())
    }

    /// The part of a capture that belongs to the current rounds.
    fn capture(&self, name: &str) -> Option<&'c Capture> {
        let (_, whole) = self.captures.iter().find(|(own, _)| *own == name)?;
        self.rounds.iter().try_fold(whole, |capture, &round| match capture {
            Capture::Repeated(all) => all.get(round),
            Capture::Trees(_) => Some(capture),
        })
    }

    /// How often `body` repeats.
    fn count(&self, body: &[Piece]) -> Option<usize> {
        body.iter().find_map(|piece| match piece {
            Piece::Tree(_) => None,
            Piece::Group(_, _, inner) | Piece::Repeat(inner, _) => self.count(inner),
            Piece::Variable([_, name]) => match self.capture(name.text())? {
                Capture::Repeated(all) => Some(all.len()),
                Capture::Trees(_) => None,
            },
        })
    }
}
