//! Tokens in a flat list. Each knows where it was written, wherever a macro has since moved it.

use std::ops::Range;

use super::Symbol;

/// A file, in the order of reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The solution's own file, which is read first.
    pub const ENTRY: Self = FileId(0);

    pub const fn new(index: usize) -> Self {
        FileId(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A run of tokens in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(file: FileId, tokens: Range<usize>) -> Self {
        Span { file, start: tokens.start, end: tokens.end }
    }

    pub fn token(file: FileId, index: usize) -> Self {
        Span::new(file, index..index + 1)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn first_token(self) -> Self {
        Span::token(self.file, self.start)
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenClass {
    /// An identifier, a keyword, or `$crate` in an expansion.
    Word,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->`, `=>`, `..`, `..=` and `...`.
    Punct,
    Open,
    Close,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub class: TokenClass,
    pub text: Symbol,
    /// It makes one operator with the next token, as the first `<` of `<<` does.
    pub is_joint: bool,
    /// How many doc comments stand before it. To a macro they are attributes.
    pub docs: u8,
    /// For a bracket, how far off the other one is. A whole group can thus be copied as it is.
    pub to_partner: i32,
    file: FileId,
    index: u32,
}

impl Token {
    pub fn new(class: TokenClass, text: Symbol, origin: Span) -> Self {
        let (file, index) = (origin.file, origin.start as u32);
        Token { class, text, is_joint: false, docs: 0, to_partner: 0, file, index }
    }

    /// Where it was written.
    #[inline]
    pub fn span(&self) -> Span {
        Span::token(self.file, self.index as usize)
    }

    /// The same token, as though it had been written at `origin`.
    pub fn with_span(self, origin: Span) -> Self {
        Token { file: origin.file, index: origin.start as u32, ..self }
    }

    /// Whether it is one of the brackets that an expansion puts around a fragment, so that
    /// `$x * 2` is `(a + b) * 2`. The opening one reads `$expr`, `$ty` and so on.
    #[inline]
    pub fn is_invisible(&self) -> bool {
        matches!(self.class, TokenClass::Open | TokenClass::Close) && self.text.starts_with('$')
    }
}

/// Reading a list of tokens whose brackets match. An index out of range reads as no token, so that
/// patterns need no bounds checks.
pub trait Tokens {
    fn at(&self, index: usize) -> &'static str;
    /// The text of the token before `index`.
    fn before(&self, index: usize) -> &'static str;
    fn is(&self, index: usize, class: TokenClass) -> bool;
    /// Whether these texts stand at `index` and after.
    fn reads(&self, index: usize, texts: &[&str]) -> bool;
    /// For a bracket, the index of the other one. For any other token, its own index.
    fn partner(&self, index: usize) -> usize;
    /// The index after the token, or after the whole group that it opens.
    fn after(&self, index: usize) -> usize;
    /// The tokens between the bracket at `open` and its partner.
    fn inside(&self, open: usize) -> Range<usize>;
    /// The innermost bracket that is open at `index`.
    fn enclosing(&self, index: usize) -> Option<usize>;
    /// Every bracket that is open at `index`, innermost first.
    fn all_enclosing(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.enclosing(index), |&open| self.enclosing(open))
    }
    /// The index of each token in `range`, less those inside the groups that open there.
    fn tree_starts(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let starts = std::iter::successors(Some(range.start), |&index| Some(self.after(index)));
        starts.take_while(move |&index| index < range.end)
    }
    /// The comma-separated parts inside the bracket at `open`.
    fn arguments(&self, open: usize) -> Vec<Range<usize>>;
    /// If the token names a macro that is being called, the index of the opening bracket.
    fn call_at(&self, index: usize) -> Option<usize>;
    /// Whether the bracket at `open` starts the rules of `macro_rules! name` or `macro_rules!
    /// $name`.
    fn opens_rules(&self, open: usize) -> bool;
    /// Whether the token is a word that can be part of a path: not `if`, `as` or the like.
    fn is_name(&self, index: usize) -> bool;
    /// Whether the `::` at `index` starts a path, as in `::std::mem`, rather than continuing one.
    fn starts_path(&self, index: usize) -> bool;
    /// The same tokens, less any invisible brackets around them all.
    fn unwrapped(&self) -> &[Token];
}

impl Tokens for [Token] {
    #[inline]
    fn at(&self, index: usize) -> &'static str {
        self.get(index).map_or("", |token| token.text.as_str())
    }

    #[inline]
    fn before(&self, index: usize) -> &'static str {
        self.at(index.wrapping_sub(1))
    }

    #[inline]
    fn is(&self, index: usize, class: TokenClass) -> bool {
        self.get(index).is_some_and(|token| token.class == class)
    }

    #[inline]
    fn reads(&self, index: usize, texts: &[&str]) -> bool {
        // Most tokens are one character, and comparing that first spares a call of `memcmp`.
        let is_same = |own: &str, text: &str| {
            own.as_bytes().first() == text.as_bytes().first() && own == text
        };
        (0..texts.len()).all(|offset| is_same(self.at(index.wrapping_add(offset)), texts[offset]))
    }

    #[inline]
    fn partner(&self, index: usize) -> usize {
        self.get(index).map_or(index, |token| index.wrapping_add_signed(token.to_partner as isize))
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        self.partner(index).max(index) + 1
    }

    #[inline]
    fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.partner(open)
    }

    fn enclosing(&self, mut index: usize) -> Option<usize> {
        loop {
            index = index.checked_sub(1)?;
            if self.is(index, TokenClass::Open) {
                return Some(index);
            }
            index = self.partner(index);
        }
    }

    fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut index) = (Vec::new(), open + 1, open + 1);
        while index < self.partner(open) {
            if self.at(index) == "," {
                parts.push(start..index);
                start = index + 1;
            }
            index = self.after(index);
        }
        if start < index {
            parts.push(start..index);
        }
        parts
    }

    #[inline]
    fn call_at(&self, index: usize) -> Option<usize> {
        let open = index.wrapping_add(2);
        let is_called = self.before(open) == "!" && self.is(open, TokenClass::Open);
        (is_called && self.is_name(index)).then_some(open)
    }

    fn opens_rules(&self, open: usize) -> bool {
        self.reads(open.wrapping_sub(3), &["macro_rules", "!"])
            || self.reads(open.wrapping_sub(4), &["macro_rules", "!", "$"])
    }

    fn is_name(&self, index: usize) -> bool {
        self.is(index, TokenClass::Word)
            && (!is_keyword(self.at(index)) || self.before(index) == "$")
    }

    fn starts_path(&self, index: usize) -> bool {
        let previous = index.wrapping_sub(1);
        let continues = match self.at(previous) {
            // `Vec::<T>::new` continues. `impl<T> ::a::B` does not, and has a further segment.
            ">" => self.at(index + 2) != "::" || self.at(index + 3) == "<",
            // `$($segment)::*` in a macro's rules.
            ")" => self.before(self.partner(previous)) == "$",
            _ => self.is_name(previous),
        };
        self.at(index) == "::" && !continues
    }

    fn unwrapped(&self) -> &[Token] {
        let mut tokens = self;
        while tokens.first().is_some_and(Token::is_invisible) && tokens.after(0) == tokens.len() {
            tokens = &tokens[tokens.inside(0)];
        }
        tokens
    }
}

/// The keywords that are not path segments.
pub fn is_keyword(word: &str) -> bool {
    #[rustfmt::skip]
    let found = matches!(word,
        "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
        | "extern" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move"
        | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "type" | "unsafe"
        | "use" | "where" | "while" | "yield" | "become" | "box"
    );
    found
}
