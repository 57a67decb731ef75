//! Hints that a wrong answer may be right, under a rule of the problem that ladle was not told of.

use std::path::Path;

use super::undecided::order_flags;
use crate::compare::{self, Difference};
use crate::files;

/// Larger files are not searched for a resemblance.
const LARGEST: u64 = 1 << 20;

/// The lines that follow the `difference`. `command` is the `ladle new` that changes the problem.
pub fn on_wrong_answer(
    command: &str,
    difference: &Difference,
    output: &Path,
    answer: &Path,
) -> Vec<String> {
    let texts = small_text(output).zip(small_text(answer));
    let texts_are = |test: fn(&str, &str) -> bool| {
        texts.as_ref().is_some_and(|(output, answer)| test(output, answer))
    };
    let only_in = difference.only_in.unwrap_or_default();
    let is_reordered = only_in.order || only_in.inner_order;
    if is_reordered && texts_are(compare::differs_in_yes_and_no) {
        return Vec::new();
    }
    let mut hints = Vec::from_iter(difference.advice.clone());
    if only_in.letter_case {
        hints.push(format!("if the site takes either case, run `{command} --ignore-case`"));
    }
    if is_reordered {
        let flags = order_flags(only_in, "any");
        hints.push(format!("if the statement allows any order, run `{command} {flags}`"));
    }
    if !only_in.last_digits && texts_are(compare::looks_like_another_answer) {
        hints.push(format!(
            "this may be another valid answer; if the statement allows several, \
             run `{command} --several-answers`"
        ));
    }
    hints
}

fn small_text(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.len() <= LARGEST)?;
    files::read_text(path).ok()
}
