//! Finds the associated type whose member a path names, as `T::Part::new` names one of `T::Part`.
//!
//! In generic code such a type is as opaque as `T` is, so only traits give it members. That ends
//! where a bound fixes it, as `T: Whole<Part = Table>` does.

use super::SelfType;
use super::walker::Walker;
use crate::bundle::syntax::parse;
use crate::bundle::types::{ImplIndex, TraitId, Type};

/// The type before the last segment of a path in an expression, if that is an associated type of
/// which something is known: both as far as its members go, and as the type of a value.
pub fn owner(
    walker: &Walker,
    qself: Option<&syn::QSelf>,
    syntax: &syn::Path,
) -> Option<(SelfType, Type)> {
    // The segments after `T` or `<T as Whole>`, less the member.
    let length = syntax.segments.len().checked_sub(1 + qself.map_or(1, |qself| qself.position))?;
    if length != 1 {
        return None;
    }
    let (sema, path) = (walker.recorder.sema, parse::path_of(walker.tokens(), syntax));
    let is_opaque = match qself {
        None if path.is_global => false,
        None if walker.is_generic(path.first()) => walker.type_of_path(syntax, 1) == Type::Param,
        None if path.first() == "Self" => {
            let of @ Type::Adt(id, _) = walker.type_of_path(syntax, 2) else { return None };
            return Some((SelfType::Bundled(vec![id]), of));
        }
        None => false,
        Some(qself) if qself.position == 0 => false,
        Some(qself) => {
            // Without a bound on `T`, the compiler takes the type from an impl that is for any `T`.
            let has_no_arguments = syntax.segments[qself.position - 1].arguments.is_none();
            let stays_opaque = |&of: &TraitId| match of {
                TraitId::Bundled(_) => !ImplIndex::of(sema).has_blanket_impl(sema, of),
                TraitId::Std(_) => has_no_arguments,
            };
            let named = path.prefix(qself.position);
            let traits = TraitId::named(sema, &named, walker.recorder.position);
            walker.type_of(&qself.ty) == Type::Param
                && !traits.is_empty()
                && traits.iter().all(stays_opaque)
        }
    };
    // A bound may still fix it to one of std's types.
    is_opaque.then(|| (SelfType::Param, Type::Param.loosened()))
}
