//! Finds, in MIR, the uses of newer rules of the language that have no syntax of their own.

use super::Finding;
use super::mir::paths::{inside, shape};
use super::mir::{Body, BodyKind, Mir, Placed};
use crate::syntax::{Lexed, Tokens};

const ARITHMETIC: [&str; 12] =
    ["Add", "Sub", "Mul", "Div", "Rem", "Neg", "Eq", "Ne", "Lt", "Le", "Gt", "Ge"];

pub fn findings(mir: &Mir, code: &Lexed) -> Vec<Finding> {
    let mut findings = Vec::from_iter(imported_main(mir, code));
    for body in &mir.bodies {
        let mut add = |place: Option<&Placed>, what: &str, since| {
            findings.extend(place.map(|place| Finding::new(place.at, what, since)));
        };
        let value_that =
            |is_new: &dyn Fn(&str) -> bool| body.values.iter().find(|it| is_new(it.text));
        add(value_that(&|it| is_upcast(it, body)), "a cast from one `dyn` trait to another", 86);
        let range = body.values.iter().find(|value| ends_range_pattern(value, code));
        add(range, "a pattern `a..b`", 80);
        if matches!(body.kind, BodyKind::ConstFunction | BodyKind::Constant | BodyKind::Static) {
            let mutable = body.locals.iter().find(|local| shape(local.text).0 == "&mut");
            add(mutable, "`&mut` in a constant or a `const fn`", 83);
        }
        if matches!(body.kind, BodyKind::ConstFunction | BodyKind::Constant) {
            let named = value_that(&|it| names_static(it, mir));
            add(named, "a static in a constant or a `const fn`", 83);
            let is_shared = body.kind == BodyKind::Constant && is_changeable(body.types.get("_0"));
            add(named.filter(|_| is_shared), "a constant that refers to a changing static", 90);
        }
        if body.kind == BodyKind::ConstFunction {
            let float = value_that(&|it| is_float_arithmetic(it, body));
            add(float, "floating-point arithmetic in a `const fn`", 82);
        }
    }
    findings
}

/// A comparison that comes from the text `0..5`. Among a macro's arguments, only this tells such a
/// pattern from a range.
fn ends_range_pattern(value: &Placed, code: &Lexed) -> bool {
    let is_in_bound = |c: char| c.is_alphanumeric() || "_':".contains(c);
    let source = code.text.get(value.at..).unwrap_or("");
    value.text.starts_with("Lt(")
        && source.trim_start_matches('-').trim_start_matches(is_in_bound).starts_with("..")
}

/// Whether this type is a reference to something that can change behind it.
fn is_changeable(of: Option<&&str>) -> bool {
    let marks = ["&mut ", "::atomic::", "::cell::", "::sync::"];
    of.is_some_and(|of| of.starts_with('&') && marks.iter().any(|mark| of.contains(mark)))
}

/// `const {alloc1: &u8}`, or `const <static(…)>` where the static is an array.
fn names_static(value: &str, mir: &Mir) -> bool {
    let allocation = value.strip_prefix("const {").and_then(|rest| rest.split_once(':'));
    value.starts_with("const <static(")
        || allocation.is_some_and(|(name, _)| mir.statics.contains(name))
}

/// `Mul(move _7, const 2f64)`
fn is_float_arithmetic(value: &str, body: &Body) -> bool {
    let Some(open) = value.find('(') else { return false };
    let is_float = |operand: &&str| {
        let of = type_of(operand, body).unwrap_or(operand);
        let is_literal = of.trim_start_matches("const ").starts_with(|c: char| !c.is_alphabetic());
        ["f32", "f64"].iter().any(|float| of == *float || is_literal && of.ends_with(float))
    };
    ARITHMETIC.contains(&&value[..open]) && inside(&value[open..]).iter().any(is_float)
}

/// `move _4 as &dyn A (PointerCoercion(Unsize, Implicit))`, where `_4` is a `&dyn B`.
fn is_upcast(value: &str, body: &Body) -> bool {
    let sides = || {
        let (cast, _) = value.split_once(" (PointerCoercion(Unsize")?;
        let (operand, to) = cast.split_once(" as ")?;
        Some((object(type_of(operand, body)?)?, object(to)?))
    };
    // A `&Box<dyn B>` that becomes a `&dyn A` is another kind of pointer.
    sides().is_some_and(|((pointer, from), (same, to))| pointer == same && from != to)
}

/// What stands before the first `dyn` in a type, and the name of the trait after it.
fn object(text: &str) -> Option<(&str, &str)> {
    let (pointer, bounds) = text.split_once("dyn ")?;
    let binder = bounds.split_once("> ").filter(|_| bounds.starts_with("for<"));
    let bounds = binder.map_or(bounds, |(_, rest)| rest);
    let path = bounds.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':').next()?;
    Some((pointer.trim_end_matches('('), path))
}

/// The type of `move _4` or `copy _4`.
fn type_of<'m>(operand: &str, body: &Body<'m>) -> Option<&'m str> {
    body.types.get(operand.rsplit(' ').next()?).copied()
}

fn imported_main(mir: &Mir, code: &Lexed) -> Option<Finding> {
    let has_word = |word| (0..code.tokens.len()).any(|index| code.at(index) == word);
    let has_own = mir.bodies.iter().any(|body| body.function_name() == Some("main"));
    if has_own || has_word("no_main") || has_word("crate_type") {
        return None;
    }
    let named = (0..code.tokens.len()).find(|&index| code.at(index) == "main")?;
    Some(Finding::new(code.bytes(named).start, "a `main` that is imported by `use`", 79))
}
