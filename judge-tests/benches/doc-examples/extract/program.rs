//! Makes a whole program of a code block.

use proc_macro2::TokenTree;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, ItemExternCrate};

use super::Library;

#[derive(Default)]
struct Outline {
    /// The offset at which the leading `#![…]` attributes end.
    attributes_end: usize,
    /// The offset at which the `extern crate` items after those end.
    crates_end: usize,
    crates: Vec<String>,
    has_main: bool,
}

pub fn from_block(code: &str, library: &Library) -> String {
    // Code that does not parse is wrapped as it is, and the compiler says what is wrong.
    let outline = outline.parse_str(code).unwrap_or_default();
    let attributes = &code[..outline.attributes_end];
    let crates = &code[outline.attributes_end..outline.crates_end];
    let body = code[outline.crates_end..].trim();

    let name = &library.name;
    let needs_crate =
        library.edition == "2015" && code.contains(name) && !outline.crates.contains(name);
    let own_crate = if needs_crate { format!("extern crate {name};") } else { String::new() };

    let main = if outline.has_main {
        body.to_owned()
    } else if body.ends_with("(())") {
        // A block that uses `?` ends with `Ok::<(), E>(())`.
        let signature = "fn example() -> std::result::Result<(), impl std::fmt::Debug>";
        format!("fn main() {{\n{signature} {{\n{body}\n}}\nexample().unwrap()\n}}")
    } else {
        format!("fn main() {{\n{body}\n}}")
    };
    let parts = [attributes, &own_crate, crates, &main].map(str::trim);
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n")).collect()
}

fn outline(input: ParseStream) -> syn::Result<Outline> {
    let mut outline = Outline::default();
    if let Some(last) = Attribute::parse_inner(input)?.last() {
        outline.attributes_end = last.bracket_token.span.close().byte_range().end;
        outline.crates_end = outline.attributes_end;
    }
    while input.fork().parse::<ItemExternCrate>().is_ok() {
        let item: ItemExternCrate = input.parse()?;
        outline.crates_end = item.semi_token.span.byte_range().end;
        outline.crates.push(item.ident.to_string());
    }
    let rest: Vec<TokenTree> = input.parse::<proc_macro2::TokenStream>()?.into_iter().collect();
    outline.has_main = rest.windows(2).any(|pair| {
        matches!(pair, [TokenTree::Ident(keyword), TokenTree::Ident(name)] if keyword == "fn" && name == "main")
    });
    Ok(outline)
}
