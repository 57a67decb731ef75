//! Records which impls of traits some code needs.

use super::paths::Recorder;
use crate::bundle::types::methods::{deref_steps, is_shadowed};
use crate::bundle::types::{
    ImplIndex, StdKind, TraitId, TraitUse, Type, reachable, scopes, std_traits,
};
use crate::syntax::{Path, Symbol};

/// Records that one of std's traits is needed of `types`.
pub fn of_std(recorder: &mut Recorder, name: &'static str, types: Vec<Type>) {
    recorder.found.traits.push(TraitUse::new(TraitId::Std(name), types));
}

/// Records that these traits of std's may be needed of any type.
pub fn of_any_type(recorder: &mut Recorder, names: &[&'static str]) {
    names.iter().for_each(|name| of_std(recorder, name, Vec::new()));
}

/// Records a trait that is named, as in a bound, and so may be needed of any type.
pub fn named(recorder: &mut Recorder, path: &Path) {
    let traits = TraitId::named(recorder.sema, path, recorder.position);
    recorder
        .found
        .traits
        .extend(traits.into_iter().filter_map(TraitId::asked_for).map(TraitUse::any));
}

/// The right operand as the impl may have it. `text + &boxed` needs `Add<&str>`.
pub fn right_operand(recorder: &Recorder, operand: &Type) -> Type {
    Type::join_all(deref_steps(recorder.sema, operand))
}

/// One use of a member, by its name.
#[derive(Clone, Copy)]
pub struct MemberAccess<'m> {
    pub name: Symbol,
    /// All that its `Self` may be.
    pub steps: &'m [Type],
    /// The types of its arguments, less any receiver. `None` if they are not known.
    pub arguments: Option<&'m [Type]>,
    pub is_method: bool,
    /// The type that its place calls for.
    pub expected: &'m Type,
}

impl MemberAccess<'_> {
    /// Records the impls of every trait that has such a member.
    pub fn of_any_trait(&self, recorder: &mut Recorder) {
        let (sema, place) = (recorder.sema, recorder.place());
        let index = ImplIndex::of(sema);
        let named = index.trait_members(self.name);
        let at_hand = if named.is_empty() || self.steps.iter().any(Type::may_be_param) {
            named.to_vec()
        } else {
            let in_scope = scopes::traits_at(sema, place, self.name);
            index.members_of(in_scope.into_iter().map(TraitId::Bundled), self.name)
        };
        for member in at_hand {
            let Some(of) = sema.map.owner(member) else { continue };
            if !is_shadowed(sema, member, self.steps, self.is_method) {
                self.of_trait(recorder, TraitId::Bundled(of));
            }
        }
        for name in std_traits::with_member(&self.name) {
            self.of_trait(recorder, TraitId::Std(name));
        }
    }

    pub fn of_trait(&self, recorder: &mut Recorder, of: TraitId) {
        let last = self.arguments.and_then(<[Type]>::last);
        let argument = match (of, last) {
            (TraitId::Std("From" | "TryFrom"), _) => last.cloned(),
            (TraitId::Std("Into"), _) => Some(self.expected.clone()),
            (TraitId::Std(name), Some(last)) if std_traits::has_right_operand(name) => {
                Some(right_operand(recorder, last))
            }
            _ => None,
        };
        for step in self.steps {
            // Without its impl, `x.clone()` would copy a reference. So this takes no chances.
            let is_in_doubt = of == TraitId::Std("Clone") && matches!(step, Type::Among(_));
            let step = if is_in_doubt { &Type::Unknown } else { step };
            let types = [step].into_iter().chain(&argument).cloned().collect();
            let method = self.is_method.then_some(self.name);
            recorder.found.traits.push(TraitUse { of, types, method });
        }
    }

    /// Records what one of std's functions needs, if that is what the name means. `chosen`
    /// is the type that the caller wants of it, as the `Vec` of `collect::<Vec<_>>()`.
    pub fn of_std_function(&self, recorder: &mut Recorder, chosen: Type) {
        for name in std_traits::needed_of_any_type(&self.name) {
            of_std(recorder, name, vec![chosen.clone()]);
        }
        // `io::Error::new` converts what it is given into a `Box<dyn Error>`.
        if let ("new" | "other", [Type::Std(StdKind::Other, _)], Some([.., last])) =
            (self.name.as_str(), self.steps, self.arguments)
        {
            of_std(recorder, "From", vec![Type::Std(StdKind::Box, Vec::new()), last.clone()]);
        }
        let needed = std_traits::needed_of_operands(&self.name);
        if needed.is_empty() {
            return;
        }
        let operands = match (self.name.as_str(), self.steps, self.arguments) {
            ("unwrap" | "expect", [Type::Std(StdKind::Option, _)], _) => return,
            ("unwrap" | "expect", [Type::Std(StdKind::Result, inner)], _) => {
                Type::Var(1).given(inner)
            }
            (_, _, Some(arguments)) => reachable(recorder.sema, self.steps.iter().chain(arguments)),
            (_, _, None) => Type::Unknown,
        };
        needed.iter().for_each(|name| of_std(recorder, name, vec![operands.clone()]));
    }
}

/// Records all that a word may need, where the code around it is not understood.
pub fn of_word(recorder: &mut Recorder, name: Symbol) {
    let member = MemberAccess {
        name,
        steps: &[Type::Unknown],
        arguments: None,
        is_method: true,
        expected: &Type::Unknown,
    };
    member.of_any_trait(recorder);
    member.of_std_function(recorder, Type::Unknown);
    of_any_type(recorder, &std_traits::with_associated_type(&name));
}
