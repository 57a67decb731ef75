//! Reads the tree of a `use`.

use std::ops::Range;

use super::{Path, Symbol, Token, TokenClass, Tokens};

/// A branch of a `use`. Indices are into the tokens that were read.
pub struct UseTree {
    pub tokens: Range<usize>,
    pub kind: UseKind,
}

pub enum UseKind {
    /// `a::{b, c}`
    Group(Vec<UseTree>),
    /// `a::*`
    Glob(Path),
    /// `a::b`, `a::b as c` or `a::{self}`. The last imports only a type or a module.
    Name { path: Path, name: Symbol, is_self: bool },
}

/// The tree that follows the `use` at `keyword`, up to the `;` that ends `tokens`.
pub fn read(tokens: &[Token], keyword: usize) -> Option<UseTree> {
    let root = Path { is_global: false, segments: Vec::new(), span: tokens[keyword].span() };
    branch(tokens, keyword + 1..tokens.len() - 1, root)
}

fn branch(tokens: &[Token], range: Range<usize>, mut path: Path) -> Option<UseTree> {
    let mut visible = range.clone().filter(|&index| !tokens[index].is_invisible());
    let mut rename = None;
    while let Some(index) = visible.next() {
        match tokens.at(index) {
            "::" => path.is_global |= path.segments.is_empty(),
            "*" => return Some(UseTree { tokens: range, kind: UseKind::Glob(path) }),
            "{" => {
                let parts = tokens.arguments(index).into_iter();
                let branches = parts.map(|part| branch(tokens, part, path.clone()));
                return Some(UseTree {
                    tokens: range,
                    kind: UseKind::Group(branches.collect::<Option<_>>()?),
                });
            }
            "as" => rename = Some(tokens[visible.next()?].text.unraw()),
            _ if tokens.is(index, TokenClass::Word) => {
                if path.segments.is_empty() {
                    path.span = tokens[index].span();
                }
                path.segments.push(tokens[index].text.unraw());
            }
            _ => return None,
        }
    }
    let is_self = path.segments.len() > 1 && path.last() == "self";
    if is_self {
        path.segments.pop();
    }
    let name = rename.or(path.segments.last().copied()).filter(|_| !range.is_empty())?;
    Some(UseTree { tokens: range, kind: UseKind::Name { path, name, is_self } })
}
