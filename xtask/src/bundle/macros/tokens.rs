//! Token trees as `macro_rules!` counts them: `=>` and `'a` are one token each.

use std::rc::Rc;

use proc_macro2::{Delimiter, Punct, Spacing, Span, TokenStream, TokenTree};

/// Macros can build nesting that no file shows.
const NESTING_LIMIT: usize = 512;

const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
    "|=", "<<", ">>", "<<=", ">>=", "..", "...", "..=", "<-",
];

#[derive(Clone)]
pub enum Tree {
    Atom(Rc<Atom>),
    Group(Rc<Group>),
}

pub struct Atom {
    pub text: String,
    pub parts: Vec<TokenTree>,
}

pub struct Group {
    pub delimiter: Delimiter,
    pub trees: Vec<Tree>,
    /// For an invisible group, the span of the fragment specifier that captured it.
    pub span: Span,
    /// How many tokens it holds, at any depth.
    size: usize,
}

impl Tree {
    pub fn group(delimiter: Delimiter, trees: Vec<Tree>, span: Span) -> Self {
        let size = trees.iter().map(Tree::size).sum::<usize>() + 1;
        Tree::Group(Rc::new(Group { delimiter, trees, span, size }))
    }

    pub fn size(&self) -> usize {
        match self {
            Tree::Atom(_) => 1,
            Tree::Group(group) => group.size,
        }
    }

    /// The text of a token, or nothing for a group.
    pub fn text(&self) -> &str {
        match self {
            Tree::Atom(atom) => &atom.text,
            Tree::Group(_) => "",
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn ident(&self) -> Option<&proc_macro2::Ident> {
        match self {
            Tree::Atom(atom) => match &atom.parts[..] {
                [TokenTree::Ident(ident)] => Some(ident),
                _ => None,
            },
            Tree::Group(_) => None,
        }
    }

    pub fn inside(&self, delimiter: Delimiter) -> Option<&[Tree]> {
        match self {
            Tree::Group(group) if group.delimiter == delimiter => Some(&group.trees),
            _ => None,
        }
    }

    pub fn write(&self, out: &mut Vec<TokenTree>) {
        match self {
            Tree::Atom(atom) => out.extend_from_slice(&atom.parts),
            Tree::Group(group) => {
                out.push(grouped(group.delimiter, stream(&group.trees), group.span))
            }
        }
    }
}

pub fn grouped(delimiter: Delimiter, stream: TokenStream, span: Span) -> TokenTree {
    let mut group = proc_macro2::Group::new(delimiter, stream);
    group.set_span(span);
    group.into()
}

pub fn stream(trees: &[Tree]) -> TokenStream {
    let mut out = Vec::with_capacity(trees.len());
    trees.iter().for_each(|tree| tree.write(&mut out));
    out.into_iter().collect()
}

pub fn trees(stream: TokenStream) -> Option<Vec<Tree>> {
    nested(stream, NESTING_LIMIT)
}

fn nested(stream: TokenStream, room: usize) -> Option<Vec<Tree>> {
    let mut trees = Vec::new();
    let mut input = stream.into_iter().peekable();
    while let Some(token) = input.next() {
        if let TokenTree::Group(group) = token {
            let inner = nested(group.stream(), room.checked_sub(1)?)?;
            trees.push(Tree::group(group.delimiter(), inner, group.span()));
            continue;
        }
        let mut atom = Atom { text: token.to_string(), parts: vec![token] };
        while let Some(TokenTree::Punct(last)) = atom.parts.last_mut() {
            let joins = |next: &TokenTree| match next {
                TokenTree::Punct(next) if last.spacing() == Spacing::Joint => {
                    OPERATORS.contains(&&*format!("{}{}", atom.text, next.as_char()))
                }
                _ => last.as_char() == '\'',
            };
            let Some(next) = input.next_if(joins) else {
                // What follows it in an expansion must not fuse with it.
                let span = last.span();
                *last = Punct::new(last.as_char(), Spacing::Alone);
                last.set_span(span);
                break;
            };
            atom.text += &next.to_string();
            atom.parts.push(next);
        }
        trees.push(Tree::Atom(Rc::new(atom)));
    }
    Some(trees)
}

/// The same trees with each `>>`, `>=` and `>>=` taken apart. Written out, they fuse again.
pub fn with_angles_split(trees: &[Tree]) -> Vec<Tree> {
    let single = |part: &TokenTree| {
        Tree::Atom(Rc::new(Atom { text: part.to_string(), parts: vec![part.clone()] }))
    };
    let split = |tree: &Tree| match tree {
        Tree::Atom(atom) if atom.text.starts_with('>') => atom.parts.iter().map(single).collect(),
        Tree::Atom(_) => vec![tree.clone()],
        Tree::Group(group) => {
            vec![Tree::group(group.delimiter, with_angles_split(&group.trees), group.span)]
        }
    };
    trees.iter().flat_map(split).collect()
}

/// Splits the `sep*` that follows `$(…)` into the separator, the operator and what comes after.
pub fn repetition(trees: &[Tree]) -> Option<(Option<Tree>, char, &[Tree])> {
    let operator =
        |tree: &Tree| ["*", "+", "?"].contains(&tree.text()).then(|| tree.text().chars().next())?;
    match trees {
        [first, rest @ ..] if operator(first).is_some() => Some((None, operator(first)?, rest)),
        [separator, second, rest @ ..] => Some((Some(separator.clone()), operator(second)?, rest)),
        _ => None,
    }
}
