//! Says whether a type as it is written may be a reference, which a [`Type`](super::Type) leaves
//! out. It matters only beside a number's own methods: `(&10u64).pow(3)` prefers a trait's `pow`
//! for `&u64`.

use super::{Generics, Lower, Semantics};
use crate::bundle::def_map::{DefId, DefKind};
use crate::bundle::resolve::{Namespace, Res};
use crate::syntax::{Path, parse};

/// For what the alias `id` stands for, or the self type of the impl `id`.
pub fn may_be_reference(sema: &Semantics, id: DefId) -> bool {
    let is_no_reference = sema.types.are_no_references.get(id, || {
        let syntax = match sema.ast.item(id) {
            Some(syn::Item::Type(alias)) => &alias.ty,
            Some(syn::Item::Impl(header)) => &header.self_ty,
            _ => return false,
        };
        !Lower::new(sema, &Generics::of(sema.map, id), id).may_be_reference(syntax)
    });
    !is_no_reference
}

impl Lower<'_> {
    pub fn may_be_reference(self, syntax: &syn::Type) -> bool {
        match parse::ungrouped(syntax) {
            syn::Type::Path(syn::TypePath { qself: None, path, .. }) => {
                self.may_name_reference(&parse::path_of(self.tokens, path))
            }
            _ => true,
        }
    }

    pub fn may_name_reference(self, path: &Path) -> bool {
        let (sema, first) = (self.sema, path.first());
        if self.generics.names.contains(&first) {
            return true;
        }
        if first == "Self" {
            return path.bare().is_none() || may_be_reference(sema, self.generics.owner);
        }
        let ends = sema.resolver.resolve(path, Namespace::Type, self.position).ends;
        ends.into_iter().any(|(res, length)| match res {
            Res::Def(id) if length == path.segments.len() => {
                matches!(sema.map[id].kind, DefKind::TypeAlias) && may_be_reference(sema, id)
            }
            // std has no alias of a reference.
            Res::Std(_) | Res::Unknown => false,
            _ => true,
        })
    }
}
