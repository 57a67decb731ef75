//! The trait behind each operator, and the type of its result.

use syn::BinOp;

use super::Semantics;
use super::signatures::associated_type;
use super::{Bindings, Header, ImplIndex, StdKind, TraitId, Type, reachable};
use crate::bundle::def_map::DefId;
use crate::syntax::Symbol;

/// `None` for `&&` and `||`.
pub fn trait_of(operator: &BinOp) -> Option<&'static str> {
    Some(match operator {
        BinOp::Add(_) => "Add",
        BinOp::Sub(_) => "Sub",
        BinOp::Mul(_) => "Mul",
        BinOp::Div(_) => "Div",
        BinOp::Rem(_) => "Rem",
        BinOp::BitAnd(_) => "BitAnd",
        BinOp::BitOr(_) => "BitOr",
        BinOp::BitXor(_) => "BitXor",
        BinOp::Shl(_) => "Shl",
        BinOp::Shr(_) => "Shr",
        BinOp::AddAssign(_) => "AddAssign",
        BinOp::SubAssign(_) => "SubAssign",
        BinOp::MulAssign(_) => "MulAssign",
        BinOp::DivAssign(_) => "DivAssign",
        BinOp::RemAssign(_) => "RemAssign",
        BinOp::BitAndAssign(_) => "BitAndAssign",
        BinOp::BitOrAssign(_) => "BitOrAssign",
        BinOp::BitXorAssign(_) => "BitXorAssign",
        BinOp::ShlAssign(_) => "ShlAssign",
        BinOp::ShrAssign(_) => "ShrAssign",
        BinOp::Eq(_) | BinOp::Ne(_) => "PartialEq",
        BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_) => "PartialOrd",
        _ => return None,
    })
}

/// The traits that a token may call on, where the code around it is not understood.
pub fn traits_of_token(token: &str) -> &'static [&'static str] {
    match token {
        "+" => &["Add", "AddAssign"],
        "-" => &["Sub", "SubAssign", "Neg"],
        "*" => &["Mul", "MulAssign"],
        "/" => &["Div", "DivAssign"],
        "%" => &["Rem", "RemAssign"],
        "&" => &["BitAnd", "BitAndAssign"],
        "|" => &["BitOr", "BitOrAssign"],
        "^" => &["BitXor", "BitXorAssign"],
        "<" => &["PartialOrd", "Shl", "ShlAssign"],
        ">" => &["PartialOrd", "Shr", "ShrAssign"],
        "=" => &["PartialEq"],
        "!" => &["Not"],
        "[" => &["Index", "IndexMut"],
        "?" => &["From"],
        "for" => &["IntoIterator"],
        _ => &[],
    }
}

/// The result of the operator whose trait is `name`, for one operand or two.
pub fn result(sema: &Semantics, name: &'static str, operands: &[Type]) -> Type {
    match (name, operands) {
        ("PartialEq" | "PartialOrd", _) => return Type::PLAIN,
        _ if name.ends_with("Assign") => return Type::UNIT,
        (_, [only @ (Type::Integer(_) | Type::Float(_))]) => return only.clone(),
        ("Shl" | "Shr", [left @ Type::Integer(_), Type::Integer(_)]) => return left.clone(),
        (_, [Type::Integer(left), Type::Integer(right)]) => return Type::Integer(left.or(*right)),
        (_, [Type::Float(left), Type::Float(right)]) => return Type::Float(left.or(*right)),
        (_, [Type::Unknown | Type::Never, ..]) => return Type::Unknown,
        _ => {}
    }
    let builtin = match (name, operands) {
        _ if operands.iter().any(Type::may_be_param) && !operands.contains(&Type::Unknown) => {
            reachable(sema, operands)
        }
        (_, [Type::Adt(..), ..]) | (_, [Type::Integer(_) | Type::Float(_), Type::Adt(..)]) => {
            Type::Never
        }
        ("Index", [Type::Std(StdKind::Slice, element), Type::Integer(_)]) => {
            Type::Var(0).given(element)
        }
        ("Index", [slice @ Type::Std(StdKind::Slice, _), Type::Std(StdKind::Range, _)]) => {
            slice.clone()
        }
        ("Index", [indexed, _]) => reachable(sema, [indexed]),
        // `2 * Duration` is a `Duration`.
        ("Mul", [Type::Integer(_), _]) => Type::FOREIGN,
        (_, [left @ (Type::Integer(_) | Type::Float(_)), _]) => left.clone(),
        _ => reachable(sema, operands.first()),
    };
    builtin.join(outputs(sema, name, operands))
}

/// The `Output` of each bundled impl that may apply.
fn outputs(sema: &Semantics, name: &'static str, operands: &[Type]) -> Type {
    let (index, method) = (ImplIndex::of(sema), Symbol::new(&name.to_lowercase()));
    let of_impl = |id: DefId| {
        let (header, mut bindings) = (Header::of(sema, id)?, Bindings::default());
        let implemented = header.implements.iter().find(|own| own.of == TraitId::Std(name))?;
        let applies = Type::all_match(&implemented.types, operands, &mut bindings);
        applies.then(|| bindings.apply(&associated_type(sema, id, Symbol::new("Output"))))
    };
    sema.types.outputs.get((method, operands.to_vec()), || {
        let members = index.impl_members(method, operands[0].adts().as_deref());
        let impls = members.into_iter().filter_map(|id| sema.map.owner(id));
        Type::join_all(impls.filter_map(of_impl))
    })
}
