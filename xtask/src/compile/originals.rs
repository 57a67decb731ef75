//! Leads from what the compiler says of a bundle to the files that the user wrote.

use std::path::Path;

use cargo_metadata::diagnostic::DiagnosticSpan;

use super::diagnostics::{FILE, relocate};
use super::emulation::group_start;
use super::hints::Originals;
use crate::bundle::{Bundle, Place};
use crate::syntax::{Lexed, Tokens};

impl Originals for Bundle {
    fn place(&self, span: &DiagnosticSpan) -> Option<Place<'_>> {
        if span.file_name != FILE {
            return None;
        }
        let (line, column) = (span.line_start, span.column_start);
        // The bundler may have written what follows the place, such as a `crate::` or a line feed.
        let after_previous = || {
            let previous = self.locate(line, column - 1)?;
            Some(Place { column: previous.column + 1, ..previous })
        };
        // An import goes before the module's first `use`, and that too may be the bundler's.
        let is_import =
            span.suggested_replacement.as_ref().is_some_and(|it| it.starts_with("use "));
        self.locate(line, column).or_else(|| match is_import {
            true => start_of_module(self, span.byte_start as usize),
            false => after_previous(),
        })
    }

    fn is_elsewhere(&self, span: &DiagnosticSpan) -> bool {
        span.file_name != FILE
    }

    fn own_words(&self, text: &str, file: &Path) -> String {
        let text = text.replace("a crate passed with `--extern`", "a crate that the site provides");
        let text = text.replace("on the nightly release channel", "on the site's stable Rust");
        relocate(&self.with_own_paths(&text, file), self)
    }
}

/// Where the first item is of the module that has an item at `offset`.
fn start_of_module(bundle: &Bundle, offset: usize) -> Option<Place<'_>> {
    let code = Lexed::new(bundle.text.clone()).ok()?;
    let item = (0..code.tokens.len()).find(|&index| code.bytes(index).start >= offset)?;
    let mut first = group_start(&code, item);
    while code.reads(first, &["#", "!", "["]) {
        first = code.after(first + 2);
    }
    bundle.origin(code.bytes(first).start)
}
