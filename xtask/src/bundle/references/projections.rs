//! Finds the associated type whose member a path names, as `T::Part::new` names one of `T::Part`.
//!
//! In generic code such a type is as opaque as `T` is, so only traits give it members. That ends
//! where a bound fixes it, as `T: Whole<Part = Table>` does.

use super::SelfType;
use super::walker::Walker;
use crate::bundle::types::{ImplIndex, TraitId, Type};
use crate::syntax::parse;

/// The type before the last segment of a path in an expression, if that is an associated type of
/// which something is known: both as far as its members go, and as the type of a value.
pub fn owner(
    walker: &Walker,
    qself: Option<&syn::QSelf>,
    syntax: &syn::Path,
) -> Option<(SelfType, Type)> {
    let length = syntax.segments.len() - 1;
    if qself.is_none() && length == 2 && syntax.segments[0].ident == "Self" {
        // In an impl, it is what the impl says.
        match walker.type_of_path(syntax, length) {
            of @ Type::Adt(id, _) => return Some((SelfType::Bundled(vec![id]), of)),
            Type::Param => return Some((SelfType::Param, Type::Param)),
            of @ Type::Std(..) => return Some((SelfType::Foreign, of)),
            _ => {}
        }
    }
    // A bound may still fix it to one of std's types.
    is_opaque(walker, qself, syntax, length).then(|| (SelfType::Param, Type::Param.loosened()))
}

/// Whether the first `length` segments name an associated type that is no bundled type here.
fn is_opaque(
    walker: &Walker,
    qself: Option<&syn::QSelf>,
    syntax: &syn::Path,
    length: usize,
) -> bool {
    let Some(qself) = qself else {
        // `T::Part`
        return length == 2
            && walker.is_generic(parse::name_of(walker.tokens(), &syntax.segments[0].ident))
            && walker.type_of_path(syntax, 1) == Type::Param;
    };
    match (qself.position, parse::ungrouped(&qself.ty)) {
        // `<T::Part>`
        (0, syn::Type::Path(inner)) if length == 0 => {
            is_opaque(walker, inner.qself.as_ref(), &inner.path, inner.path.segments.len())
        }
        // `<T as Whole>::Part`
        (position @ 1.., of) if length == position + 1 => {
            walker.type_of(of) == Type::Param && has_no_blanket_impl(walker, syntax, position)
        }
        _ => false,
    }
}

/// For the trait that the first `length` segments name. Where no bound gives `T` the trait, the
/// compiler takes the associated type from an impl that is for any `T`.
fn has_no_blanket_impl(walker: &Walker, syntax: &syn::Path, length: usize) -> bool {
    let (sema, path) = (walker.recorder.sema, parse::path_of(walker.tokens(), syntax));
    let traits = TraitId::named(sema, &path.prefix(length), walker.recorder.position);
    let has_none = |&of: &TraitId| match of {
        TraitId::Bundled(_) => !ImplIndex::of(sema).has_blanket_impl(sema, of),
        // Those in std can give a bundled type only through the trait's arguments.
        TraitId::Std(_) => syntax.segments[length - 1].arguments.is_none(),
    };
    !traits.is_empty() && traits.iter().all(has_none)
}
