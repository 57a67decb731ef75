//! Matches a call's arguments against the left side of a rule.

use proc_macro2::{Delimiter, Span};

use super::fragments::{self, Reading};
use super::tokens::{self, Tree};

pub enum Pattern {
    Token(String),
    Group(Delimiter, Vec<Pattern>),
    Fragment { name: String, kind: String, span: Span },
    Repeat { body: Vec<Pattern>, separator: Option<Tree>, operator: char },
}

pub enum Capture {
    Trees(Vec<Tree>),
    Repeated(Vec<Capture>),
}

pub type Captures<'p> = Vec<(&'p str, Capture)>;

pub fn patterns(mut trees: &[Tree]) -> Option<Vec<Pattern>> {
    let mut list = Vec::new();
    loop {
        let pattern;
        (pattern, trees) = match trees {
            [] => return Some(list),
            [dollar, Tree::Group(group), rest @ ..] if dollar.is("$") => {
                let (separator, operator, rest) = tokens::repetition(rest)?;
                (Pattern::Repeat { body: patterns(&group.trees)?, separator, operator }, rest)
            }
            [dollar, name, colon, kind, rest @ ..] if dollar.is("$") && colon.is(":") => {
                let (name, span) = (name.text().to_owned(), kind.ident()?.span());
                (Pattern::Fragment { name, kind: kind.text().to_owned(), span }, rest)
            }
            [Tree::Group(group), rest @ ..] => {
                (Pattern::Group(group.delimiter, patterns(&group.trees)?), rest)
            }
            [token, rest @ ..] => (Pattern::Token(token.text().to_owned()), rest),
        };
        list.push(pattern);
    }
}

/// What the rule captures, if it matches the whole of `input`.
pub fn matched<'p>(rule: &'p [Pattern], input: &[Tree], reading: &Reading) -> Option<Captures<'p>> {
    let mut captures = Vec::new();
    prefix(rule, input, reading, &mut captures)?.is_empty().then_some(captures)
}

/// Matches the start of `input`, and returns the rest.
///
/// Repetitions are greedy and never give back. Where that would matter, the compiler reports an
/// ambiguity.
fn prefix<'p, 'i>(
    patterns: &'p [Pattern],
    mut input: &'i [Tree],
    reading: &Reading,
    captures: &mut Captures<'p>,
) -> Option<&'i [Tree]> {
    for pattern in patterns {
        input = match pattern {
            Pattern::Token(text) => after(text, input)?,
            Pattern::Group(delimiter, inner) => {
                captures.extend(matched(inner, input.first()?.inside(*delimiter)?, reading)?);
                &input[1..]
            }
            Pattern::Fragment { name, kind, span } => {
                let (taken, rest) = input.split_at(fragments::length(kind, input, reading)?);
                captures.push((name, Capture::Trees(fragments::sealed(kind, taken, *span))));
                rest
            }
            Pattern::Repeat { body, separator, operator } => {
                let mut columns: Vec<_> =
                    names(body).into_iter().map(|n| (n, Vec::new())).collect();
                let mut rounds = 0;
                while rounds == 0 || *operator != '?' {
                    let start = match separator {
                        Some(separator) if rounds > 0 => after(separator.text(), input),
                        _ => Some(input),
                    };
                    let mut round = Vec::new();
                    let rest = start.and_then(|start| prefix(body, start, reading, &mut round));
                    let Some(rest) = rest.filter(|rest| rest.len() < input.len()) else { break };
                    for ((_, column), (_, capture)) in columns.iter_mut().zip(round) {
                        column.push(capture);
                    }
                    (input, rounds) = (rest, rounds + 1);
                }
                if rounds == 0 && *operator == '+' {
                    return None;
                }
                captures.extend(columns.into_iter().map(|(n, all)| (n, Capture::Repeated(all))));
                input
            }
        };
    }
    Some(input)
}

fn after<'i>(token: &str, input: &'i [Tree]) -> Option<&'i [Tree]> {
    input.split_first().filter(|(first, _)| first.is(token)).map(|(_, rest)| rest)
}

/// The names that these patterns capture, in order.
fn names(patterns: &[Pattern]) -> Vec<&str> {
    let mut all = Vec::new();
    for pattern in patterns {
        match pattern {
            Pattern::Token(_) => {}
            Pattern::Fragment { name, .. } => all.push(name.as_str()),
            Pattern::Group(_, body) | Pattern::Repeat { body, .. } => all.extend(names(body)),
        }
    }
    all
}
