//! Finds the end of the commonest types and expressions from their tokens, which takes a tenth of
//! the time that syn does. `None` leaves the question to syn.

use crate::syntax::{Token, TokenClass, Tokens};

/// For a type such as `&'a mut a::B<C, [u8; 4]>` that starts at `index`.
pub fn type_end(tokens: &[Token], mut index: usize) -> Option<usize> {
    while tokens.at(index) == "&" {
        index += 1 + usize::from(tokens.is(index + 1, TokenClass::Lifetime));
        index += usize::from(tokens.at(index) == "mut");
    }
    if matches!(tokens.at(index), "(" | "[" | "$ty" | "$path") {
        return Some(tokens.after(index));
    }
    index = path_end(tokens, index)?;
    let mut angles = 0;
    while angles > 0 || tokens.at(index) == "<" {
        match tokens.get(index)?.text.as_str() {
            "<" => angles += 1,
            ">" => angles -= 1,
            ";" | "=>" => return None,
            _ => {}
        }
        index = tokens.after(index);
        if angles == 0 {
            break;
        }
    }
    Some(index)
}

/// For an expression such as `-a::b(c).d[0] * 2`, which may follow a closure's `|x|` or `|&x|`.
pub fn expression_end(tokens: &[Token]) -> Option<usize> {
    let bar = if tokens.at(1) == "&" { 3 } else { 2 };
    let is_closure = tokens.at(0) == "|"
        && tokens.at(bar) == "|"
        && tokens.is_name(bar - 1)
        && !tokens[bar].is_joint;
    let mut index = if is_closure { bar + 1 } else { 0 };
    loop {
        while matches!(tokens.at(index), "-" | "!" | "*" | "&") && !tokens[index].is_joint {
            index += 1;
        }
        index = operand_end(tokens, index)?;
        index += match (tokens.at(index), tokens.get(index).is_some_and(|token| token.is_joint)) {
            ("+" | "-" | "*" | "/" | "%" | "^" | "&", false) => 1,
            ("=" | "!", true) => 2,
            _ => return Some(index),
        };
    }
}

fn operand_end(tokens: &[Token], start: usize) -> Option<usize> {
    let is_one_tree = matches!(tokens.at(start), "(" | "[" | "$expr" | "$literal")
        || tokens.is(start, TokenClass::Literal);
    let mut index = if is_one_tree { tokens.after(start) } else { path_end(tokens, start)? };
    if let Some(open) = tokens.call_at(index - 1) {
        index = tokens.after(open);
    }
    loop {
        index = match tokens.at(index) {
            "(" | "[" | "?" => tokens.after(index),
            "." if tokens.is_name(index + 1) => index + 2,
            _ => return Some(index),
        };
    }
}

fn path_end(tokens: &[Token], mut index: usize) -> Option<usize> {
    while tokens.is_name(index) && tokens.at(index) != "_" {
        if tokens.at(index + 1) != "::" {
            return Some(index + 1);
        }
        index += 2;
    }
    None
}
