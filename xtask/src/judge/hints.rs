//! Hints that a wrong answer may be right, under a rule of the problem that ladle was not told of.

use std::path::Path;

use super::undecided::order_flags;
use crate::compare::{self, Difference};
use crate::files;

/// Larger files are not searched for a resemblance.
const LARGEST: u64 = 1 << 20;

/// `command` is the `ladle new` that changes the problem.
pub fn on_wrong_answer(
    command: &str,
    difference: &Difference,
    output: &Path,
    answer: &Path,
) -> Vec<String> {
    let only_in = difference.only_in.unwrap_or_default();
    let mut hints = Vec::new();
    if only_in.letter_case {
        hints.push(format!("if the site takes either case, run `{command} --ignore-case`"));
    }
    if only_in.order || only_in.inner_order {
        let flags = order_flags(only_in, "any");
        hints.push(format!("if the statement allows any order, run `{command} {flags}`"));
    }
    if !only_in.last_digits
        && let (Some(output), Some(answer)) = (small_text(output), small_text(answer))
        && compare::looks_like_another_answer(&output, &answer)
    {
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
