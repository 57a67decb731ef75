//! Writes an expansion as source text.

use crate::syntax::{Token, TokenClass, Tokens};

/// `spell` gives the path of the crate that a `$crate` means. One that gives `crate` becomes
/// `$crate` again inside a macro that the expansion defines.
pub fn printed(tokens: &[Token], spell: impl Fn(&Token) -> String) -> String {
    let (mut text, mut rules_end) = (String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if tokens.reads(index, &["macro_rules", "!"]) {
            rules_end = rules_end.max(tokens.after(index + 3));
        }
        if token.is_invisible() {
            let open = index.min(tokens.partner(index));
            let is_compound = tokens.after(open + 1) < tokens.partner(open);
            if token.text == "$expr" && is_compound {
                text += if token.class == TokenClass::Open { "(" } else { ") " };
            }
            continue;
        }
        match token.text.as_str() {
            "$crate" if index < rules_end && spell(token) == "crate" => text += "$crate",
            "$crate" => text += &spell(token),
            written => text += written,
        }
        if !token.is_joint && !matches!(token.text.as_str(), "(" | "[") {
            text.push(' ');
        }
    }
    text
}
