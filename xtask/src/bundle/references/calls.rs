//! Walks calls of methods and functions: which impls they need, and what they give.

use syn::Expr;
use syn::punctuated::Punctuated;
use syn::visit::Visit;

use super::expressions;
use super::trait_uses::MemberAccess;
use super::value_paths::ValuePath;
use super::walker::Walker;
use crate::bundle::types::methods::{Candidates, deref_steps};
use crate::bundle::types::{Call, StdKind, Type, reachable, std_results};
use crate::syntax::{Token, parse};

/// What a function says of its arguments.
#[derive(Default)]
struct Hints<'h> {
    /// The type of each, or with `given`, of what it returns.
    expected: Vec<Type>,
    /// If it is std's and calls a function among them: all that it has to give to that, besides the
    /// other arguments.
    given: Option<&'h [Type]>,
}

pub fn method(walker: &mut Walker, call: &syn::ExprMethodCall, expected: &Type) -> Type {
    let (sema, name) = (walker.recorder.sema, parse::name_of(walker.tokens(), &call.method));
    let receiver = match (name.as_str(), &*call.receiver) {
        ("unwrap" | "expect", Expr::MethodCall(inner)) if inner.method == "parse" => method(
            walker,
            inner,
            &Type::std(StdKind::Result, vec![expected.clone(), Type::Unknown]),
        ),
        (_, other) => expressions::walk(walker, other),
    };
    let steps = deref_steps(sema, &receiver);
    let is_settled = !walker.has_attribute_inside(call.paren_token.span.open());
    let receivers = steps.iter().map(Type::adts).collect::<Option<Vec<_>>>();
    let (count, span) = (is_settled.then_some(call.args.len()), walker.span(call.method.span()));
    walker.recorder.method(name, count, receivers.map(|all| all.concat()), span);
    let turbofish = call.turbofish.as_ref().map_or(Vec::new(), |list| {
        walker.visit_angle_bracketed_generic_arguments(list);
        walker.types_of_list(list)
    });

    let candidates = Candidates::new(sema, walker.recorder.place(), &steps, name, true);
    let mut hints = Hints::default();
    if candidates.are_all_stds() && turbofish.is_empty() && !call.args.is_empty() {
        hints.given = std_results::calls_its_argument(&name).then_some(&steps[..]);
        hints.expected = vec![std_results::expected_of_argument(&name, expected)];
    } else if call.args.iter().any(is_call) {
        hints.expected = candidates.parameters(sema);
    }
    let types = arguments(walker, &call.args, hints, is_settled);

    let member =
        MemberAccess { name, steps: &steps, arguments: Some(&types), is_method: true, expected };
    member.of_any_trait(&mut walker.recorder);
    if candidates.may_be_stds {
        let chosen = match (name.as_str(), turbofish.first(), expected) {
            ("collect" | "sum" | "product" | "parse", Some(written), _) => written.clone(),
            ("collect" | "sum" | "product", None, _) => expected.clone(),
            ("parse", None, Type::Std(StdKind::Result, inner)) => Type::Var(0).given(inner),
            _ => Type::Unknown,
        };
        member.of_std_function(&mut walker.recorder, chosen);
    }
    candidates.result(sema, Call { arguments: Some(&types), turbofish: &turbofish })
}

pub fn function(walker: &mut Walker, call: &syn::ExprCall, expected: &Type) -> Type {
    let is_settled = !walker.has_attribute_inside(call.paren_token.span.open());
    let Expr::Path(syntax) = expressions::ungrouped(&call.func) else {
        let callee = expressions::walk(walker, &call.func).or_unknown();
        arguments(walker, &call.args, Hints::default(), is_settled);
        return reachable(walker.recorder.sema, [&callee]);
    };
    let (callee, mut hints) = (ValuePath::resolve(walker, syntax), Hints::default());
    if call.args.iter().any(is_call) {
        hints.expected = callee.parameters(walker);
    }
    let types = arguments(walker, &call.args, hints, is_settled);
    callee.finish(walker, Some(&types), expected)
}

/// Only a call can take its type from its place.
fn is_call(argument: &Expr) -> bool {
    matches!(argument, Expr::Call(_) | Expr::MethodCall(_))
}

/// The types of a call's arguments. Unless the list `is_settled`, a `cfg` may move them.
fn arguments(
    walker: &mut Walker,
    list: &Punctuated<Expr, syn::Token![,]>,
    hints: Hints,
    is_settled: bool,
) -> Vec<Type> {
    let (sema, tokens) = (walker.recorder.sema, walker.tokens());
    let expected =
        |index| hints.expected.get(index).filter(|_| is_settled).unwrap_or(&Type::Unknown);
    let is_function = |argument: &Expr| match argument {
        Expr::Path(path) => hints.given.is_some() && names_function(tokens, &path.path),
        other => matches!(other, Expr::Closure(_)),
    };
    let walk_value = |(index, argument): (usize, &Expr)| match hints.given {
        _ if is_function(argument) => Type::Never,
        Some(_) => expressions::walk(walker, argument).or_unknown(),
        None => expressions::walk_expecting(walker, argument, expected(index)).or_unknown(),
    };
    let mut types: Vec<Type> = list.iter().enumerate().map(walk_value).collect();
    for (index, argument) in list.iter().enumerate().filter(|(_, own)| is_function(own)) {
        let given =
            hints.given.map_or(Type::Unknown, |own| reachable(sema, own.iter().chain(&types)));
        types[index] = match argument {
            Expr::Closure(closure) => expressions::closure(walker, closure, &given),
            // `all.fold(zero, Add::add)` calls it with one or two of those.
            Expr::Path(path) => {
                let (callee, arguments) =
                    (ValuePath::resolve(walker, path), [given.clone(), given]);
                callee.finish(walker, Some(&arguments), expected(index)).or_unknown().loosened()
            }
            _ => Type::Unknown,
        };
    }
    if is_settled { types } else { vec![Type::Unknown; types.len()] }
}

/// Whether it is a path such as `Big::from`, which is neither a variable nor a constant.
fn names_function(tokens: &[Token], path: &syn::Path) -> bool {
    path.segments.len() > 1 && parse::path_of(tokens, path).last().starts_with(char::is_lowercase)
}
