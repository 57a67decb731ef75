//! Says what is plain to see of the type of an expression, from declarations and signatures.
//!
//! Types flow one way, from operands to results, and nothing is guessed. Where the compiler would
//! infer a type from a later use, it is [`Type::Unknown`] here, which stands for every type.

mod adts;
mod borrows;
mod bounds;
mod cache;
mod headers;
mod lower;
pub mod methods;
pub mod operators;
pub mod scopes;
mod semantics;
mod signatures;
pub mod std_results;
pub mod std_traits;
pub mod std_types;
#[cfg(test)]
mod tests;
mod ty;
pub mod values;

use std::cell::OnceCell;
use std::rc::Rc;

use super::def_map::{DefId, ScopeId};
use super::resolve::TraitIndex;
use crate::syntax::Symbol;
use cache::Cache;

pub use adts::{AdtFacts, field, reachable, variant_field};
pub use bounds::{Supertrait, TraitId, TraitUse, parameter_type, supertraits};
pub use headers::{Header, ImplIndex};
pub use lower::{Generics, Lower};
pub use semantics::Semantics;
pub use signatures::Call;
pub use ty::{Bindings, StdKind, Type};

/// What has been worked out about definitions so far. Each entry is made when it is first needed.
#[derive(Default)]
pub struct Types {
    index: OnceCell<ImplIndex>,
    traits: OnceCell<TraitIndex>,
    /// The traits with some member that are in some scope.
    in_scope: Cache<(ScopeId, Symbol), Rc<[DefId]>>,
    /// For an alias, what it stands for. For an impl, its self type.
    targets: Cache<DefId, Type>,
    /// Whether that is surely no reference.
    are_no_references: Cache<DefId, bool>,
    defaults: Cache<DefId, Vec<Type>>,
    headers: Cache<DefId, Option<Rc<Header>>>,
    signatures: Cache<DefId, Option<Rc<signatures::FnSignature>>>,
    adts: Cache<DefId, Rc<AdtFacts>>,
    fields: Cache<DefId, Rc<[adts::Field]>>,
    /// For a type, the types that its impls of std's traits give, such as its `Item`.
    yields: Cache<DefId, Type>,
    /// For a trait or an impl, the types that its bounds fix, as `Iterator<Item = Edge>` does.
    fixed_by_bounds: Cache<DefId, Type>,
    outputs: Cache<(Symbol, Vec<Type>), Type>,
}
