//! Finds the words in a program that could be the names of crates.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::syntax::{Lexed, TokenClass, Tokens};

#[derive(Default)]
pub struct Mentions {
    /// Every word that could start a path.
    pub words: BTreeSet<String>,
    /// The files that were read.
    pub files: BTreeSet<PathBuf>,
}

impl Mentions {
    /// Reads `root`, and the files of its `mod`, `#[path]` and `include!`. One that cannot be read
    /// is left for the compiler or the bundler to report.
    pub fn in_program(root: &Path) -> Self {
        let mut names = Mentions::default();
        let mut waiting = vec![root.to_owned()];
        while let Some(file) = waiting.pop() {
            let Ok(file) = dunce::canonicalize(file) else { continue };
            if !file.is_file() || !names.files.insert(file.clone()) {
                continue;
            }
            let Ok(Ok(code)) = files::read_text(&file).map(Lexed::new) else { continue };
            let mut scan = Scan { code: &code, words: &mut names.words, files: &mut waiting };
            // `mod b;` in `a.rs` is `a/b.rs`, unless `a.rs` is a root or has a `#[path]`.
            scan.module(0..code.len(), &[file.with_file_name(""), file.with_extension("")]);
        }
        names
    }
}

struct Scan<'s> {
    code: &'s Lexed,
    words: &'s mut BTreeSet<String>,
    files: &'s mut Vec<PathBuf>,
}

impl Scan<'_> {
    /// `folders` are where the files of its own modules may be.
    fn module(&mut self, mut tokens: Range<usize>, folders: &[PathBuf]) {
        let code = self.code;
        let name = |index: usize| code.at(index).trim_start_matches("r#");
        while let Some(index) = tokens.next() {
            let below = folders.iter().map(|folder| folder.join(name(index)));
            match (code.before(index), code.at(index), code.at(index + 1)) {
                ("mod", _, ";") => {
                    self.files
                        .extend(below.flat_map(|it| [it.with_extension("rs"), it.join("mod.rs")]));
                }
                ("mod", _, "{") => {
                    let inner = Vec::from_iter(below.chain(folders.first().cloned()));
                    self.module(code.inside(index + 1), &inner);
                    tokens.start = code.after(index + 1);
                }
                ("use", "{", _) => {
                    let words = code.inside(index).filter(|&at| code.is(at, TokenClass::Word));
                    self.words.extend(
                        words.filter(|&at| !is_in_std(code, at)).map(|at| name(at).to_owned()),
                    );
                }
                ("use" | "crate", ..) | (.., "::")
                    if code.is(index, TokenClass::Word) && !is_in_std(code, index) =>
                {
                    self.words.insert(name(index).to_owned());
                }
                (_, literal, _) if literal.trim_end_matches('#').ends_with(".rs\"") => {
                    if let Ok(path) = syn::parse_str::<syn::LitStr>(literal) {
                        self.files.extend(folders.iter().map(|folder| folder.join(path.value())));
                    }
                }
                _ => {}
            }
        }
    }
}

/// The `num` of `std::num::Wrapping` is no crate.
fn is_in_std(code: &Lexed, index: usize) -> bool {
    index >= 2 && code.reads(index - 2, &["std", "::"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crates_are_found_in_every_file_and_not_in_comments_or_variables() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("gen.rs", "mod a; mod b { mod c; } #[path = \"x/y.rs\"] mod d; use {one, two as t};"),
            ("a.rs", "mod inner; extern crate three; // rand::random()"),
            ("a/inner.rs", "fn f(rand: u8) { m!(four::g(rand, std::num::Wrapping(1))) }"),
            ("b/c/mod.rs", "use five; include!(\"../../gen.rs\");"),
            ("x/y.rs", "#[::six::attribute] fn f() {}"),
            ("main.rs", "use rand;"),
        ] {
            files::write_new(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let words = Mentions::in_program(&folder.path().join("gen.rs")).words;
        for name in ["one", "two", "three", "four", "five", "six"] {
            assert!(words.contains(name), "{name} is not in {words:?}");
        }
        assert!(!words.contains("rand") && !words.contains("num"), "{words:?}");
    }
}
