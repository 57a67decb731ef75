//! Measures how deep code nests, before a recursive parser sees it and overflows its stack.

use super::{Token, TokenClass, Tokens, is_keyword};

/// How deep brackets may nest in a file.
pub const BRACKET_LIMIT: usize = 256;
/// How many operators, calls and keywords one expression or type may chain.
pub const CHAIN_LIMIT: usize = 10_000;

/// The first token past a limit, and what to tell the user.
///
/// `- - - 1` and `a.f().g()` nest with no brackets to show it, so the depth of the syntax tree is
/// bounded from above by counting operators and keywords.
pub fn check(tokens: &[Token], bracket_limit: usize) -> Result<(), (usize, String)> {
    if tokens.len() <= bracket_limit {
        return Ok(());
    }
    let mut outer = Vec::new();
    // `base` is the depth of the innermost bracket, and `open` counts the `<` and `|` inside it.
    let (mut base, mut open, mut depth) = (0, 0usize, 0);
    for (index, token) in tokens.iter().enumerate() {
        match (token.class, token.text.as_str()) {
            (TokenClass::Open, _) => {
                depth += 1;
                outer.push((base, open, depth));
                (base, open) = (depth, 0);
                if outer.len() > bracket_limit {
                    let limit = format!("brackets nest more than {bracket_limit} deep");
                    return Err((index, format!("{limit}; move some into a function")));
                }
            }
            (TokenClass::Close, bracket) => {
                (base, open, depth) = outer.pop().unwrap_or_default();
                let next = tokens.at(index + 1);
                let goes_on = tokens.is(index + 1, TokenClass::Punct) && next != "#";
                if bracket == "}" && !goes_on && !matches!(next, "else" | "as") {
                    (open, depth) = (0, base);
                }
            }
            (TokenClass::Punct, ";" | "=>") => (open, depth) = (0, base),
            (TokenClass::Punct, ",") => depth = base + open,
            (TokenClass::Punct, ">") => open = open.saturating_sub(1),
            (TokenClass::Punct, "<" | "|") => {
                let is_shift = tokens.at(index + 1) == "<" || tokens.before(index) == "<";
                open += usize::from(!is_shift && !tokens.is(index + 1, TokenClass::Literal));
                depth += 1;
            }
            (TokenClass::Punct, _) => depth += 1,
            (TokenClass::Word, word) => depth += usize::from(is_keyword(word)),
            _ => {}
        }
        if depth > CHAIN_LIMIT {
            let limit = format!("an expression nests more than {CHAIN_LIMIT} operations");
            return Err((index, format!("{limit}; split it with `let`")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Lexed;

    #[test]
    fn long_flat_code_is_not_deep() {
        for piece in ["-1, ", "1 << 3, ", "fn f() {} ", "(1, 2), ", "A | B => 1, ", "Vec<u8>, "] {
            assert!(Lexed::new(piece.repeat(CHAIN_LIMIT * 2)).is_ok(), "{piece}");
        }
        for piece in ["- ", "1 + ", "A<u8, ", "|a, b| ", "if a {} else ", "return ", ".f()"] {
            assert!(Lexed::new(piece.repeat(CHAIN_LIMIT * 2)).is_err(), "{piece}");
        }
    }
}
