//! The docs in a source file. They are read from its tokens, so those inside macros count too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, LitStr, Meta, MetaList, Token};

/// A line of Markdown, and where it is written.
pub struct Line {
    pub text: String,
    pub file: PathBuf,
    pub number: usize,
    /// It is from a comment, and not from `#[doc = …]`.
    is_comment: bool,
}

/// The lines of each item's docs.
pub fn docs(source: &str, file: &Path, features: &[String]) -> Result<Vec<Vec<Line>>> {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let tokens = source.parse().map_err(|error| anyhow!("{error}"))?;
    let mut reader = Reader { source: &source, file, features, item: Vec::new(), docs: Vec::new() };
    reader.read_tokens(tokens)?;
    Ok(reader.docs)
}

struct Reader<'a> {
    source: &'a str,
    file: &'a Path,
    features: &'a [String],
    /// The lines so far of the item that is being read.
    item: Vec<Line>,
    docs: Vec<Vec<Line>>,
}

impl Reader<'_> {
    /// The lexer gives a doc comment as the tokens of `#[doc = "…"]`.
    fn read_tokens(&mut self, tokens: TokenStream) -> Result<()> {
        let mut tokens = tokens.into_iter().peekable();
        let mut was_inner = false;
        while let Some(token) = tokens.next() {
            if !is_punct(&token, '#') {
                self.end_item();
                if let TokenTree::Group(group) = token {
                    self.read_tokens(group.stream())?;
                }
                continue;
            }
            let is_inner = tokens.next_if(|next| is_punct(next, '!')).is_some();
            if is_inner != was_inner {
                self.end_item();
            }
            was_inner = is_inner;
            // In a macro's rules, `#[doc = $text]` does not parse, and has no text to give.
            if let Some(TokenTree::Group(group)) = tokens.next_if(is_bracketed)
                && let Ok(attribute) = syn::parse2(group.stream())
            {
                self.read_attribute(&attribute)?;
            }
        }
        self.end_item();
        Ok(())
    }

    fn read_attribute(&mut self, attribute: &Meta) -> Result<()> {
        match attribute {
            Meta::NameValue(pair) if pair.path.is_ident("doc") => self.read_text(&pair.value)?,
            Meta::List(list) if list.path.is_ident("cfg_attr") => {
                if let [condition, attributes @ ..] = &arguments(list)[..]
                    && holds(condition, self.features)
                {
                    attributes.iter().try_for_each(|attribute| self.read_attribute(attribute))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_text(&mut self, value: &Expr) -> Result<()> {
        match value {
            Expr::Lit(ExprLit { lit: Lit::Str(literal), .. }) => {
                let written = &self.source[literal.span().byte_range()];
                let text = match written.starts_with("/*") {
                    true => without_stars(&literal.value()),
                    false => literal.value(),
                };
                self.add(&text, self.file, literal.span().start().line, written.starts_with('/'));
            }
            Expr::Macro(call) if call.mac.path.is_ident("include_str") => {
                let path =
                    self.file.with_file_name("").join(call.mac.parse_body::<LitStr>()?.value());
                let text = fs::read_to_string(&path)
                    .with_context(|| format!("cannot include {}", path.display()))?;
                self.add(&text.replace("\r\n", "\n"), &path, 1, false);
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, text: &str, file: &Path, first_line: usize, is_comment: bool) {
        for (text, number) in text.split('\n').zip(first_line..) {
            self.item.push(Line { text: text.into(), file: file.into(), number, is_comment });
        }
    }

    fn end_item(&mut self) {
        if !self.item.is_empty() {
            let mut lines = std::mem::take(&mut self.item);
            unindent(lines.iter_mut().filter(|line| line.is_comment).collect());
            unindent(lines.iter_mut().filter(|line| !line.is_comment).collect());
            self.docs.push(lines);
        }
    }
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn is_bracketed(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket)
}

fn arguments(list: &MetaList) -> Vec<Meta> {
    let parsed = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    parsed.into_iter().flatten().collect()
}

/// Whether a `cfg` condition holds, where only `doc`, `doctest` and the features are set.
fn holds(condition: &Meta, features: &[String]) -> bool {
    match condition {
        Meta::Path(name) => name.is_ident("doc") || name.is_ident("doctest"),
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(value), .. }) => {
                pair.path.is_ident("feature") && features.contains(&value.value())
            }
            _ => false,
        },
        Meta::List(list) => {
            let mut values = arguments(list).into_iter().map(|part| holds(&part, features));
            if list.path.is_ident("all") {
                values.all(|value| value)
            } else if list.path.is_ident("not") {
                !values.all(|value| value)
            } else {
                values.any(|value| value)
            }
        }
    }
}

/// A block comment's text, less the `*` that starts each line after the first, if all have one.
fn without_stars(text: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let mut written = lines[1..].iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    if written.all(|line| line.starts_with('*')) {
        for line in &mut lines[1..] {
            *line = line.trim_start().strip_prefix('*').unwrap_or("");
        }
    }
    lines.join("\n")
}

/// Removes the indentation that all the lines share.
fn unindent(mut lines: Vec<&mut Line>) {
    lines.retain(|line| !line.text.trim().is_empty());
    let indentation = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().map(|line| indentation(&line.text)).min().unwrap_or(0);
    for line in lines {
        line.text.drain(..shared);
    }
}
