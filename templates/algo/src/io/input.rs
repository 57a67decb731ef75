//! Reading. Loops stand where closures would be shorter, because a closure hides the caller's
//! line from a panic.

use super::Io;
use std::str::FromStr;

/// What [`Io::read`] can read: numbers, `char`, `String`, tuples of up to six, and vectors.
pub trait Readable: Sized {
    /// Reads one value.
    #[track_caller]
    fn read(io: &mut Io) -> Self;

    /// Reads a `Vec<Self>`: a count and that many values, but for `char` a word.
    #[track_caller]
    fn read_vec(io: &mut Io) -> Vec<Self> {
        let mut all = vec![];
        for _ in 0usize..io.read() {
            all.push(io.read());
        }
        all
    }
}

impl<T: Readable> Readable for Vec<T> {
    fn read(io: &mut Io) -> Self {
        T::read_vec(io)
    }
}

impl Readable for char {
    fn read(io: &mut Io) -> Self {
        io.parse()
    }

    fn read_vec(io: &mut Io) -> Vec<Self> {
        io.parse::<String>().chars().collect()
    }
}

macro_rules! readable_words {
    ($($T:ty)*) => {$(
        impl Readable for $T {
            fn read(io: &mut Io) -> Self {
                io.parse()
            }
        }
    )*};
}
readable_words!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 String);

macro_rules! readable_tuple {
    ($($T:ident),+) => {
        impl<$($T: Readable),+> Readable for ($($T),+) {
            fn read(io: &mut Io) -> Self {
                ($($T::read(io)),+)
            }
        }
    };
}
readable_tuple!(A, B);
readable_tuple!(A, B, C);
readable_tuple!(A, B, C, D);
readable_tuple!(A, B, C, D, E);
readable_tuple!(A, B, C, D, E, F);

/// On bad or missing input these panic at the caller's line, naming the token and the type.
impl Io {
    /// Reads a number, a word, a one-character word, or a tuple of them. A `Vec` is a count and
    /// that many values, except that a `Vec<char>` is one word.
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self)
    }

    /// Reads one word as any `FromStr` type.
    #[track_caller]
    pub fn parse<T: FromStr>(&mut self) -> T {
        let (token, name) = (self.token(), std::any::type_name::<T>());
        assert!(!token.is_empty(), "expected {name}, but the input ended");
        match std::str::from_utf8(token).map(str::parse) {
            Ok(Ok(value)) => value,
            _ => panic!("expected {name}, found {:?}", String::from_utf8_lossy(token)),
        }
    }

    /// Like [`parse`](Self::parse), but `None` for a bad or missing word.
    pub fn try_parse<T: FromStr>(&mut self) -> Option<T> {
        let token = std::str::from_utf8(self.token()).ok();
        token.filter(|token| !token.is_empty())?.parse().ok()
    }

    /// Reads `len` values.
    #[track_caller]
    pub fn vec<T: Readable>(&mut self, len: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(len);
        for _ in 0..len {
            values.push(self.read());
        }
        values
    }

    /// Reads `N` values: `let [a, b, c] = io.array::<i64, 3>()`.
    #[track_caller]
    pub fn array<T: Readable, const N: usize>(&mut self) -> [T; N] {
        self.vec(N).try_into().ok().unwrap()
    }

    /// Reads `rows` rows of `columns` blank-separated values.
    #[track_caller]
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        let mut grid = Vec::with_capacity(rows);
        for _ in 0..rows {
            grid.push(self.vec(columns));
        }
        grid
    }

    /// Reads values until only blanks are left.
    #[track_caller]
    pub fn until_end<T: Readable>(&mut self) -> Vec<T> {
        let mut values = Vec::new();
        while !self.only_blanks_left() {
            values.push(self.read());
        }
        values
    }

    /// Reads a 1-based index and returns it 0-based.
    #[track_caller]
    pub fn index(&mut self) -> usize {
        let index: usize = self.parse();
        assert!(index > 0, "expected a 1-based index, found \"0\"");
        index - 1
    }

    /// Reads `len` 1-based indices and returns them 0-based.
    #[track_caller]
    pub fn indices(&mut self, len: usize) -> Vec<usize> {
        let mut indices = Vec::with_capacity(len);
        for _ in 0..len {
            indices.push(self.index());
        }
        indices
    }

    /// Reads `len` pairs of 1-based vertices and returns them 0-based.
    #[track_caller]
    pub fn edges(&mut self, len: usize) -> Vec<(usize, usize)> {
        let ends = self.indices(2 * len);
        ends.chunks(2).map(|edge| (edge[0], edge[1])).collect()
    }

    /// Reads `len` edges written `from to weight`, and returns them with 0-based vertices.
    #[track_caller]
    pub fn weighted_edges<W: Readable>(&mut self, len: usize) -> Vec<(usize, usize, W)> {
        let mut edges = Vec::with_capacity(len);
        for _ in 0..len {
            edges.push((self.index(), self.index(), self.read()));
        }
        edges
    }

    /// Reads the next non-blank character, even from the middle of a word.
    #[track_caller]
    pub fn char(&mut self) -> char {
        self.span(|byte| byte <= b' ');
        let Some(lead) = self.peek(0) else { panic!("expected char, but the input ended") };
        let width = lead.leading_ones().max(1) as usize;
        self.peek(width - 1);
        let end = self.text.len().min(self.at + width);
        let encoded = &self.text[std::mem::replace(&mut self.at, end)..end];
        match std::str::from_utf8(encoded) {
            Ok(text) => text.parse().unwrap(),
            Err(_) => panic!("expected char, found the bytes {encoded:?}"),
        }
    }

    /// Reads a word as characters.
    #[track_caller]
    pub fn chars(&mut self) -> Vec<char> {
        self.read()
    }

    /// Reads a word as bytes.
    #[track_caller]
    pub fn bytes(&mut self) -> Vec<u8> {
        let word = self.token();
        assert!(!word.is_empty(), "expected bytes, but the input ended");
        word.to_vec()
    }

    /// Reads `rows` words as bytes: a maze or a board.
    #[track_caller]
    pub fn byte_grid(&mut self, rows: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::with_capacity(rows);
        for _ in 0..rows {
            grid.push(self.bytes());
        }
        grid
    }

    /// Reads a line without its LF or CRLF. After a word it gives the rest of that line, less the
    /// blanks in front; if the rest is blank, it gives the next line.
    #[track_caller]
    pub fn line(&mut self) -> String {
        self.try_line().expect("expected a line, but the input ended")
    }

    /// Like [`line`](Self::line), but `None` at the end of input.
    pub fn try_line(&mut self) -> Option<String> {
        if !self.is_at_line_start() {
            self.span(|byte| byte <= b' ' && byte != b'\n');
            self.skip_newline();
        }
        self.peek(0)?;
        let line = self.span(|byte| byte != b'\n');
        let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned();
        self.skip_newline();
        Some(line)
    }

    /// Whether nothing is left to read. After a word, blanks are nothing. Where a line starts,
    /// spaces and tabs make one more line, and only line ends are nothing. Consumes nothing, but
    /// waits until it can tell.
    pub fn at_end(&mut self) -> bool {
        if self.is_at_line_start() {
            self.rest_is_all(|byte| byte < b' ' && byte != b'\t')
        } else {
            self.only_blanks_left()
        }
    }

    pub(crate) fn only_blanks_left(&mut self) -> bool {
        self.rest_is_all(|byte| byte <= b' ')
    }

    fn rest_is_all(&mut self, test: fn(u8) -> bool) -> bool {
        (0..).map_while(|ahead| self.peek(ahead)).all(test)
    }

    fn is_at_line_start(&self) -> bool {
        self.text[self.at - 1] == b'\n'
    }

    fn skip_newline(&mut self) {
        if self.peek(0) == Some(b'\n') {
            self.at += 1;
        }
    }

    fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.at + ahead >= self.text.len() && self.fill() {}
        self.text.get(self.at + ahead).copied()
    }
}
