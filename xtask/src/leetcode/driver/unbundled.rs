//! Appends the stand-in to a file that has not been bundled, and so still has its own `main`.

use std::collections::BTreeSet;

use anyhow::Result;
use proc_macro2::Ident;
use syn::{Item, UseTree};

use crate::leetcode::parse::parse_source;
use crate::leetcode::signature::Signature;

/// `source` and the stand-in after it, with every line where it was.
///
/// The file keeps the types that it defines or imports. Its `main` and its `guess` are renamed,
/// since the stand-in has its own.
pub fn with_stand_in(source: &str, signature: &Signature) -> Result<String> {
    let mut bindings = Vec::new();
    for item in parse_source(source)?.items {
        match item {
            Item::Fn(function) => bindings.push((function.sig.ident, "_unused")),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => bindings.push((ident, "_unused")),
            Item::Use(import) => add_imports(import.tree, &mut bindings),
            _ => {}
        }
    }
    let supplied = signature.supplied();
    let mut lines: Vec<String> = source.split_inclusive('\n').map(str::to_owned).collect();
    let mut own_types = BTreeSet::new();
    for (name, suffix) in bindings.iter().rev() {
        let is_supplied_guess = name == "guess" && supplied.contains(&"guess");
        if name == "main" || is_supplied_guess {
            let end = name.span().end();
            let line = &mut lines[end.line - 1];
            let offset = line.chars().take(end.column).map(char::len_utf8).sum();
            line.insert_str(offset, suffix);
        } else if name != "VersionControl" {
            // A file's own `VersionControl` is a trait, so the stand-in still adds its inherent
            // method.
            own_types.insert(name.to_string());
        }
    }
    Ok(lines.concat() + &signature.stand_in_declaring(|name| !own_types.contains(name)))
}

/// Adds each name that `tree` binds, with the text after it that would free the name.
fn add_imports(tree: UseTree, bindings: &mut Vec<(Ident, &str)>) {
    match tree {
        UseTree::Path(path) => add_imports(*path.tree, bindings),
        UseTree::Group(group) => group.items.into_iter().for_each(|it| add_imports(it, bindings)),
        UseTree::Name(name) => bindings.push((name.ident, " as _")),
        UseTree::Rename(rename) => bindings.push((rename.rename, "_unused")),
        UseTree::Glob(_) => {}
    }
}
