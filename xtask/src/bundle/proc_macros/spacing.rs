//! Says where tokens that no author has laid out get a space or a line break, much as rustfmt
//! would.

use crate::syntax::{Token, TokenClass, Tokens, starts_operator};

/// How many tokens may stand between braces on one line.
const SHORT_LENGTH: usize = 16;
/// How many tokens back a `where` is looked for.
const WHERE_LENGTH: usize = 200;

/// What a `<`, a `>` or a `|` is there for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PunctRole {
    Other,
    /// It starts generic arguments, or the parameters of a closure.
    Opens,
    Closes,
}

pub struct Spacing<'t> {
    tokens: &'t [Token],
    uses: Vec<PunctRole>,
    /// For each token, whether it is inside such a `<…>` or `|…|` within its own brackets.
    is_in_list: Vec<bool>,
}

/// Whether an operator after token `index` would have it on its left.
pub fn ends_operand(tokens: &[Token], index: usize) -> bool {
    let is_value = tokens.is_name(index)
        || tokens.is(index, TokenClass::Literal)
        || tokens.is(index, TokenClass::Close);
    is_value || matches!(tokens.at(index), "?" | "await")
}

impl<'t> Spacing<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        let (mut uses, mut is_in_list) = (vec![PunctRole::Other; tokens.len()], Vec::new());
        // The brackets, `<`s and `|`s that are open.
        let mut open: Vec<&str> = Vec::new();
        for index in 0..tokens.len() {
            let (text, innermost) = (tokens.at(index), open.last().copied().unwrap_or(""));
            is_in_list.push(matches!(innermost, "<" | "|"));
            if tokens.is(index, TokenClass::Close) || text == ";" {
                while open.pop_if(|last| matches!(*last, "<" | "|")).is_some() {}
            }
            let follows_operand = ends_operand(tokens, index.wrapping_sub(1));
            let is_second_half =
                index > 0 && tokens[index - 1].is_joint && uses[index - 1] == PunctRole::Other;
            uses[index] = match (text, innermost) {
                (">", "<") | ("|", "|") => PunctRole::Closes,
                ("<", _) if !is_second_half && starts_generics(tokens, index) => PunctRole::Opens,
                ("|", _) if !is_second_half && !follows_operand => PunctRole::Opens,
                _ => PunctRole::Other,
            };
            if uses[index] == PunctRole::Opens || tokens.is(index, TokenClass::Open) {
                open.push(text);
            } else if uses[index] == PunctRole::Closes || tokens.is(index, TokenClass::Close) {
                open.pop();
            }
        }
        Spacing { tokens, uses, is_in_list }
    }

    /// Whether token `index` starts a line. It is inside `bracket`, which is empty at the top, and
    /// whose content started on a new line if `is_broken`.
    pub fn breaks_before(&self, index: usize, bracket: &str, is_broken: bool) -> bool {
        let (tokens, previous) = (self.tokens, index - 1);
        let has_lines = is_broken && matches!(bracket, "{" | "");
        match (tokens.at(previous), tokens.at(index)) {
            ("{", _) => !self.fits_on_one_line(previous),
            _ if tokens.is(index, TokenClass::Close) => is_broken,
            (";", _) => has_lines,
            (",", _) => {
                has_lines
                    && bracket == "{"
                    && !self.is_in_list[index]
                    && !self.is_in_where(previous)
            }
            ("]", _) => {
                let before = |count| tokens.at(tokens.partner(previous).wrapping_sub(count));
                has_lines && (before(1) == "#" || (before(2), before(1)) == ("#", "!"))
            }
            ("}", "else" | "as" | "in") => false,
            ("}", "#" | "::" | "*" | "&" | "<") => has_lines,
            ("}", _) => has_lines && !tokens.is(index, TokenClass::Punct),
            _ => false,
        }
    }

    /// Whether the braces are empty, or are a short pattern, import or macro's arguments.
    fn fits_on_one_line(&self, open: usize) -> bool {
        let tokens = self.tokens;
        let content = &tokens[tokens.inside(open)];
        let is_short = content.len() <= SHORT_LENGTH
            && !content.iter().any(|it| matches!(it.text.as_str(), ";" | "{" | "#"));
        let is_no_block = matches!(tokens.before(open), "::" | "!")
            || matches!(tokens.at(tokens.after(open)), "=>" | "=");
        content.is_empty() || is_short && is_no_block
    }

    /// Whether the comma is between the predicates of a `where`.
    fn is_in_where(&self, comma: usize) -> bool {
        let mut earlier = (0..comma).rev().take(WHERE_LENGTH).map(|index| self.tokens.at(index));
        earlier.find(|text| matches!(*text, "where" | "{" | "}" | ";")) == Some("where")
    }

    /// Whether there is a space between token `index` and the one before it.
    pub fn has_space_before(&self, index: usize) -> bool {
        let (left, right) = (&self.tokens[index - 1], &self.tokens[index]);
        if left.is_joint && right.class == TokenClass::Punct {
            return false;
        }
        let are_closing_angles =
            right.text == ">" && self.uses[index - 1..=index] == [PunctRole::Closes; 2];
        let is_empty_closure = right.text == "|"
            && self.uses[index - 1..=index] == [PunctRole::Opens, PunctRole::Closes];
        let may_touch = are_closing_angles || is_empty_closure || !would_fuse(left, right);
        !(may_touch && (self.clings_to_next(index - 1) || self.clings_to_previous(index)))
    }

    fn clings_to_next(&self, index: usize) -> bool {
        let (tokens, next) = (self.tokens, self.tokens.at(index + 1));
        // The operator is binary if its first character is.
        let first = index - usize::from(index > 0 && tokens[index - 1].is_joint);
        let is_unary = !ends_operand(tokens, first.wrapping_sub(1));
        match tokens.at(index) {
            "(" | "[" | "." | "::" | "$" => true,
            "#" => matches!(next, "[" | "!"),
            "!" => next != "{" && next != "=" && tokens.before(index) != "macro_rules",
            "&" | "*" | "-" | "?" => is_unary,
            ".." | "..=" => !matches!(next, "{" | "}" | "=>"),
            "{" => next == "}",
            // As in `$name:expr`.
            ":" => {
                tokens.at(index.wrapping_sub(2)) == "$"
                    && tokens.is_name(index + 1)
                    && !next.starts_with(char::is_uppercase)
            }
            _ => self.uses[index] == PunctRole::Opens,
        }
    }

    fn clings_to_previous(&self, index: usize) -> bool {
        let (tokens, previous) = (self.tokens, index - 1);
        let ends_generics = tokens.at(previous) == ">" && self.uses[previous] == PunctRole::Closes;
        let ends_value = ends_operand(tokens, previous) && tokens.at(previous) != "}";
        match tokens.at(index) {
            ")" | "]" | "," | ";" | ":" => true,
            "." | "?" => ends_operand(tokens, previous),
            "(" => ends_value || ends_generics || matches!(tokens.at(previous), "pub" | "fn"),
            "[" | ".." | "..=" => ends_value,
            "::" => tokens.is_name(previous) || ends_generics && !tokens.starts_path(index),
            "!" => tokens.is_name(previous) && !tokens[index].is_joint,
            "*" | "+" => {
                is_repetition(tokens, previous) || is_repetition(tokens, previous.wrapping_sub(1))
            }
            "<" => {
                let is_binder =
                    tokens.at(previous) == "for" && tokens.is(index + 1, TokenClass::Lifetime);
                self.uses[index] == PunctRole::Opens
                    && (tokens.is_name(previous) || is_binder || tokens.at(previous) == "impl")
            }
            _ => self.uses[index] == PunctRole::Closes,
        }
    }
}

/// Whether the token closes a `$(…)`.
fn is_repetition(tokens: &[Token], index: usize) -> bool {
    tokens.at(index) == ")" && tokens.before(tokens.partner(index)) == "$"
}

/// Types are capitalised, so this is rarely wrong, and then only looks odd.
fn starts_generics(tokens: &[Token], index: usize) -> bool {
    let (previous, name) = (index.wrapping_sub(1), tokens.before(index).trim_start_matches('_'));
    let is_type = name.starts_with(char::is_uppercase)
        && (name.len() == 1 || name.contains(char::is_lowercase));
    let is_declared =
        matches!(tokens.before(previous), "fn" | "struct" | "enum" | "type" | "trait");
    tokens.at(index + 1) != "=" && (!ends_operand(tokens, previous) || is_type || is_declared)
}

/// Whether the two would read as other tokens with nothing between them.
fn would_fuse(left: &Token, right: &Token) -> bool {
    let (Some(last), Some(first)) = (left.text.bytes().last(), right.text.bytes().next()) else {
        return false;
    };
    let is_open_float = left.class == TokenClass::Literal && last == b'.';
    is_open_float && right.class == TokenClass::Word
        || starts_operator(&[last, first])
        || matches!(&[last, first], b"::" | b".." | b".=" | b"->" | b"=>" | b"//" | b"/*")
}
