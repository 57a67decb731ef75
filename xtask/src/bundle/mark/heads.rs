//! Finds, through aliases, the type whose members a path may name.

use syn::{Item, Type};

use super::Marker;
use super::headers::{ALIAS_LIMIT, parameters};
use crate::bundle::tree::{Kind, Namespace, NodeId, Position, Route, Target};

/// The type whose inherent members a path such as `Type::new` may name.
#[derive(Debug, Clone, PartialEq)]
pub enum Head {
    /// One of these, as `cfg` decides.
    Bundled(Vec<NodeId>),
    /// A parameter, or a type from elsewhere. Only traits can give it bundled members.
    Foreign,
    Unsure,
}

impl Marker<'_, '_> {
    pub(super) fn head_of(&self, of: &Type, at: Position, generics: &[String]) -> Head {
        self.head_within(of, at, generics, ALIAS_LIMIT)
    }

    /// The head for a type's own node, or for an alias of one.
    pub(super) fn head_of_node(&self, id: NodeId) -> Head {
        self.head_at(id, ALIAS_LIMIT)
    }

    fn head_at(&self, id: NodeId, room: usize) -> Head {
        match (&self.tree[id].kind, self.tree.item(id)) {
            (Kind::Type { .. }, _) => Head::Bundled(vec![id]),
            (_, Some(Item::Type(alias))) if room > 0 => {
                let generics = parameters(&alias.generics);
                let is_parameter = matches!(&*alias.ty, Type::Path(to)
                    if generics.contains(&Route::of(&to.path).segments[0]));
                let head =
                    || self.head_within(&alias.ty, self.tree[id].position, &generics, room - 1);
                if is_parameter { Head::Unsure } else { head() }
            }
            _ => Head::Unsure,
        }
    }

    fn head_within(&self, of: &Type, at: Position, generics: &[String], room: usize) -> Head {
        let route = match of {
            Type::Group(inner) => return self.head_within(&inner.elem, at, generics, room),
            Type::Paren(inner) => return self.head_within(&inner.elem, at, generics, room),
            Type::Path(path) if path.qself.is_none() => Route::of(&path.path),
            Type::Array(_) | Type::Slice(_) | Type::Tuple(_) | Type::Reference(_) => {
                return Head::Foreign;
            }
            _ => return Head::Unsure,
        };
        if route.segments[0] == "Self" || self.is_supplied(route.last()) {
            return Head::Unsure;
        }
        if generics.contains(&route.segments[0]) {
            return if route.bare().is_some() { Head::Foreign } else { Head::Unsure };
        }
        let mut types = Vec::new();
        for (target, length) in self.tree.resolve(&route, Namespace::Type, at).ends {
            match target {
                Target::Node(id) if length == route.segments.len() => {
                    match self.head_at(id, room) {
                        Head::Bundled(more) => types.extend(more),
                        Head::Foreign => {}
                        Head::Unsure => return Head::Unsure,
                    }
                }
                Target::Outside(_) | Target::Unbundled(_) => {}
                _ => return Head::Unsure,
            }
        }
        if types.is_empty() { Head::Foreign } else { Head::Bundled(types) }
    }
}
