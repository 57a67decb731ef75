//! The buffers under reading and printing. Nearly every bundle holds this file: keep it small.

use std::{fs::File, io::*, path::Path};

/// An input and an output, both buffered.
///
/// Output is flushed before every wait for input and on drop, so an interactive problem needs no
/// flush of its own. Only `std::process::exit` skips that. Memory is about 256 KiB plus the longest
/// token or line asked for, and each method takes time linear in the text that it handles.
pub struct Io {
    source: BufReader<Box<dyn Read>>,
    pub(super) sink: BufWriter<Box<dyn Write>>,
    /// Input from one byte before `at` onwards. That byte tells whether a line has just ended.
    pub(super) buffer: Vec<u8>,
    pub(super) at: usize,
}

impl Io {
    /// Reads stdin and prints to stdout. Make only one: each reads ahead.
    pub fn stdio() -> Io {
        Io::new(stdin(), stdout())
    }

    /// Reads `source` and prints to `sink`.
    pub fn new(source: impl Read + 'static, sink: impl Write + 'static) -> Io {
        Io {
            source: BufReader::with_capacity(1 << 16, Box::new(source)),
            sink: BufWriter::with_capacity(1 << 16, Box::new(sink)),
            buffer: vec![b'\n'],
            at: 1,
        }
    }

    /// Reads `text` and prints to stdout.
    pub fn from_text(text: &str) -> Io {
        Io::new(Cursor::new(text.to_owned()), stdout())
    }

    /// Reads a file and prints to stdout, as a checker does. Panics if it cannot be opened.
    #[track_caller]
    pub fn from_file(input: impl AsRef<Path>) -> Io {
        Io::new(opened(File::open(&input), input.as_ref()), stdout())
    }

    /// For a problem that names its files. Panics if either cannot be opened.
    #[track_caller]
    pub fn files(input: impl AsRef<Path>, output: impl AsRef<Path>) -> Io {
        let source = opened(File::open(&input), input.as_ref());
        Io::new(source, opened(File::create(&output), output.as_ref()))
    }

    /// Sends what has been printed so far.
    pub fn flush(&mut self) {
        self.sink.flush().unwrap();
    }

    /// Waits for more input, and says whether any came.
    #[cold]
    pub(super) fn refill(&mut self) -> bool {
        self.flush();
        self.buffer.drain(..self.at - 1);
        self.at = 1;
        let len = self.source.fill_buf().unwrap().len();
        self.buffer.extend(self.source.buffer());
        self.source.consume(len);
        len > 0
    }

    /// Consumes bytes while they are `wanted`, and waits for just one byte past them.
    pub(super) fn span(&mut self, wanted: fn(u8) -> bool) -> &[u8] {
        let mut len = 0;
        while (self.at + len < self.buffer.len() || self.refill())
            && wanted(self.buffer[self.at + len])
        {
            len += 1;
        }
        self.at += len;
        &self.buffer[self.at - len..self.at]
    }

    /// The next run of non-blank bytes; empty at the end of input.
    pub(super) fn token(&mut self) -> &[u8] {
        self.span(|byte| byte <= b' ');
        self.span(|byte| byte > b' ')
    }
}

#[track_caller]
fn opened(file: Result<File>, path: &Path) -> File {
    match file {
        Ok(file) => file,
        Err(error) => panic!("cannot open {}: {error}", path.display()),
    }
}
