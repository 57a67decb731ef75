//! Matches a call's arguments against the left side of a rule.

use super::Dialect;
use super::fragments::Fragment;
use super::token_trees::{self, Kleene};
use crate::bundle::budget::Budget;
use crate::syntax::{Symbol, Token, TokenClass, Tokens};

pub enum Pattern {
    /// One token, or one operator.
    Tokens(Vec<Token>),
    Group(Symbol, Vec<Pattern>),
    Fragment(Fragment),
    Repeat(Repeat),
}

pub struct Repeat {
    pub body: Vec<Pattern>,
    pub separator: Vec<Token>,
    pub operator: Kleene,
    /// How many variables the body captures.
    variables: usize,
}

/// What one variable captured. A rule's captures are in the order in which it names them.
pub enum Capture<'t> {
    Tokens(Fragment, &'t [Token]),
    Repeated(Vec<Capture<'t>>),
}

/// Reads the left side of a rule, and adds the names that it captures to `variables`.
pub fn patterns(
    mut tokens: &[Token],
    dialect: Dialect,
    variables: &mut Vec<Symbol>,
) -> Option<Vec<Pattern>> {
    let mut list = Vec::new();
    while !tokens.is_empty() {
        let (pattern, rest) = if tokens.reads(0, &["$", "("]) {
            let known = variables.len();
            let body = patterns(&tokens[tokens.inside(1)], dialect, variables)?;
            let (separator, operator, rest) = token_trees::repetition(&tokens[tokens.after(1)..])?;
            let (separator, variables) = (separator.to_vec(), variables.len() - known);
            (Pattern::Repeat(Repeat { body, separator, operator, variables }), rest)
        } else if tokens.at(0) == "$" && tokens.is(1, TokenClass::Word) && tokens.at(2) == ":" {
            variables.push(tokens[1].text);
            (Pattern::Fragment(Fragment::named(tokens.at(3), dialect)?), &tokens[4..])
        } else if tokens.is(0, TokenClass::Open) {
            let inner = patterns(&tokens[tokens.inside(0)], dialect, variables)?;
            (Pattern::Group(tokens[0].text, inner), &tokens[tokens.after(0)..])
        } else {
            let (tree, rest) = tokens.split_at(token_trees::length(tokens));
            (Pattern::Tokens(tree.to_vec()), rest)
        };
        list.push(pattern);
        tokens = rest;
    }
    Some(list)
}

/// What the patterns capture, if they match the whole of `input`.
pub fn captures<'t>(
    patterns: &[Pattern],
    input: &'t [Token],
    budget: &Budget,
) -> Option<Vec<Capture<'t>>> {
    let mut captures = Vec::new();
    match_prefix(patterns, input, budget, &mut captures)?.is_empty().then_some(captures)
}

/// Matches the start of `input`, and returns the rest.
pub fn match_prefix<'t>(
    patterns: &[Pattern],
    mut input: &'t [Token],
    budget: &Budget,
    captures: &mut Vec<Capture<'t>>,
) -> Option<&'t [Token]> {
    for pattern in patterns {
        if !budget.spend(1) {
            return None;
        }
        input = match pattern {
            Pattern::Tokens(tree) => strip(tree, input)?,
            Pattern::Group(bracket, inner) => {
                input.first().filter(|first| first.text == *bracket)?;
                let left = match_prefix(inner, &input[input.inside(0)], budget, captures)?;
                left.is_empty().then(|| &input[input.after(0)..])?
            }
            Pattern::Fragment(fragment) => {
                let (taken, rest) = input.split_at(fragment.length(input, budget)?);
                captures.push(Capture::Tokens(*fragment, taken));
                rest
            }
            Pattern::Repeat(repeat) => match_repeat(repeat, input, budget, captures)?,
        };
    }
    Some(input)
}

/// A repetition takes all that it can, and never gives back. Where that would matter, as in
/// `$($word:ident)* end`, the compiler reports an ambiguity.
fn match_repeat<'t>(
    repeat: &Repeat,
    mut input: &'t [Token],
    budget: &Budget,
    captures: &mut Vec<Capture<'t>>,
) -> Option<&'t [Token]> {
    let mut columns: Vec<Vec<Capture>> = (0..repeat.variables).map(|_| Vec::new()).collect();
    let (known, mut rounds) = (captures.len(), 0);
    while rounds == 0 || repeat.operator != Kleene::ZeroOrOne {
        let is_separated = rounds > 0 && !repeat.separator.is_empty();
        let start = if is_separated { strip(&repeat.separator, input) } else { Some(input) };
        let rest = start.and_then(|start| match_prefix(&repeat.body, start, budget, captures));
        let round = captures.drain(known..);
        let Some(rest) = rest.filter(|rest| rest.len() < input.len()) else { break };
        columns.iter_mut().zip(round).for_each(|(column, capture)| column.push(capture));
        (input, rounds) = (rest, rounds + 1);
    }
    captures.extend(columns.into_iter().map(Capture::Repeated));
    (rounds > 0 || repeat.operator != Kleene::OneOrMore).then_some(input)
}

/// What follows `tree`, if `input` starts with it. `=` is not the start of `==`.
fn strip<'t>(tree: &[Token], input: &'t [Token]) -> Option<&'t [Token]> {
    let (first, rest) = input.split_at(token_trees::length(input));
    let is_same =
        first.len() == tree.len() && first.iter().zip(tree).all(|(a, b)| a.text == b.text);
    is_same.then_some(rest)
}
