//! Input and output other than the standard streams.

use super::Io;
use std::io::{stdout, Cursor, Result};
use std::{fs::File, path::Path};

impl Io {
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
}

#[track_caller]
fn opened(file: Result<File>, path: &Path) -> File {
    match file {
        Ok(file) => file,
        Err(error) => panic!("cannot open {}: {error}", path.display()),
    }
}
