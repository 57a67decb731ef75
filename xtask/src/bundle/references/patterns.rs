//! Walks a pattern, and declares its variables with the parts of the type that it matches.

use syn::{Pat, visit};

use super::macro_calls::{self, ExpansionKind};
use super::value_paths::ValuePath;
use super::walker::Walker;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::types::{self, StdKind, Type};
use crate::syntax::{Path, Symbol, parse};

pub fn walk(walker: &mut Walker, pattern: &Pat, of: Type) {
    let of = of.or_unknown();
    match pattern {
        Pat::Ident(binding) => {
            let name = parse::name_of(walker.tokens(), &binding.ident);
            let span = walker.span(binding.ident.span());
            walker.recorder.pattern(&Path::name(name, span));
            binding.subpat.iter().for_each(|(_, inner)| walk(walker, inner, of.clone()));
            walker.declare(name, of, walker.is_from_a_macro(span));
        }
        Pat::Type(typed) => {
            let stated = walker.walk_type(&typed.ty);
            walk(walker, &typed.pat, stated);
        }
        Pat::Reference(syn::PatReference { pat, .. }) | Pat::Paren(syn::PatParen { pat, .. }) => {
            walk(walker, pat, of)
        }
        Pat::Or(choice) => choice.cases.iter().for_each(|case| walk(walker, case, of.clone())),
        Pat::Tuple(tuple) => {
            let is_whole = !tuple.elems.iter().any(|inner| matches!(inner, Pat::Rest(_)));
            for (index, inner) in tuple.elems.iter().enumerate() {
                let part = match &of {
                    Type::Std(StdKind::Tuple, parts) if is_whole => Type::Var(index).given(parts),
                    other => other.loosened(),
                };
                walk(walker, inner, part);
            }
        }
        Pat::Slice(slice) => {
            slice.elems.iter().for_each(|inner| walk(walker, inner, of.loosened()))
        }
        Pat::Path(path) => {
            drop(ValuePath::resolve(walker, path).finish(walker, None, &Type::Unknown))
        }
        Pat::TupleStruct(tuple) => {
            let results = walker.path(tuple.qself.as_ref(), &tuple.path, Namespace::Value);
            let is_whole = !tuple.elems.iter().any(|inner| matches!(inner, Pat::Rest(_)));
            for (index, inner) in tuple.elems.iter().enumerate() {
                let name = Symbol::new(&index.to_string());
                let part = is_whole.then(|| field(walker, &tuple.path, &results, &of, name));
                walk(walker, inner, part.unwrap_or_default());
            }
        }
        Pat::Struct(record) => {
            let results = walker.path(record.qself.as_ref(), &record.path, Namespace::Type);
            for inner in &record.fields {
                let name = walker.field_name(&inner.member);
                walk(walker, &inner.pat, field(walker, &record.path, &results, &of, name));
            }
        }
        Pat::Macro(call) => drop(macro_calls::walk(walker, &call.mac, ExpansionKind::Pattern)),
        _ => visit::visit_pat(walker, pattern),
    }
}

/// The type of the field `name`, in a value that matches the struct or the variant at `path`.
fn field(walker: &Walker, path: &syn::Path, results: &[Res], of: &Type, name: Symbol) -> Type {
    let sema = walker.recorder.sema;
    let last = parse::path_of(walker.tokens(), path).last();
    match (of, results) {
        (Type::Std(StdKind::Option | StdKind::Result, inner), [] | [Res::Unknown]) => {
            match last.as_str() {
                "Some" | "Ok" => Type::Var(0).given(inner),
                "Err" => Type::Var(1).given(inner),
                _ => of.loosened(),
            }
        }
        (_, &[Res::Def(adt)]) => types::variant_field(sema, of, adt, Symbol::default(), name),
        // A variant that is imported by itself may have another name than its own.
        (_, &[Res::Variant(adt)]) if path.segments.len() > 1 => {
            types::variant_field(sema, of, adt, last, name)
        }
        (_, [] | [Res::Unknown]) if matches!(last.as_str(), "Some" | "Ok" | "Err") => of.loosened(),
        (_, [Res::Std(_)]) => of.loosened(),
        _ => Type::Unknown,
    }
}
