//! Sets the site's starter code into the workspace's starter file, so that it compiles at once.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use crate::base::settings::Settings;
use crate::base::{files, sort};
use crate::leetcode::{Signature, declaration, is_imported, mentions, parse_source};
use crate::workspace::Problem;

/// What errors call the site's code.
pub const STARTER: &str = "the starter code";

const CHECKER_DOCS: &str = "\
//! Judges the `result` of a call. `expected` is the answer that the case has, if it has one.
//! Return `Ok(())` to accept it, or `Err` with the reason. A panic blames this checker.
";

type TextReplacement = (Range<usize>, String);

/// Makes `main.rs`: `starter`, with `code` in place of its `Solution`, and a `main` that runs it.
pub fn source(starter: &str, code: &str) -> Result<String> {
    let (code, parsed) = completed(code)?;
    let signature = Signature::read(&code, Path::new(STARTER), &Settings::default()).ok();
    let file = parse_starter(starter)?;
    let has_algo = mentions(&file, "algo");
    let runner = signature.as_ref().and_then(|signature| signature.main_statement(has_algo));
    let main =
        runner.map_or("fn main() {}".to_owned(), |run| format!("fn main() {{\n    {run}\n}}"));
    let unread = || Vec::from_iter(has_impl_of(&parsed, "Solution").then_some("Solution"));
    let supplied = signature.as_ref().map_or_else(unread, Signature::supplied);
    let is_at_hand = |name: &str| is_imported(&file, name) || is_imported(&parsed, name);
    let class = tree_imports(&parsed, is_at_hand)
        + &declarations(supplied, is_at_hand, has_algo)
        + code.trim();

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

/// Makes `check.rs` for a problem. It uses `algo` if the `starter` of solutions does.
pub fn checker(starter: &str, problem: &Problem) -> Result<String> {
    let signature = problem.signature()?;
    let code = signature.unfilled_checker();
    let parsed = parse_source(&code)?;
    let has_algo = mentions(&parse_starter(starter)?, "algo");
    let mut nodes = signature.supplied();
    nodes.retain(|name| declaration(name).is_some() && mentions(&parsed, name));
    let head = tree_imports(&parsed, |_| false) + &declarations(nodes, |_| false, has_algo);
    Ok(format!("{CHECKER_DOCS}\n{head}{code}"))
}

fn parse_starter(starter: &str) -> Result<syn::File> {
    syn::parse_file(starter).context("the LeetCode starter file is not valid Rust")
}

/// The imports that a tree's type needs. The site leaves them out of some starter code.
fn tree_imports(code: &syn::File, is_imported: impl Fn(&str) -> bool) -> String {
    let lacking = [("cell", "RefCell"), ("rc", "Rc")]
        .into_iter()
        .filter(|(_, name)| mentions(code, name) && !is_imported(name));
    let lines =
        String::from_iter(lacking.map(|(module, name)| format!("use std::{module}::{name};\n")));
    if lines.is_empty() { lines } else { lines + "\n" }
}

/// What the site would supply, where it is not imported already.
fn declarations(
    mut names: Vec<&str>,
    is_imported: impl Fn(&str) -> bool,
    has_algo: bool,
) -> String {
    sort::by_key(&mut names, |&name| name == "Solution");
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
fn completed(code: &str) -> Result<(String, syn::File)> {
    let code = code.replace("/**", "/*");
    let file = parse_source(&code).context("the starter code is not valid Rust")?;
    Ok((with_todos(&code, &file, |_, function| function.block.stmts.is_empty()), file))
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

fn has_impl_of(file: &syn::File, class: &str) -> bool {
    file.items.iter().any(|item| matches!(item, Item::Impl(block) if is_of(block, class)))
}

fn is_of(block: &syn::ItemImpl, class: &str) -> bool {
    matches!(&*block.self_ty, syn::Type::Path(owner) if owner.path.is_ident(class))
}

/// Applies `edits`, which are in the order of the text.
fn edited(text: &str, edits: Vec<TextReplacement>) -> String {
    let mut text = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}
