//! The types that a case can hold, and how they are recognised in a solution's source.

use std::collections::HashMap;
use std::fmt;

use syn::{GenericArgument, Item, PathArguments, UseTree};

use super::json::NESTING_LIMIT;

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Integer(Integer),
    Float,
    Char,
    Text,
    Vec(Box<Type>),
    /// `Option<Box<ListNode>>`
    List,
    /// `Option<Rc<RefCell<TreeNode>>>`
    Tree,
    /// `NestedInteger`: an integer, or a list of its own kind.
    Nested,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Integer {
    pub name: &'static str,
    pub min: i128,
    pub max: i128,
}

macro_rules! integer {
    ($type:ident) => {
        Integer { name: stringify!($type), min: $type::MIN as i128, max: $type::MAX as i128 }
    };
}

/// The type of a node's `val`.
pub const NODE_VALUE: Integer = integer!(i32);

pub const ANY_INTEGER: Integer = integer!(i128);

const INTEGERS: [Integer; 11] = [
    integer!(i8),
    integer!(i16),
    integer!(i32),
    integer!(i64),
    integer!(i128),
    integer!(isize),
    integer!(u8),
    integer!(u16),
    integer!(u32),
    integer!(u64),
    integer!(usize),
];

impl Type {
    /// The name of the site's node type that this is built from, if any.
    pub fn node(&self) -> Option<&'static str> {
        match self {
            Type::List => Some("ListNode"),
            Type::Tree => Some("TreeNode"),
            Type::Nested => Some("NestedInteger"),
            Type::Vec(element) => element.node(),
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Type::Unit => "()",
            Type::Bool => "bool",
            Type::Integer(integer) => integer.name,
            Type::Float => "f64",
            Type::Char => "char",
            Type::Text => "String",
            Type::Vec(element) => return write!(f, "Vec<{element}>"),
            Type::List => "Option<Box<ListNode>>",
            Type::Tree => "Option<Rc<RefCell<TreeNode>>>",
            Type::Nested => "NestedInteger",
        })
    }
}

/// How an argument is handed to a method.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
}

/// A written type with its aliases expanded and its paths cut to their last name. References,
/// slices and `()` go by the names `&`, `&mut`, `[]` and `()`.
#[derive(Clone, PartialEq)]
pub struct ExpandedType {
    name: String,
    arguments: Vec<ExpandedType>,
}

impl ExpandedType {
    /// The `T` of `outer<T>`.
    fn inside(&self, outer: &str) -> Option<&ExpandedType> {
        self.arguments.first().filter(|_| self.name == outer)
    }

    fn is_str_reference(&self) -> bool {
        self.inside("&").is_some_and(|target| target.name == "str")
    }

    /// What it holds if it is passed by value, as a `&str` is too.
    fn owned(&self) -> Option<Type> {
        Some(match self.name.as_str() {
            "()" => Type::Unit,
            "bool" => Type::Bool,
            "f32" | "f64" => Type::Float,
            "char" => Type::Char,
            "String" => Type::Text,
            "NestedInteger" => Type::Nested,
            "&" if self.is_str_reference() => Type::Text,
            "Vec" => Type::Vec(Box::new(self.arguments.first()?.data()?)),
            "Option" => return self.arguments.first()?.link(),
            name => Type::Integer(*INTEGERS.iter().find(|integer| integer.name == name)?),
        })
    }

    /// As [`Self::owned`], but never `()`.
    fn data(&self) -> Option<Type> {
        self.owned().filter(|found| *found != Type::Unit)
    }

    /// The list or the tree that an `Option` of this is.
    fn link(&self) -> Option<Type> {
        if let Some(node) = self.inside("Box") {
            return (node.name == "ListNode").then_some(Type::List);
        }
        let node = self.inside("Rc")?.inside("RefCell")?;
        (node.name == "TreeNode").then_some(Type::Tree)
    }

    fn passed(&self) -> Option<(Type, Passing)> {
        let passing = match self.name.as_str() {
            "&" if !self.is_str_reference() => Passing::Shared,
            "&mut" => Passing::Mutable,
            _ => return Some((self.owned()?, Passing::Owned)),
        };
        let target = &self.arguments[0];
        match target.inside("[]") {
            Some(element) => Some((Type::Vec(Box::new(element.data()?)), passing)),
            None => Some((target.data()?, passing)),
        }
    }
}

/// The `type` aliases and the renaming imports at the top of a file.
#[derive(Default)]
pub struct Aliases<'a> {
    types: HashMap<String, &'a syn::ItemType>,
    renames: HashMap<String, String>,
}

impl<'a> Aliases<'a> {
    pub fn of(file: &'a syn::File) -> Self {
        let mut aliases = Self::default();
        for item in &file.items {
            match item {
                Item::Type(alias) => {
                    aliases.types.insert(alias.ident.to_string(), alias);
                }
                Item::Use(import) => aliases.add_renames(&import.tree),
                _ => {}
            }
        }
        aliases
    }

    fn add_renames(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_renames(&path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_renames(item)),
            UseTree::Rename(name) => {
                self.renames.insert(name.rename.to_string(), name.ident.to_string());
            }
            UseTree::Name(_) | UseTree::Glob(_) => {}
        }
    }

    /// What a written type stands for, unless a case cannot hold it.
    pub fn resolve(&self, written: &syn::Type) -> Option<(Type, Passing)> {
        self.expanded(written)?.passed()
    }

    /// A form that is equal for two spellings of one type.
    pub fn expanded(&self, written: &syn::Type) -> Option<ExpandedType> {
        self.expand(written, &HashMap::new(), 0)
    }

    fn expand(
        &self,
        written: &syn::Type,
        generics: &HashMap<String, ExpandedType>,
        depth: usize,
    ) -> Option<ExpandedType> {
        if depth > NESTING_LIMIT {
            return None; // also ends a cycle of aliases
        }
        let inner = |written| self.expand(written, generics, depth + 1);
        let around = |name: &str, written| {
            Some(ExpandedType { name: name.to_owned(), arguments: vec![inner(written)?] })
        };
        let path = match written {
            syn::Type::Reference(to) if to.mutability.is_some() => return around("&mut", &to.elem),
            syn::Type::Reference(to) => return around("&", &to.elem),
            syn::Type::Slice(slice) => return around("[]", &slice.elem),
            syn::Type::Paren(parenthesised) => return inner(&parenthesised.elem),
            syn::Type::Tuple(unit) if unit.elems.is_empty() => {
                return Some(ExpandedType { name: "()".to_owned(), arguments: Vec::new() });
            }
            syn::Type::Path(path) if path.qself.is_none() => &path.path,
            _ => return None,
        };
        let last = path.segments.last()?;
        let name = last.ident.to_string();
        let arguments = type_arguments(&last.arguments).map(inner).collect::<Option<Vec<_>>>()?;
        let first = &path.segments[0].ident;
        if path.segments.len() > 1 && first != "crate" && first != "self" {
            return Some(ExpandedType { name, arguments });
        }
        if let Some(bound) = generics.get(&name) {
            return Some(bound.clone());
        }
        let Some(alias) = self.types.get(&name) else {
            let name = self.renames.get(&name).cloned().unwrap_or(name);
            return Some(ExpandedType { name, arguments });
        };
        let parameters = alias.generics.type_params().map(|generic| generic.ident.to_string());
        self.expand(&alias.ty, &parameters.zip(arguments).collect(), depth + 1)
    }
}

fn type_arguments(arguments: &PathArguments) -> impl Iterator<Item = &syn::Type> {
    let bracketed = match arguments {
        PathArguments::AngleBracketed(bracketed) => Some(&bracketed.args),
        _ => None,
    };
    bracketed.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(written) => Some(written),
        _ => None,
    })
}
