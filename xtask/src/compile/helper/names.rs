//! Finds the words in a program that could be the names of crates.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use proc_macro2::{TokenStream, TokenTree};

use crate::bundle::parse_with;

#[derive(Default)]
pub struct Names {
    /// Every word that could start a path.
    pub words: BTreeSet<String>,
    /// The files that were read.
    pub files: BTreeSet<PathBuf>,
}

impl Names {
    /// Reads `root`, and the files of its `mod`, `#[path]` and `include!`. One that cannot be read
    /// is left for the compiler or the bundler to report.
    pub fn in_program(root: &Path) -> Self {
        let mut names = Names::default();
        let mut waiting = vec![root.to_owned()];
        while let Some(file) = waiting.pop() {
            let Ok(file) = dunce::canonicalize(file) else { continue };
            if !file.is_file() || !names.files.insert(file.clone()) {
                continue;
            }
            let _ = parse_with(&file, |text| {
                let tokens = text.parse().map_err(|error| anyhow!("{error}"))?;
                let mut scan = Scan { words: &mut names.words, files: &mut waiting };
                // `mod b;` in `a.rs` is `a/b.rs`, unless `a.rs` is a root or has a `#[path]`.
                scan.tokens(tokens, &[file.with_file_name(""), file.with_extension("")], false);
                Ok(())
            });
        }
        names
    }
}

struct Scan<'s> {
    words: &'s mut BTreeSet<String>,
    files: &'s mut Vec<PathBuf>,
}

impl Scan<'_> {
    /// `folders` are where a module's file may be. With `is_use_list`, the tokens are those inside
    /// the braces of `use {a, b};`.
    fn tokens(&mut self, tokens: TokenStream, folders: &[PathBuf], is_use_list: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let texts: Vec<String> = tokens.iter().map(text_of).collect();
        let text = |index: usize| texts.get(index).map_or("", String::as_str);
        for (index, token) in tokens.iter().enumerate() {
            let before = |count: usize| text(index.wrapping_sub(count));
            let word = text(index);
            match token {
                TokenTree::Ident(_) if before(1) == "mod" && text(index + 1) == ";" => {
                    for module in folders.iter().map(|folder| folder.join(word)) {
                        self.files.extend([module.with_extension("rs"), module.join("mod.rs")]);
                    }
                }
                TokenTree::Ident(_) => {
                    let is_imported = is_use_list || matches!(before(1), "use" | "crate");
                    let starts_path = text(index + 1) == ":" && text(index + 2) == ":";
                    // The `num` of `std::num::Wrapping` is no crate.
                    let is_inner = (before(3), before(2), before(1)) == ("std", ":", ":");
                    if (is_imported || starts_path) && !is_inner {
                        self.words.insert(word.to_owned());
                    }
                }
                TokenTree::Group(group) if before(2) == "mod" => {
                    let inner = folders.iter().map(|folder| folder.join(before(1)));
                    let inner: Vec<PathBuf> = inner.chain(folders.first().cloned()).collect();
                    self.tokens(group.stream(), &inner, false);
                }
                TokenTree::Group(group) => self.tokens(group.stream(), folders, before(1) == "use"),
                TokenTree::Literal(literal) if word.trim_end_matches('#').ends_with(".rs\"") => {
                    if let syn::Lit::Str(path) = syn::Lit::new(literal.clone()) {
                        self.files.extend(folders.iter().map(|folder| folder.join(path.value())));
                    }
                }
                TokenTree::Literal(_) | TokenTree::Punct(_) => {}
            }
        }
    }
}

fn text_of(token: &TokenTree) -> String {
    match token {
        TokenTree::Group(_) => String::new(),
        TokenTree::Ident(name) => name.to_string().trim_start_matches("r#").to_owned(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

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
        let words = Names::in_program(&folder.path().join("gen.rs")).words;
        for name in ["one", "two", "three", "four", "five", "six"] {
            assert!(words.contains(name), "{name} is not in {words:?}");
        }
        assert!(!words.contains("rand") && !words.contains("num"), "{words:?}");
    }
}
