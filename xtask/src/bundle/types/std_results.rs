//! What std's functions give. Most give something made of what they were given, and the rest are
//! listed here.

use super::Semantics;
use super::signatures::declared_type;
use super::{Call, ImplIndex, StdKind, Type, operators, reachable, std_traits, std_types};
use crate::bundle::std_library::{self, Words};
use crate::syntax::Symbol;

/// For `value.name(…)`, where `steps` are the value and all that it dereferences to.
pub fn of_method(sema: &Semantics, steps: &[Type], name: Symbol, call: Call) -> Type {
    let (receiver, arguments) = (&steps[0], call.arguments.unwrap_or_default());
    let made_of_operands = || reachable(sema, steps.iter().chain(arguments).chain(call.turbofish));
    let chosen = || call.turbofish.first().cloned().unwrap_or_default();
    match (name.as_str(), receiver) {
        ("len" | "capacity" | "count" | "count_ones" | "leading_zeros" | "trailing_zeros", _) => {
            Type::INTEGER
        }
        ("is_empty" | "is_some" | "is_none" | "contains" | "contains_key" | "any" | "all", _) => {
            Type::PLAIN
        }
        ("eq" | "ne" | "lt" | "le" | "gt" | "ge" | "cmp" | "to_string", _) => Type::PLAIN,
        ("partial_cmp" | "fmt" | "write_str" | "write_fmt" | "size_hint" | "position", _) => {
            Type::FOREIGN
        }
        (method, Type::Float(_)) if std_types::is_float_method(method) => receiver.clone(),
        ("clone", _) => Type::join_all(steps.iter().cloned()),
        ("unwrap" | "expect", Type::Std(StdKind::Option | StdKind::Result, inner)) => {
            Type::Var(0).given(inner)
        }
        ("parse", _) => converted(sema, chosen(), "Err"),
        ("try_into", _) => converted(sema, Type::Unknown, "Error"),
        ("collect" | "sum" | "product", _) => chosen(),
        ("cast", _) => Type::std(StdKind::Pointer, vec![chosen()]),
        (
            "as_ref" | "as_mut",
            Type::Std(StdKind::Option | StdKind::Result | StdKind::Pointer, _),
        ) => made_of_operands(),
        // A `Borrow` impl of the element chooses what these give.
        ("concat" | "join", Type::Std(StdKind::Slice, inner))
            if matches!(inner[..], [Type::Adt(..)]) =>
        {
            Type::Unknown
        }
        // The caller chooses what these give.
        ("into" | "unzip" | "partition" | "as_ref" | "as_mut" | "borrow" | "borrow_mut", _)
        | ("downcast" | "downcast_ref" | "downcast_mut" | "align_to" | "align_to_mut", _) => {
            Type::Unknown
        }
        (method, _) if takes_number(method) => reachable(sema, steps),
        (_, Type::Std(StdKind::Pointer, _)) => made_of_operands(),
        (method, _) => match *std_traits::with_member(method) {
            ["IndexMut"] => Type::Unknown,
            [of] if std_traits::is_binary(of) || matches!(of, "Neg" | "Not") => {
                let of_step = |step: &Type| {
                    let operands: Vec<Type> =
                        [step].into_iter().chain(arguments).cloned().collect();
                    operators::result(sema, of, &operands)
                };
                // A pointer has an `add` and a `sub` of its own.
                let may_be_pointer = matches!(receiver, Type::Among(_));
                Type::join_all(
                    steps.iter().map(of_step).chain(may_be_pointer.then(made_of_operands)),
                )
            }
            _ if matches!(receiver, Type::Integer(_) | Type::Float(_)) => Type::FOREIGN,
            _ => made_of_operands(),
        },
    }
}

/// Whether a function that is given to this method is called by it, and not stored as `push` would.
pub fn calls_its_argument(method: &str) -> bool {
    static NAMES: Words = Words::new(
        "map filter filter_map flat_map fold rfold reduce scan for_each any all find
        find_map position rposition take_while skip_while map_while inspect retain and_then
        map_err map_or map_or_else is_some_and is_none_or is_ok_and partition_point and_modify",
    );
    method.ends_with("_by") || method.ends_with("_by_key") || NAMES.has(method)
}

/// What a method wants of its argument, or of what that returns, if it is to give `expected`.
pub fn expected_of_argument(method: &str, expected: &Type) -> Type {
    match (method, expected) {
        _ if takes_number(method) => Type::INTEGER,
        ("map", Type::Std(StdKind::Option, inner)) => Type::Var(0).given(inner),
        ("and_then", _) => expected.clone(),
        _ => Type::Unknown,
    }
}

fn takes_number(method: &str) -> bool {
    matches!(method, "chunks" | "windows" | "skip" | "take" | "step_by" | "nth" | "split_at")
}

/// For `Owner::name`, whether it is called or not.
pub fn of_member(sema: &Semantics, owner: &Type, name: Symbol, call: Call) -> Type {
    let Some(arguments) = call.arguments else {
        // A constant or a variant, unless it is a function.
        return match owner {
            _ if !name.starts_with(char::is_uppercase) => Type::Unknown,
            Type::Integer(_) => Type::INTEGER,
            _ => reachable(sema, [owner]),
        };
    };
    match (name.as_str(), owner, arguments) {
        ("from" | "default" | "from_iter" | "sum" | "product", ..) => owner.clone(),
        ("from_str", ..) => converted(sema, owner.clone(), "Err"),
        ("try_from", ..) => converted(sema, owner.clone(), "Error"),
        (
            "new" | "with_capacity",
            Type::Std(StdKind::Slice | StdKind::Plain | StdKind::Container(_), _),
            _,
        ) => owner.clone(),
        (_, _, []) => reachable(sema, [owner].into_iter().chain(call.turbofish)),
        // `u64::pow(a, b)` is `a.pow(b)`.
        (_, _, [first, rest @ ..]) => {
            let steps = [owner.clone().join(first.clone())];
            of_method(sema, &steps, name, Call { arguments: Some(rest), ..call })
        }
    }
}

/// For a function or a variant at `path`, such as `std::cmp::min` or `Some`.
pub fn of_function(sema: &Semantics, path: &str, call: Call) -> Type {
    match (std_library::last_segment(path), call.arguments) {
        ("None", _) => Type::Std(StdKind::Option, vec![Type::Unknown]),
        ("Some", Some([inner])) => Type::std(StdKind::Option, vec![inner.clone().or_unknown()]),
        ("Ok", Some([inner])) => Type::std(StdKind::Result, vec![inner.clone(), Type::Unknown]),
        ("Err", Some([inner])) => Type::std(StdKind::Result, vec![Type::Unknown, inner.clone()]),
        ("Less" | "Equal" | "Greater", None) => Type::PLAIN,
        ("size_of" | "size_of_val" | "align_of" | "align_of_val", Some(_)) => Type::INTEGER,
        ("min" | "max" | "replace" | "take", Some(arguments)) => {
            Type::join_all(arguments.iter().cloned()).or_unknown()
        }
        ("once" | "repeat" | "zip" | "Reverse" | "Wrapping" | "swap", Some(arguments))
        | ("from_raw_parts" | "from_raw_parts_mut" | "from_ref" | "from_mut", Some(arguments)) => {
            reachable(sema, arguments)
        }
        _ if path.contains("::arch::") => Type::FOREIGN,
        _ => Type::Unknown,
    }
}

/// A `Result` whose error is one of std's, a parameter's, or any bundled impl's `name`.
fn converted(sema: &Semantics, value: Type, name: &str) -> Type {
    let named = ImplIndex::of(sema).impl_members(Symbol::new(name), None).into_iter();
    let bundled = named.filter(|&id| sema.is_associated_type(id));
    let errors: Vec<Type> = match value {
        Type::Integer(_) | Type::Float(_) if name == "Err" => Vec::new(),
        _ => bundled.map(|id| declared_type(sema, id).given(&[])).collect(),
    };
    Type::std(StdKind::Result, vec![value, Type::among(&errors)])
}
