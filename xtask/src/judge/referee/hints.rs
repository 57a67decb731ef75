//! Hints that a wrong answer may be right, under a rule of the problem that ladle was not told of.

use std::path::Path;

use crate::base::files;
use crate::compare::{self, Difference, Rules};
use crate::judge::report::{Hint, Undecided};

/// Larger files are not searched for a resemblance.
const LARGEST: u64 = 1 << 20;

pub fn on_wrong_answer(difference: &Difference, output: &Path, answer: &Path) -> Vec<Hint> {
    let texts = small_text(output).zip(small_text(answer));
    let texts_are = |test: fn(&str, &str) -> bool| {
        texts.as_ref().is_some_and(|(output, answer)| test(output, answer))
    };
    let only_in = difference.only_in();
    let is_reordered = only_in.order || only_in.inner_order;
    if is_reordered && texts_are(compare::differs_in_yes_and_no) {
        return Vec::new();
    }
    let mut hints = Vec::from_iter(difference.advice.clone().map(Hint::Advice));
    if only_in.letter_case {
        hints.push(Hint::MayIgnoreCase);
    }
    if is_reordered {
        hints.push(Hint::MayAllowAnyOrder(only_in));
    }
    if !only_in.last_digits && texts_are(compare::looks_like_another_answer) {
        hints.push(Hint::MayBeAnotherAnswer);
    }
    hints
}

/// How to get a verdict on an output that differs from the answer, and may be right.
pub fn on_undecided(why: Undecided, difference: &Difference, rules: Rules) -> Vec<Hint> {
    match why {
        Undecided::ScoresZero => Vec::new(),
        Undecided::Order(orders) => vec![Hint::OrderUndecided(orders)],
        Undecided::NeedsChecker => {
            // With the order free, a wrong output that holds the right elements would be accepted.
            let only_in = difference.only_in();
            let frees_order = only_in.order || only_in.inner_order;
            let advice = difference.advice.clone().filter(|_| !frees_order);
            let mut hints = Vec::from_iter(advice.map(Hint::Advice));
            hints.push(Hint::NeedsChecker);
            if rules.tolerance.is_some() {
                hints.push(Hint::MayHaveOneAnswer);
            }
            hints
        }
    }
}

fn small_text(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.len() <= LARGEST)?;
    files::read_text(path).ok()
}
