//! Finds the methods, constants and impls of the standard library that the site's lacks.

use super::Finding;
use super::additions::Additions;
use super::mir::paths::{MemberPath, fits, shape};
use super::mir::{BodyKind, Mir, Placed};
use crate::syntax::{Lexed, Tokens};

/// A place where the bundle names something that belongs to a type or a trait of std's.
pub struct MemberUse<'m> {
    pub name: &'m str,
    pub at: usize,
    /// The release that added it, if the site's is older.
    pub since: Option<u32>,
}

/// Every function that is named, old or new, and each constant or variant that is new.
pub fn uses<'m>(mir: &Mir<'m>, additions: &Additions) -> Vec<MemberUse<'m>> {
    let use_at = |&Placed { text, at }: &Placed<'m>| {
        let MemberPath { owner, name, .. } = MemberPath::of(text.trim_start_matches("const "))?;
        Some(MemberUse { name, at, since: additions.members.since(&owner, name) })
    };
    let mut uses = Vec::new();
    for body in &mir.bodies {
        uses.extend(body.functions.iter().filter_map(use_at));
        let constants = body.values.iter().filter(|value| !value.text.contains('('));
        uses.extend(constants.filter_map(use_at).filter(|used| used.since.is_some()));
    }
    uses
}

/// MIR has only the value of a pattern such as `char::MIN` or `ErrorKind::StorageFull`.
pub fn written_constants(code: &Lexed, additions: &Additions) -> Vec<Finding> {
    let is_declared = |name: &str| {
        (0..code.tokens.len()).any(|index| {
            let is_a_path = code.before(index) == "::";
            code.at(index) == name && !is_a_path
        })
    };
    let finding = |index: usize| {
        let (owner, name) = (code.at(index), code.at(index + 2));
        let is_constant = code.at(index + 1) == "::" && name.starts_with(char::is_uppercase);
        let since = additions.members.since(owner, name).filter(|_| is_constant)?;
        // `char::MIN` is std's, whatever else is called `MIN`. An `ErrorKind` may be the user's.
        let is_of_std = owner == "char" || !is_declared(name);
        is_of_std.then(|| Finding::new(code.bytes(index).start, format!("`{name}`"), since))
    };
    (0..code.tokens.len()).filter_map(finding).collect()
}

/// Calls, in code that runs while compiling, of functions that were not yet `const`.
pub fn const_calls(mir: &Mir, additions: &Additions) -> Vec<Finding> {
    let mut findings = Vec::new();
    for body in &mir.bodies {
        if matches!(body.kind, BodyKind::Function | BodyKind::Promoted) {
            continue;
        }
        for &Placed { text, at } in &body.functions {
            // `const F: fn(f64) -> f64 = f64::abs;` calls nothing.
            let is_call = |value: &Placed| {
                value.text.strip_prefix(text).is_some_and(|rest| rest.starts_with('('))
            };
            if let Some(MemberPath { owner, name, .. }) = MemberPath::of(text)
                && let Some(since) = additions.made_const.since(&owner, name)
                && body.values.iter().any(is_call)
            {
                let what = format!("`{name}` in a constant or a `const fn`");
                findings.push(Finding::new(at, what, since));
            }
        }
    }
    findings
}

pub fn impls(mir: &Mir, additions: &Additions) -> Vec<Finding> {
    let mut findings = Vec::new();
    for &Placed { text, at } in mir.bodies.iter().flat_map(|body| &body.functions) {
        for bound in MemberPath::of(text).iter().flat_map(bounds_of) {
            let mut known = additions.impls.iter();
            if let Some(new) = known.find(|new| bound.is_met_by(new.implemented, new.for_type)) {
                let what = format!("`impl {} for {}`", new.implemented, new.for_type);
                findings.push(Finding::new(at, what, new.since));
            }
        }
    }
    findings
}

/// `of: name<argument>`, where `name` is a trait of std's.
struct Bound<'m> {
    of: &'m str,
    name: &'m str,
    argument: &'m str,
}

/// Stands for the items of an iterator, which a call does not show. Only `_` fits it.
const UNKNOWN: &str = "?";

impl Bound<'_> {
    fn is_met_by(&self, implemented: &str, for_type: &str) -> bool {
        if !implemented.starts_with(self.name) {
            return false;
        }
        let (name, arguments) = shape(implemented);
        // A trait's argument is `Self` unless it is stated.
        let argument = arguments.first().unwrap_or(&for_type);
        name == self.name && fits(for_type, self.of) && fits(argument, self.argument)
    }
}

/// The impl that a call is of, and the one that the usual generic functions pass it on to.
fn bounds_of<'m>(call: &MemberPath<'m>) -> Vec<Bound<'m>> {
    let plain = |of, name| Bound { of, name, argument: of };
    let of_items = |of, name| Bound { of, name, argument: UNKNOWN };
    let mut bounds = Vec::new();
    if let Some((of, implemented)) = call.through_trait {
        let (path, arguments) = shape(implemented);
        let name = path.rsplit("::").next().unwrap_or(path);
        let argument = arguments.first().copied().unwrap_or(of);
        bounds.push(match (name, call.name) {
            ("Into", _) => Bound { of: argument, name: "From", argument: of },
            ("TryInto", _) => Bound { of: argument, name: "TryFrom", argument: of },
            ("Iterator", "rev") => plain(of, "DoubleEndedIterator"),
            ("PartialEq", _) if of.starts_with('&') && argument.starts_with('&') => {
                Bound { of: shape(of).1[0], name, argument: shape(argument).1[0] }
            }
            _ => Bound { of, name, argument },
        });
    }
    let owner = call.owner.rsplit("::").next().unwrap_or(&call.owner);
    bounds.extend(match (owner, call.name, &call.arguments[..], &call.owner_arguments[..]) {
        ("Iterator", "collect", &[made], _) => Some(of_items(collection(made), "FromIterator")),
        ("Iterator", "sum", &[made], _) => Some(of_items(made, "Sum")),
        ("Iterator", "product", &[made], _) => Some(of_items(made, "Product")),
        ("Iterator", "zip" | "chain" | "eq", &[items], _)
        | ("Extend" | "FromIterator", _, &[items], _) => Some(plain(items, "IntoIterator")),
        ("str", "parse", &[made], _) => Some(plain(made, "FromStr")),
        ("mem", "take", &[made], _)
        | (_, "unwrap_or_default", _, &[made, ..])
        | ("Entry", "or_default", _, &[_, made, ..]) => Some(plain(made, "Default")),
        _ => None,
    });
    bounds
}

/// `Option<C>` and `Result<C, E>` collect their items into a `C`.
fn collection(made: &str) -> &str {
    let is_wrapped = fits("Option<_>", made) || fits("Result<_, _>", made);
    shape(made).1.first().filter(|_| is_wrapped).map_or(made, |inner| collection(inner))
}
