//! What it means that an output differs from the answer, where other answers may be right too.

use super::report::CaseReport;
use crate::compare::{Aspects, Difference, Rules};
use crate::text::counted;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Undecided {
    /// The problem has several answers.
    NeedsChecker,
    /// It differs only in these orders, which may or may not be free.
    Order(Aspects),
    /// It scores 0, as an invalid output would, and so does the answer.
    ScoresZero,
}

impl Undecided {
    /// How to get a verdict, by the `command` that changes the problem.
    pub(super) fn advice(
        self,
        command: &str,
        difference: &Difference,
        rules: Rules,
    ) -> Vec<String> {
        match self {
            Undecided::NeedsChecker => checker_advice(command, difference, rules),
            Undecided::ScoresZero => Vec::new(),
            Undecided::Order(orders) => {
                let what = match (orders.order, orders.inner_order) {
                    (true, true) => "the order of the list and within its lists",
                    (true, false) => "the order of the list",
                    (false, _) => "the order within the inner lists",
                };
                let [any, fixed] = ["any", "fixed"].map(|value| order_flags(orders, value));
                vec![
                    format!("it differs only in {what}; see whether the statement allows that"),
                    format!("`{command} {any}` accepts it, and `{command} {fixed}` rejects it"),
                ]
            }
        }
    }
}

fn checker_advice(command: &str, difference: &Difference, rules: Rules) -> Vec<String> {
    // With the order free, a wrong output that holds the right elements would be accepted.
    let frees_order = difference.only_in.is_some_and(|it| it.order || it.inner_order);
    let mut lines = Vec::from_iter(difference.advice.clone().filter(|_| !frees_order));
    lines.push(format!(
        "answers may differ, so a checker is needed; `{command} --checker` starts one"
    ));
    // Sites also have a checker just to allow an error in numbers.
    if rules.tolerance.is_some() {
        lines.push(format!("if there is only one right answer, run `{command} --one-answer`"));
    }
    lines
}

/// The flags of `new` that give these `orders` a `value`.
pub(super) fn order_flags(orders: Aspects, value: &str) -> String {
    let flags = [(orders.order, "--order"), (orders.inner_order, "--inner-order")];
    let given = flags.iter().filter(|(is_meant, _)| *is_meant);
    Vec::from_iter(given.map(|(_, flag)| format!("{flag} {value}"))).join(" ")
}

/// Whether the output differs from the answer, and only a checker can tell if it is right.
pub fn needs_checker(case: &CaseReport) -> bool {
    case.undecided == Some(Undecided::NeedsChecker)
}

/// Whether the output is the answer in another order, which may or may not be allowed.
pub fn has_undecided_order(case: &CaseReport) -> bool {
    matches!(case.undecided, Some(Undecided::Order(_)))
}

/// Why a problem is not accepted though none of its `cases` has failed, if that is so.
pub fn why_undecided(cases: &[CaseReport]) -> Option<String> {
    let differing = Vec::from_iter(cases.iter().filter_map(|case| case.undecided));
    let share = format!("{} of {}", differing.len(), counted(cases.len(), "case"));
    Some(match differing.first()? {
        Undecided::NeedsChecker => {
            format!("not the stored answer in {share}; only a checker can tell if it is right")
        }
        Undecided::ScoresZero => format!("a score of 0 in {share}, which may be valid or not"),
        Undecided::Order(_) => {
            format!("in another order in {share}; only the statement can tell if that is right")
        }
    })
}
