//! Remembers where each token of an expansion came from, and which variables it can see.

use crate::base::settings::Edition;
use crate::bundle::def_map::DefId;
use crate::bundle::macros;
use crate::bundle::source::Sources;
use crate::syntax::{FileId, Lexed, Span, Symbol, Token, TokenClass, comments, is_doc_comment};

/// A token whose span is in this file has its origin in the table, at its index.
const TABLE: FileId = FileId::new(u32::MAX as usize);

/// A syntax context. Variables and labels of one name are the same only within one context.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SyntaxContext(usize);

impl SyntaxContext {
    /// The context of the file's own text.
    pub const ROOT: Self = SyntaxContext(0);
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Origin {
    /// `None` if a procedural macro made it.
    pub written: Option<Span>,
    pub context: SyntaxContext,
    /// The path of the procedural macro that made it or passed it through.
    pub call: Option<Span>,
    /// The doc comment that this `#` and the brackets after it stand for.
    pub comment: Option<Symbol>,
    /// The edition of the procedural macro that made it with a span of its own.
    pub edition: Option<Edition>,
}

pub struct Origins<'s> {
    pub sources: &'s Sources<'s>,
    table: Vec<Origin>,
    /// For each context, the `macro_rules!` whose call made it.
    contexts: Vec<Option<DefId>>,
}

impl<'s> Origins<'s> {
    pub fn new(sources: &'s Sources<'s>) -> Self {
        Origins { sources, table: Vec::new(), contexts: vec![None] }
    }

    pub fn of(&self, token: &Token) -> Origin {
        self.at(token.span())
    }

    /// The origin of the token that has this span.
    pub fn at(&self, span: Span) -> Origin {
        match span {
            Span { file: TABLE, start, .. } => self.table[start],
            span => Origin { written: Some(span), ..Origin::default() },
        }
    }

    /// The same token with this origin, and with a span that no other token has.
    pub fn tag(&mut self, token: Token, origin: Origin) -> Token {
        self.table.push(origin);
        token.with_span(Span::token(TABLE, self.table.len() - 1))
    }

    pub fn is_tagged(token: &Token) -> bool {
        token.span().file == TABLE
    }

    pub fn token(&mut self, class: TokenClass, text: &str, origin: Origin) -> Token {
        self.tag(Token::new(class, Symbol::new(text), Span::token(TABLE, 0)), origin)
    }

    /// The tokens of a text of ladle's own.
    pub fn generated(&mut self, text: &str) -> Vec<Token> {
        let tokens = Lexed::new(text.to_owned()).map(|lexed| lexed.tokens).unwrap_or_default();
        tokens.iter().map(|&token| self.tag(token, Origin::default())).collect()
    }

    pub fn new_context(&mut self, rules: Option<DefId>) -> SyntaxContext {
        self.contexts.push(rules);
        SyntaxContext(self.contexts.len() - 1)
    }

    pub fn rules_of(&self, context: SyntaxContext) -> Option<DefId> {
        self.contexts[context.0]
    }

    /// Each `macro_rules!` of which a call has been written out.
    pub fn expanded_rules(&self) -> impl Iterator<Item = DefId> {
        self.contexts.iter().flatten().copied()
    }

    /// Where the token is written, if it still reads as it does there.
    pub fn verbatim(&self, token: &Token) -> Option<Span> {
        let span = self.of(token).written?;
        (self.sources[span.file].get(span.start)?.text == token.text).then_some(span)
    }

    /// The same tokens, all tagged, with each doc comment as the `#[doc = "…"]` that a macro sees.
    pub fn with_docs(&mut self, tokens: &[Token]) -> Vec<Token> {
        macros::paired(self.run_with_docs(tokens).into_iter())
    }

    /// As [`Origins::with_docs`], for tokens whose brackets need not match. They are not paired
    /// anew.
    pub fn run_with_docs(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut input = Vec::with_capacity(tokens.len());
        for token in tokens {
            let origin = self.of(token);
            if let Some(span) = origin.written.filter(|_| token.docs > 0) {
                let file = &self.sources[span.file];
                let gap = &file.text[file.gap(span.start)];
                for comment in outer_docs(gap).into_iter().take(token.docs.into()) {
                    input.extend(self.doc_attribute(&gap[comment]));
                }
            }
            input.push(self.tag(*token, origin));
        }
        input
    }

    fn doc_attribute(&mut self, comment: &str) -> Vec<Token> {
        let comment = comment.trim_end_matches('\r');
        let text = match comment.strip_prefix("///") {
            Some(line) => line.to_owned(),
            None => comment[3..comment.len() - 2].replace("\r\n", "\n"),
        };
        let mut tokens = self.generated(&format!("#[doc = {text:?}]"));
        if let Some(hash) = tokens.first_mut() {
            *hash = self
                .tag(*hash, Origin { comment: Some(Symbol::new(comment)), ..Origin::default() });
        }
        tokens
    }
}

/// The comments in a gap that document what follows it.
pub fn outer_docs(gap: &str) -> Vec<std::ops::Range<usize>> {
    let mut all = comments(gap);
    all.retain(|range| {
        is_doc_comment(&gap[range.clone()]) && !gap[range.start + 2..].starts_with('!')
    });
    all
}
