//! Makes a case file read as a site's would: UTF-8 with no mark, and every line ended by LF.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::files;
use crate::run::Runner;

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

/// Returns whether the last line feed had to be added.
fn rewrite(source: impl Read, mut copy: impl Write) -> io::Result<bool> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut reader = BufReader::new(decoded);
    let mut last = b'\n';
    while let chunk @ [_, ..] = reader.fill_buf()? {
        // Each CR becomes LF, and swallows an LF that follows it.
        for piece in chunk.split_inclusive(|&byte| byte == b'\r') {
            let rest = piece.strip_prefix(b"\n").filter(|_| last == b'\r').unwrap_or(piece);
            match rest.strip_suffix(b"\r") {
                Some(line) => copy.write_all(line).and_then(|()| copy.write_all(b"\n"))?,
                None => copy.write_all(rest)?,
            }
            last = piece[piece.len() - 1];
        }
        let count = chunk.len();
        reader.consume(count);
    }
    let is_unended = !matches!(last, b'\n' | b'\r');
    if is_unended {
        copy.write_all(b"\n")?;
    }
    copy.flush().map(|()| is_unended)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(bytes: &[u8]) -> Vec<u8> {
        let mut copy = Vec::new();
        rewrite(bytes, &mut copy).unwrap();
        copy
    }

    #[test]
    fn every_way_of_saving_gives_the_same_bytes() {
        // Long enough for a CR and its LF to fall into different reads.
        let clean = "한 12\n\n".repeat(9000) + "x\n";
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let wide = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 5] = [
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            windows.clone().into(),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
        ];
        assert!(saved.iter().all(|bytes| rewritten(bytes) == clean.as_bytes()));
    }

    #[test]
    fn other_bytes_pass_through() {
        assert_eq!(rewritten(b"\x81\xc7\xd1\r\n"), b"\x81\xc7\xd1\n");
        assert_eq!(rewritten("\u{feff}".as_bytes()), b"");
    }
}
