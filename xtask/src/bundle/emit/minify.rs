//! Decides how much white space can go without changing what the program does.

use proc_macro2::{TokenStream, TokenTree};

use crate::bundle::cargo::SOLUTION;
use crate::bundle::mark::Marks;
use crate::bundle::source::Spot;
use crate::bundle::tree::{Kind, NodeId, Tree};

/// How the libraries are laid out. The solution comes first, and so never moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Whitespace {
    AsWritten,
    /// Every token stays on its line.
    Unindented,
    Minimal,
}

/// The tightest layout that is safe, and a warning if that is no tighter than usual.
///
/// In a macro's rules, `line!()` is the line of the call in the bundle. On one line, these two
/// calls would share a key:
///
/// ```text
/// macro_rules! once { ($e:expr) => { *cache.entry(line!()).or_insert($e) } }
/// let a = once!(1);
/// let b = once!(20);
/// ```
pub fn tightest(tree: &Tree, marks: &Marks) -> (Whitespace, Option<String>) {
    let expands_to = |id: NodeId, builtin: &str| {
        let mut callers = marks.callers.get(&id).into_iter().flatten();
        matches!(&tree[id].kind, Kind::Macro(rules) if calls(rules.body.clone(), builtin))
            && callers.any(|&krate| krate != SOLUTION)
    };
    let reads_column = |&id: &NodeId| match &tree[id].kind {
        Kind::Macro(_) if expands_to(id, "column") => tree.sources.spot(tree[id].span),
        // These hold items that may have been cut.
        Kind::Module(_) | Kind::Impl | Kind::Trait => None,
        _ => caller_location(tree[id].spot.as_ref()?),
    };
    if let Some(spot) = marks.order.iter().find_map(reads_column) {
        let warning = format!(
            "{}: this reads a position in the source, which minifying would change, so the bundle \
             is not minified",
            spot.place()
        );
        return (Whitespace::AsWritten, Some(warning));
    }
    let reads_line = marks.order.iter().any(|&id| expands_to(id, "line"));
    (if reads_line { Whitespace::Unindented } else { Whitespace::Minimal }, None)
}

fn calls(tokens: TokenStream, name: &str) -> bool {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 1)) {
        (TokenTree::Group(group), _) => calls(group.stream(), name),
        (TokenTree::Ident(word), Some(TokenTree::Punct(next))) => {
            word == name && next.as_char() == '!'
        }
        _ => false,
    })
}

/// Finds `Location::caller`, under any name of the type.
fn caller_location(Spot { source, tokens }: &Spot) -> Option<Spot> {
    let index = tokens.clone().find(|&index| source.reads(index, &["::", "caller"]))?;
    Some(Spot::token(source, index))
}
