//! What a search has left out, where a collection's programs are broken or contradict each other.

use std::mem::discriminant;

use super::recipe::Recipe;
use crate::judge::report::{Cause, Helper};

/// Why nothing is claimed of an input. It is never the solution's fault.
#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    /// It takes a program that cannot be built, or was given up. A warning has said so.
    LacksProgram,
    /// A program has failed on it, or it is invalid.
    Fault(Cause),
    /// The files that these two answers come from.
    Disagreement(String, String),
    /// This reference does not keep to the limits on it either.
    OverLimitsToo(Helper),
    /// The output is not the answer, and only a checker can tell whether it is right.
    NeedsChecker,
    /// The checker has given no verdict on the output, or on an answer.
    NoVerdict(Cause),
}

/// Inputs on which the same thing went wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct Omission {
    /// The first of them.
    pub recipe: Recipe,
    pub reason: Reason,
    pub count: usize,
}

impl Omission {
    /// Whether both have one culprit. Its words may differ from input to input.
    pub fn is_like(&self, other: &Omission) -> bool {
        match (&self.reason, &other.reason) {
            (Reason::Fault(Cause::HelperFailed(a)), Reason::Fault(Cause::HelperFailed(b))) => {
                a.helper == b.helper
            }
            (Reason::Fault(a), Reason::Fault(b)) => {
                discriminant(a) == discriminant(b) && self.recipe.source() == other.recipe.source()
            }
            (Reason::NoVerdict(_), Reason::NoVerdict(_)) => true,
            (a, b) => a == b,
        }
    }
}

/// Why a search that has found no failure vouches for nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shortfall {
    /// No generator has given an input that could be judged.
    NoInputs,
    /// Each reference cannot be built, or has failed its exam.
    NoAnswers,
    /// More inputs were left without a verdict than have passed.
    MostLeftOut,
    /// On this many inputs, nothing could tell whether the solution was right.
    Undecided(usize),
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::judge::report::{HelperFailure, HelperRole};
    use crate::stress::recipe::CollectedInput;

    fn omission(generator: &str, seed: u64, cause: Cause) -> Omission {
        let generator = Path::new(generator).into();
        let recipe = Recipe::Collected(CollectedInput::Seeded { generator, seed });
        Omission { recipe, reason: Reason::Fault(cause), count: 1 }
    }

    #[test]
    fn omissions_are_grouped_by_their_culprit() {
        let helper = |name: &str| Helper { role: HelperRole::Validator, name: name.to_owned() };
        let invalid =
            |words: &str| Cause::InvalidInput { validator: helper("v"), words: words.to_owned() };
        let crash = |name| {
            let failure = HelperFailure { helper: helper(name), fault: None, printed: "".into() };
            Cause::HelperFailed(Box::new(failure))
        };
        let first = omission("a", 1, invalid("n is 0"));
        assert!(first.is_like(&omission("a", 2, invalid("n is 99"))));
        assert!(!first.is_like(&omission("b", 1, invalid("n is 0"))));
        assert!(!first.is_like(&omission("a", 1, crash("v"))));
        assert!(omission("a", 1, crash("x")).is_like(&omission("b", 2, crash("x"))));
        assert!(!omission("a", 1, crash("x")).is_like(&omission("a", 1, crash("y"))));
    }
}
