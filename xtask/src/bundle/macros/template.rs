//! Fills in the right side of a rule.

use super::Dialect;
use super::matcher::Capture;
use super::token_trees::{self, close_group};
use crate::bundle::budget::Budget;
use crate::syntax::{Symbol, Token, TokenClass, Tokens};

pub enum TemplatePart {
    Token(Token),
    Group {
        open: Token,
        inner: Vec<TemplatePart>,
        close: Token,
    },
    /// The capture of this number, and the token that names it.
    Variable(usize, Token),
    Repeat {
        body: Vec<TemplatePart>,
        separator: Vec<Token>,
    },
}

/// Reads the right side of a rule whose left side captures `variables`.
pub fn pieces(
    mut tokens: &[Token],
    dialect: Dialect,
    variables: &[Symbol],
) -> Option<Vec<TemplatePart>> {
    let dollar_crate = |at: &Token| {
        TemplatePart::Token(Token::new(TokenClass::Word, Symbol::new("$crate"), at.span()))
    };
    let mut list = Vec::new();
    while let Some(first) = tokens.first() {
        // A variable that the rule does not capture belongs to a macro that it defines.
        let variable = tokens.get(1).filter(|_| first.text == "$").and_then(|name| {
            Some((variables.iter().position(|&variable| variable == name.text)?, *name))
        });
        tokens = if tokens.reads(0, &["$", "crate"]) {
            list.push(dollar_crate(&tokens[1]));
            &tokens[2..]
        } else if let Some((number, name)) = variable {
            list.push(TemplatePart::Variable(number, name));
            &tokens[2..]
        } else if tokens.reads(0, &["$", "("]) {
            let body = pieces(&tokens[tokens.inside(1)], dialect, variables)?;
            let (separator, _, rest) = token_trees::repetition(&tokens[tokens.after(1)..])?;
            list.push(TemplatePart::Repeat { body, separator: separator.to_vec() });
            rest
        } else if first.class == TokenClass::Open {
            let inner = pieces(&tokens[tokens.inside(0)], dialect, variables)?;
            list.push(TemplatePart::Group {
                open: *first,
                inner,
                close: tokens[tokens.partner(0)],
            });
            &tokens[tokens.after(0)..]
        } else {
            let has_path =
                matches!(list.last(), Some(TemplatePart::Token(last)) if last.text == "::");
            if dialect.local_inner_macros && tokens.call_at(0).is_some() && !has_path {
                let colons = Token::new(TokenClass::Punct, Symbol::new("::"), first.span());
                list.extend([dollar_crate(first), TemplatePart::Token(colons)]);
            }
            list.push(TemplatePart::Token(*first));
            &tokens[1..]
        };
    }
    Some(list)
}

pub fn transcribe(
    template: &[TemplatePart],
    captures: &[Capture],
    budget: &Budget,
) -> Option<Vec<Token>> {
    let mut transcriber = Transcriber { captures, budget, rounds: Vec::new(), out: Vec::new() };
    transcriber.write(template)?;
    Some(transcriber.out)
}

struct Transcriber<'c> {
    captures: &'c [Capture<'c>],
    budget: &'c Budget,
    /// The round that each enclosing repetition is in.
    rounds: Vec<usize>,
    out: Vec<Token>,
}

impl<'c> Transcriber<'c> {
    fn write(&mut self, pieces: &[TemplatePart]) -> Option<()> {
        if !self.budget.spend(pieces.len() + 1) {
            return None;
        }
        for piece in pieces {
            match piece {
                TemplatePart::Token(token) => self.out.push(*token),
                TemplatePart::Group { open, inner, close } => {
                    let start = self.out.len();
                    self.out.push(*open);
                    self.write(inner)?;
                    close_group(&mut self.out, start, *close);
                }
                TemplatePart::Variable(number, name) => {
                    let Capture::Tokens(fragment, tokens) = self.capture(*number)? else {
                        return None;
                    };
                    let is_wrapped = tokens.unwrapped().len() < tokens.len();
                    match fragment.bracket().filter(|_| !is_wrapped) {
                        Some(bracket) => self.copy_wrapped(tokens, bracket, name)?,
                        None => self.copy(tokens)?,
                    }
                }
                TemplatePart::Repeat { body, separator } => {
                    for round in 0..self.count(body)? {
                        if round > 0 {
                            self.copy(separator)?;
                        }
                        self.rounds.push(round);
                        self.write(body)?;
                        self.rounds.pop();
                    }
                }
            }
        }
        Some(())
    }

    fn copy(&mut self, tokens: &[Token]) -> Option<()> {
        if !self.budget.spend(tokens.len()) {
            return None;
        }
        self.out.extend_from_slice(tokens);
        // The type in `<Vec<u8>>` ends in half of a `>>`, which must not join what follows it now.
        if let (Some(last), false) = (self.out.last_mut(), tokens.is_empty()) {
            last.is_joint = false;
        }
        Some(())
    }

    fn copy_wrapped(&mut self, tokens: &[Token], bracket: &str, name: &Token) -> Option<()> {
        let (start, bracket) = (self.out.len(), Symbol::new(bracket));
        self.out.push(Token::new(TokenClass::Open, bracket, name.span()));
        self.copy(tokens)?;
        close_group(&mut self.out, start, Token::new(TokenClass::Close, bracket, name.span()));
        Some(())
    }

    /// The part of a capture that belongs to the current rounds.
    fn capture(&self, number: usize) -> Option<&'c Capture<'c>> {
        self.rounds.iter().try_fold(&self.captures[number], |capture, &round| match capture {
            Capture::Repeated(all) => all.get(round),
            Capture::Tokens(..) => Some(capture),
        })
    }

    /// How often `body` repeats.
    fn count(&self, body: &[TemplatePart]) -> Option<usize> {
        body.iter().find_map(|piece| match piece {
            TemplatePart::Token(_) => None,
            TemplatePart::Group { inner, .. } | TemplatePart::Repeat { body: inner, .. } => {
                self.count(inner)
            }
            TemplatePart::Variable(number, _) => match self.capture(*number)? {
                Capture::Repeated(all) => Some(all.len()),
                Capture::Tokens(..) => None,
            },
        })
    }
}
