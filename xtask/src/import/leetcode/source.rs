//! Sets the site's starter code into the workspace's starter file, so that it compiles at once.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use crate::files;
use crate::leetcode::{Signature, declaration, parse_source};
use crate::settings::Settings;

/// What errors call the site's code.
pub const STARTER: &str = "the starter code";

type Edit = (Range<usize>, String);

/// Makes `main.rs`: `starter`, with `code` in place of its `Solution`, and a `main` that runs it.
pub fn source(starter: &str, code: &str) -> Result<String> {
    let code = completed(code)?;
    let signature = Signature::read(&code, Path::new(STARTER), &Settings::default()).ok();
    let file = syn::parse_file(starter).context("the LeetCode starter file is not valid Rust")?;
    let has_algo = starter.contains("algo::");
    let runner = signature.as_ref().and_then(|signature| signature.main_statement(has_algo));
    let main =
        runner.map_or("fn main() {}".to_owned(), |run| format!("fn main() {{\n    {run}\n}}"));
    let unread = || Vec::from_iter(has_impl_of(&code, "Solution").then_some("Solution"));
    let supplied = signature.as_ref().map_or_else(unread, Signature::supplied);
    let class = declarations(supplied, &file, has_algo) + code.trim();

    let (mut class, mut main) = (Some(class), Some(main));
    let mut edits = Vec::new();
    for item in &file.items {
        let range = item.span().byte_range();
        match item {
            Item::Struct(own) if own.ident == "Solution" => {
                let blank = starter[range.end..].len() - starter[range.end..].trim_start().len();
                edits.push((range.start..range.end + blank, String::new()));
            }
            Item::Impl(block) if is_of(block, "Solution") => {
                edits.push((range, class.take().unwrap_or_default()));
            }
            Item::Fn(own) if own.sig.ident == "main" => {
                edits.push((range, main.take().unwrap_or_default()));
            }
            _ => {}
        }
    }
    let unplaced = class.into_iter().chain(main).map(|text| format!("\n{text}\n"));
    Ok(edited(starter, edits) + &unplaced.collect::<String>())
}

/// What the site would supply, where the starter file does not import it already.
fn declarations(mut names: Vec<&str>, starter: &syn::File, has_algo: bool) -> String {
    let is_imported = |name: &str| {
        let imports = starter.items.iter().filter(|item| matches!(item, Item::Use(_)));
        imports.filter_map(|item| item.span().source_text()).any(|text| text.contains(name))
    };
    names.sort_by_key(|&name| name == "Solution");
    let declared = names.into_iter().map(|name| match name {
        "Solution" => "struct Solution;\n\n".to_owned(),
        _ if is_imported(name) => String::new(),
        _ if has_algo => format!("use algo::leetcode::{name};\n\n"),
        _ => declaration(name).map(|text| format!("{text}\n")).unwrap_or_default(),
    });
    declared.collect()
}

/// The site's code with `todo!()` in each empty body, and with plain comments for its doc
/// comments, the last of which documents nothing.
fn completed(code: &str) -> Result<String> {
    let code = code.replace("/**", "/*");
    let file = parse_source(&code).context("the starter code is not valid Rust")?;
    Ok(with_todos(&code, &file, |_, function| function.block.stmts.is_empty()))
}

/// The solution at `path` with `todo!()` in the methods of its class: a brute force to fill in.
/// A plain copy would agree with the solution on every input.
pub fn unsolved(path: &Path, settings: &Settings) -> Result<String> {
    let code = files::read_text(path)?;
    let signature = Signature::read(&code, path, settings)?;
    let is_called =
        |block: &syn::ItemImpl, _: &_| block.trait_.is_none() && is_of(block, signature.class());
    Ok(with_todos(&code, &parse_source(&code)?, is_called))
}

/// `code`, which parses as `file`, with `todo!()` for the body of each method that is `chosen`.
fn with_todos(
    code: &str,
    file: &syn::File,
    chosen: impl Fn(&syn::ItemImpl, &syn::ImplItemFn) -> bool,
) -> String {
    let mut edits = Vec::new();
    for item in &file.items {
        let Item::Impl(block) = item else { continue };
        for item in &block.items {
            if let ImplItem::Fn(function) = item
                && chosen(block, function)
            {
                let body = "{\n        todo!()\n    }".to_owned();
                edits.push((function.block.span().byte_range(), body));
            }
        }
    }
    edited(code, edits)
}

fn has_impl_of(code: &str, class: &str) -> bool {
    let is_its_impl = |item: &Item| matches!(item, Item::Impl(block) if is_of(block, class));
    parse_source(code).is_ok_and(|file| file.items.iter().any(is_its_impl))
}

fn is_of(block: &syn::ItemImpl, class: &str) -> bool {
    matches!(&*block.self_ty, syn::Type::Path(owner) if owner.path.is_ident(class))
}

/// Applies `edits`, which are in the order of the text.
fn edited(text: &str, edits: Vec<Edit>) -> String {
    let mut text = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}
