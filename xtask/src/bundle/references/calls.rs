//! Walks calls and the paths of values: what they may mean, which impls they need, what they give.

use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{Expr, ExprPath, Token};

use super::expressions;
use super::trait_uses::Member;
use super::walker::Walker;
use crate::bundle::resolve::{Namespace, Res};
use crate::bundle::std_library;
use crate::bundle::syntax::{Path, Symbol, parse};
use crate::bundle::types::methods::{Candidates, deref_steps};
use crate::bundle::types::{Call, Kind, TraitId, Type, reachable, std_traits, values};

pub fn method(walker: &mut Walker, call: &syn::ExprMethodCall, expected: &Type) -> Type {
    let (sema, name) = (walker.recorder.sema, parse::name_of(walker.tokens(), &call.method));
    let receiver = match (name.as_str(), &*call.receiver) {
        ("unwrap" | "expect", Expr::MethodCall(inner)) if inner.method == "parse" => {
            method(walker, inner, &Type::std(Kind::Result, vec![expected.clone(), Type::Unknown]))
        }
        (_, other) => expressions::walk(walker, other),
    };
    let steps = deref_steps(sema, &receiver);
    let is_settled = !walker.has_attribute_inside(call.paren_token.span.open());
    let receivers =
        steps.iter().map(Type::adts).collect::<Option<Vec<_>>>().map(|all| all.concat());
    let (count, span) = (is_settled.then_some(call.args.len()), walker.span(call.method.span()));
    walker.recorder.method(name, count, receivers, span);

    let turbofish = call.turbofish.as_ref().map_or(Vec::new(), |list| {
        walker.visit_angle_bracketed_generic_arguments(list);
        walker.types_of_list(list)
    });
    let candidates = Candidates::new(sema, &steps, name, true);
    // std gives a closure nothing but what it has itself been given.
    let given = (candidates.are_all_stds() && turbofish.is_empty()).then_some(&steps[..]);
    let types = arguments(walker, &call.args, given, is_settled);
    let member = Member { name, steps: &steps, arguments: Some(&types), is_method: true };
    member.of_any_trait(&mut walker.recorder);
    let chosen = match (name.as_str(), turbofish.first(), expected) {
        ("collect" | "sum" | "product" | "parse", Some(written), _) => written.clone(),
        ("collect" | "sum" | "product", None, _) => expected.clone(),
        ("parse", None, Type::Std(Kind::Result, inner)) => Type::Var(0).given(inner),
        _ => Type::Unknown,
    };
    if candidates.may_be_stds {
        member.of_std_function(&mut walker.recorder, chosen);
    }
    candidates.result(sema, Call { arguments: Some(&types), turbofish: &turbofish })
}

pub fn function(walker: &mut Walker, call: &syn::ExprCall, expected: &Type) -> Type {
    let is_settled = !walker.has_attribute_inside(call.paren_token.span.open());
    let types = arguments(walker, &call.args, None, is_settled);
    match expressions::ungrouped(&call.func) {
        Expr::Path(callee) => path(walker, callee, Some(&types), expected),
        other => reachable(walker.recorder.sema, [&expressions::walk(walker, other).or_unknown()]),
    }
}

/// The types of a call's arguments. `given` is all that closures among them may be given, besides
/// the other arguments. Unless the list `is_settled`, a `cfg` may move them to other places.
fn arguments(
    walker: &mut Walker,
    list: &Punctuated<Expr, Token![,]>,
    given: Option<&[Type]>,
    is_settled: bool,
) -> Vec<Type> {
    let walk_value = |argument: &Expr| match argument {
        Expr::Closure(_) => Type::Never,
        other => expressions::walk(walker, other).or_unknown(),
    };
    let mut types: Vec<Type> = list.iter().map(walk_value).collect();
    let mut parameter = None;
    for (index, argument) in list.iter().enumerate() {
        let Expr::Closure(closure) = argument else { continue };
        let parameter = parameter.get_or_insert_with(|| {
            given.map_or(Type::Unknown, |own| {
                reachable(walker.recorder.sema, own.iter().chain(&types))
            })
        });
        types[index] = expressions::closure(walker, closure, parameter);
    }
    if is_settled { types } else { vec![Type::Unknown; types.len()] }
}

/// The type of a path, or of its call if there are `arguments`.
pub fn path(
    walker: &mut Walker,
    syntax: &ExprPath,
    arguments: Option<&[Type]>,
    expected: &Type,
) -> Type {
    let (sema, path) = (walker.recorder.sema, parse::path_of(walker.tokens(), &syntax.path));
    let mut of_variable = None;
    if let Some(name) = path.bare().filter(|_| syntax.qself.is_none()) {
        walker.charge_for_locals();
        if let Some(variable) = walker.locals.find(name, walker.is_from_a_macro(path.span)) {
            let of =
                if arguments.is_some() { reachable(sema, [&variable.of]) } else { variable.of };
            if variable.is_certain {
                return of;
            }
            of_variable = Some(of);
        }
    }
    let mut results = walker.path(syntax.qself.as_ref(), &syntax.path, Namespace::Value);
    results.retain(|&res| res != Res::Unknown);
    let turbofish = match syntax.path.segments.last().map(|last| &last.arguments) {
        Some(syn::PathArguments::AngleBracketed(list)) => walker.types_of_list(list),
        _ => Vec::new(),
    };
    let call = Call { arguments, turbofish: &turbofish };
    let is_bundled = !results.is_empty() && results.iter().all(|res| !matches!(res, Res::Std(_)));
    let owner = path.segments.len().checked_sub(2).map(|index| path.segments[index]);
    let is_member = syntax.qself.is_some()
        || owner.is_some_and(|owner| results.is_empty() || std_library::may_be_type(&owner));
    if is_member && !is_bundled {
        let of_items = results.iter().filter(|res| res.def().is_some()).map(|_| Type::Unknown);
        return Type::join_all(of_items).join(member(walker, syntax, &path, call, expected));
    }
    if results.is_empty() {
        match of_variable {
            Some(of) => return of,
            None if path.last() == "Self" => {
                return walker.type_of_path(&syntax.path, 1).loosened();
            }
            None => results.push(Res::Std(path.last())),
        }
    }
    for res in &results {
        if let Res::Std(path) = res {
            let name = Symbol::new(std_library::last_segment(path));
            Member { name, steps: &[], arguments, is_method: false }
                .of_std_function(&mut walker.recorder, Type::Unknown);
        }
    }
    Type::join_all(results.into_iter().map(|res| values::of(sema, res, call)).chain(of_variable))
}

/// For `Type::name`, `Trait::name`, `<Type>::name` and `<Type as Trait>::name`.
fn member(
    walker: &mut Walker,
    syntax: &ExprPath,
    path: &Path,
    call: Call,
    expected: &Type,
) -> Type {
    let (sema, name, length) = (walker.recorder.sema, path.last(), path.segments.len() - 1);
    let (stated, traits) = match &syntax.qself {
        Some(qself) if qself.position == length => {
            (Some(walker.type_of(&qself.ty)), traits_named(walker, &path.prefix(length)))
        }
        Some(_) => (Some(Type::Unknown), Vec::new()),
        None => (None, traits_named(walker, &path.prefix(length))),
    };
    if traits.is_empty() {
        let steps = [stated.unwrap_or_else(|| walker.type_of_path(&syntax.path, length))];
        let member = Member { name, steps: &steps, arguments: call.arguments, is_method: false };
        let candidates = Candidates::new(sema, &steps, name, false);
        member.of_any_trait(&mut walker.recorder);
        if candidates.may_be_stds {
            member.of_std_function(&mut walker.recorder, Type::Unknown);
        }
        // `Self::Leaf` and `Alias::Leaf` are variants.
        let is_variant = matches!(steps[0], Type::Adt(adt, _) if sema.map.has_variant(adt, name));
        return if is_variant { steps[0].loosened() } else { candidates.result(sema, call) };
    }
    let of_trait = |of: TraitId| {
        let first =
            call.arguments.and_then(<[Type]>::first).filter(|_| values::takes_self(sema, of, name));
        let told = first.or(values::makes_self(sema, of, name).then_some(expected));
        let steps = [stated.clone().or(told.cloned()).unwrap_or_default()];
        let member = Member { name, steps: &steps, arguments: call.arguments, is_method: false };
        if let Some(asked) = of.asked_for() {
            member.of_trait(&mut walker.recorder, asked);
        }
        if matches!(of, TraitId::Std(_)) {
            member.of_std_function(&mut walker.recorder, Type::Unknown);
        }
        Candidates::of_trait(sema, of, &steps, name).result(sema, call)
    };
    Type::join_all(traits.into_iter().map(of_trait))
}

/// The traits that `path` names, if it surely names no type.
fn traits_named(walker: &Walker, path: &Path) -> Vec<TraitId> {
    if path.segments.is_empty() || path.first() == "Self" || walker.is_generic(path.first()) {
        return Vec::new();
    }
    let mut traits = TraitId::named(walker.recorder.sema, path, walker.recorder.position);
    traits.retain(|&of| match of {
        TraitId::Std(name) => {
            std_traits::asked_for_by(name).is_some() || name.ends_with("Iterator")
        }
        TraitId::Bundled(_) => true,
    });
    traits
}
