//! Turns tokens into the text of a request, and the pieces of a reply into tokens.

use rustc_hash::FxHashMap;

use super::origins::{Origin, Origins, SyntaxContext};
use crate::base::settings::Edition;
use crate::bundle::cargo::{Crate, GROUP_MARK, Hygiene, Piece, PieceKind};
use crate::bundle::macros;
use crate::bundle::source::respellings;
use crate::syntax::{Lexed, Span, Symbol, Token, TokenClass, Tokens, starts_operator};

/// What stands for a `$crate` in a request, before a number. No text lexes as the real one.
const DOLLAR_CRATE: &str = "__ladle_crate_";

/// The tokens that a macro was given.
#[derive(Default)]
pub struct MacroInput {
    /// For each piece of the request, its token and the bracket that closes it.
    pieces: Vec<(Token, Token)>,
    dollar_crates: FxHashMap<Symbol, Token>,
}

/// What a token gets that a macro made itself.
#[derive(Clone, Copy)]
pub struct CallOrigin {
    pub path: Option<Span>,
    pub context: SyntaxContext,
    pub mixed_context: SyntaxContext,
    pub edition: Edition,
}

impl MacroInput {
    /// Adds `tokens`, and gives their text. It has a space just where the author has one, as
    /// `to_string` and `Spacing` show that.
    pub fn add(&mut self, origins: &Origins, tokens: &[Token]) -> String {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && !touch(origins, &tokens[index - 1], token) {
                text.push(' ');
            }
            match token.class {
                TokenClass::Open if token.is_invisible() => text += &format!("{GROUP_MARK}("),
                TokenClass::Close if token.is_invisible() => text.push(')'),
                TokenClass::Word if token.text == "$crate" => {
                    let name = Symbol::new(&format!("{DOLLAR_CRATE}{}", self.dollar_crates.len()));
                    self.dollar_crates.insert(name, *token);
                    text += &name;
                }
                _ => text += &token.text,
            }
            let count = match token.class {
                TokenClass::Close => 0,
                TokenClass::Lifetime => 2,
                TokenClass::Punct => token.text.len(),
                _ => 1,
            };
            self.pieces.extend(std::iter::repeat_n((*token, tokens[tokens.partner(index)]), count));
        }
        text
    }

    /// The tokens of a reply. An invisible group that the macro made is left out, as the compiler
    /// ignores it.
    pub fn output(
        &self,
        origins: &mut Origins,
        mut pieces: &[Piece],
        site: CallOrigin,
    ) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(pieces.len());
        while let Some(piece) = pieces.first() {
            let (class, text, length) = first_token(pieces);
            let is_joint = class == TokenClass::Punct
                && operator(&pieces[length - 1..]).is_some_and(|it| starts_operator(it.as_bytes()));
            pieces = &pieces[length..];

            let given = match piece.hygiene {
                Hygiene::Input(number) => self.pieces.get(number),
                _ => None,
            };
            let given =
                given.map(|&(open, close)| if class == TokenClass::Close { close } else { open });
            if let Some(&dollar_crate) = self.dollar_crates.get(&text) {
                tokens.push(dollar_crate);
                continue;
            }
            let text = match given {
                Some(given) if text.is_empty() && given.is_invisible() => given.text,
                _ if text.is_empty() => continue,
                _ => text,
            };
            let origin = match given {
                Some(given) if given.text == text => origins.of(&given),
                Some(given) => Origin { context: origins.of(&given).context, ..Origin::default() },
                None if piece.hygiene == Hygiene::MixedSite => Origin {
                    context: site.mixed_context,
                    edition: Some(site.edition),
                    ..Origin::default()
                },
                None => Origin {
                    context: site.context,
                    edition: Some(site.edition),
                    ..Origin::default()
                },
            };
            let mut token = origins.token(class, &text, Origin { call: site.path, ..origin });
            token.is_joint = is_joint && length == 1;
            tokens.push(token);
        }
        macros::paired(tokens.into_iter())
    }
}

fn touch(origins: &Origins, left: &Token, right: &Token) -> bool {
    let written = origins.verbatim(left).zip(origins.verbatim(right));
    let is_unspaced = |(left, right): (Span, Span)| {
        (left.file, left.end) == (right.file, right.start)
            && origins.sources[right.file].gap(right.start).is_empty()
    };
    left.is_joint && right.class == TokenClass::Punct || written.is_some_and(is_unspaced)
}

/// The characters of the punctuation at the start, if there are several that touch.
fn operator(pieces: &[Piece]) -> Option<String> {
    let joint = pieces
        .iter()
        .take(2)
        .take_while(|piece| piece.kind == PieceKind::Punct { is_joint: true })
        .count();
    let run =
        pieces.iter().take(joint + 1).filter(|piece| matches!(piece.kind, PieceKind::Punct { .. }));
    Some(run.map(|piece| piece.text.as_str()).collect()).filter(|text: &String| text.len() > 1)
}

/// The token that the pieces start with, and how many of them make it.
fn first_token(pieces: &[Piece]) -> (TokenClass, Symbol, usize) {
    let first = pieces[0];
    match (first.kind, pieces.get(1)) {
        (PieceKind::Word, _) => (TokenClass::Word, Symbol::identifier(&first.text), 1),
        (PieceKind::Literal, _) => (TokenClass::Literal, first.text, 1),
        (PieceKind::Open, _) => (TokenClass::Open, first.text, 1),
        (PieceKind::Close, _) => (TokenClass::Close, first.text, 1),
        (PieceKind::Punct { .. }, Some(name))
            if first.text == "'" && name.kind == PieceKind::Word =>
        {
            (TokenClass::Lifetime, Symbol::identifier(&format!("'{}", name.text)), 2)
        }
        (PieceKind::Punct { .. }, _) => {
            let run = operator(pieces).unwrap_or_default();
            match ["..=", "...", "..", "::", "->", "=>"].into_iter().find(|it| run.starts_with(it))
            {
                Some(whole) => (TokenClass::Punct, Symbol::new(whole), whole.len()),
                None => (TokenClass::Punct, first.text, 1),
            }
        }
    }
}

/// A macro that works on strings returns the author's code as its own. This gives the blocks and
/// the function's name that come back unchanged their places again.
pub fn recognise(origins: &mut Origins, input: &[Token], output: &mut [Token]) {
    let mut index = 0;
    while index < input.len() {
        let part = match input.at(index) {
            "fn" => &input[index..input.len().min(index + 2)],
            "{" => &input[index..input.after(index)],
            _ => &[],
        };
        index = input.after(index);
        let is_copy = |window: &[Token]| {
            let is_same = |(made, given): (&Token, &Token)| {
                made.text == given.text && origins.of(made).written.is_none()
            };
            window.iter().zip(part).all(is_same)
        };
        let Some(start) =
            (!part.is_empty()).then(|| output.windows(part.len()).position(is_copy)).flatten()
        else {
            continue;
        };
        for (made, given) in output[start..].iter_mut().zip(part) {
            let Origin { written, comment, .. } = origins.of(given);
            *made = origins.tag(*made, Origin { written, comment, ..origins.of(made) });
        }
    }
}

/// Respells the tokens that a macro made, which have the edition of `krate`.
pub fn respelled(origins: &mut Origins, tokens: Vec<Token>, krate: &Crate) -> Vec<Token> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for token in &tokens {
        starts.push(text.len());
        text += match token.class {
            TokenClass::Open if token.is_invisible() => "(",
            TokenClass::Close if token.is_invisible() => ")",
            TokenClass::Word => token.text.trim_start_matches('$'),
            _ => &token.text,
        };
        text.extend((!token.is_joint).then_some(' '));
    }
    let Ok(lexed) = Lexed::new(text) else { return tokens };
    let token_at =
        |starts: &[usize], byte| starts.partition_point(|&start| start <= byte).saturating_sub(1);
    let mut edits = respellings(&lexed, krate, origins.sources.editions());
    edits
        .retain(|(bytes, _)| origins.of(&tokens[token_at(&starts, bytes.start)]).written.is_none());
    if edits.is_empty() {
        return tokens;
    }
    let (mut text, mut moved) = (lexed.text.clone(), starts.clone());
    for (bytes, new) in edits.into_iter().rev() {
        for start in &mut moved[token_at(&starts, bytes.start) + 1..] {
            *start = *start + new.len() - bytes.len();
        }
        text.replace_range(bytes, new);
    }
    let Ok(lexed) = Lexed::new(text) else { return tokens };
    let retagged =
        (0..lexed.len()).map(|index| match tokens[token_at(&moved, lexed.bytes(index).start)] {
            old if old.is_invisible() || old.text == "$crate" => old,
            old => origins.tag(lexed[index], origins.of(&old)),
        });
    macros::paired(retagged)
}
