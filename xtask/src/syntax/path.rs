//! A path such as `crate::io::Io`, without its generic arguments.

use super::{Span, Symbol, Token, TokenClass, Tokens};

#[derive(Debug, Clone)]
pub struct Path {
    /// It starts with `::`.
    pub is_global: bool,
    /// Each without any `r#`. Only `use ::*` has none.
    pub segments: Vec<Symbol>,
    /// Of the first segment.
    pub span: Span,
}

impl Path {
    pub fn name(name: Symbol, span: Span) -> Self {
        Path { is_global: false, segments: vec![name], span }
    }

    /// The path at `start`, up to any generic arguments, and the index after it. It may be pieced
    /// together from a macro's fragments.
    pub fn read(tokens: &[Token], start: usize) -> Option<(Path, usize)> {
        let skip = |class, mut index: usize| {
            while tokens
                .get(index)
                .is_some_and(|token| token.is_invisible() && token.class == class)
            {
                index += 1;
            }
            index
        };
        let mut index = skip(TokenClass::Open, start);
        let is_global = tokens.at(index) == "::";
        if is_global {
            index = skip(TokenClass::Open, index + 1);
        }
        let span = tokens.get(index).filter(|_| tokens.is_name(index))?.span();
        let mut path = Path { is_global, segments: Vec::new(), span };
        loop {
            path.segments.push(tokens[index].text.unraw());
            let end = skip(TokenClass::Close, index + 1);
            index = skip(TokenClass::Open, end + 1);
            if tokens.at(end) != "::" || !tokens.is_name(index) {
                return Some((path, end));
            }
        }
    }

    /// The name, if that is all there is to the path.
    pub fn bare(&self) -> Option<Symbol> {
        (self.segments.len() == 1 && !self.is_global).then(|| self.last())
    }

    pub fn first(&self) -> Symbol {
        self.segments.first().copied().unwrap_or_default()
    }

    pub fn last(&self) -> Symbol {
        self.segments.last().copied().unwrap_or_default()
    }

    /// Its first `length` segments.
    pub fn prefix(&self, length: usize) -> Self {
        Path { segments: self.segments.iter().take(length).copied().collect(), ..*self }
    }
}
