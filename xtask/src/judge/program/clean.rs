//! Makes a case file read as a site's would: UTF-8 with no mark, and every line ended by LF.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::files;
use crate::run::Runner;
use crate::workspace::case_text::rewrite;

pub struct Clean {
    pub path: PathBuf,
    pub newline_added: bool,
}

/// `path` itself where it is clean already, and otherwise a copy in the scratch file `name`.
pub fn cleaned(path: &Path, runner: &Runner, name: &str) -> Result<Clean> {
    let clean = || -> Result<Clean> {
        if is_clean(File::open(path)?)? {
            return Ok(Clean { path: std::path::absolute(path)?, newline_added: false });
        }
        let copy = runner.fresh_file(name)?;
        let newline_added = rewrite(File::open(path)?, BufWriter::new(File::create(&copy)?))?;
        Ok(Clean { path: copy, newline_added })
    };
    clean().with_context(|| format!("cannot read {}", files::shown(path)))
}

/// A copy of the clean text at `path` with CRLF for each LF, in the scratch file `name`.
pub fn crlf_copy(path: &Path, runner: &Runner, name: &str) -> Result<PathBuf> {
    let text = std::fs::read(path)?;
    let lines = Vec::from_iter(text.split(|&byte| byte == b'\n'));
    runner.file_with(name, lines.join(&b"\r\n"[..]))
}

/// Only text that starts in ASCII is sure to need no decoding.
fn is_clean(file: File) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(64 << 10, file);
    if reader.fill_buf()?.first().is_some_and(|byte| !byte.is_ascii()) {
        return Ok(false);
    }
    let mut last = b'\n';
    while let chunk @ &[.., end] = reader.fill_buf()? {
        if memchr::memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        let count = chunk.len();
        last = end;
        reader.consume(count);
    }
    Ok(last == b'\n')
}
