//! Whether a statement's words suggest that several answers are right.
//!
//! This is a guess from the site's usual phrases. It only ever leaves an answer undecided.

use super::order::{Order, Orders};
use super::phrases::*;
use super::sentence::Sentence;
use super::statement::Fitted;
use crate::base::settings::{Compare, Settings};
use crate::compare::Comparison;

/// `examples` tell the answer's type, and what the statement's other answers are set against. One
/// that has an example's inner lists in another order leaves that order undecided in `orders`.
pub fn has_several_answers(
    sentences: &[Sentence],
    examples: &[&Fitted],
    is_design: bool,
    orders: &mut Orders,
) -> bool {
    sentences.iter().any(|sentence| {
        allows_any_answer(sentence)
            || is_design && sentence.has(&AT_RANDOM)
            || !sentence.has(&NO_OTHER_ANSWER) && names_another_answer(sentence, examples, orders)
    })
}

fn allows_any_answer(sentence: &Sentence) -> bool {
    sentence.has(&ANY_ANSWER) && !sentence.has(&NO_OTHER_ANSWER) && !sentence.has(&OF_A_BEST_VALUE)
}

/// Reads a sentence such as "[4,9] is also accepted". An example's answer in an order that may be
/// free is not another.
fn names_another_answer(sentence: &Sentence, examples: &[&Fitted], orders: &mut Orders) -> bool {
    let names_answer = sentence.has(&OTHER_ANSWER);
    if !names_answer && (!sentence.has(&OTHER_VALUE) || sentence.has(&BUT)) {
        return false;
    }
    let mut values = sentence.values();
    values.retain(|value| examples.iter().any(|example| example.case.has_type_of(value)));
    if values.is_empty() {
        return names_answer && !(orders.outer != Order::Fixed && sentence.has(&OF_ORDER));
    }
    values.retain(|value| !is_reordered(value, examples, *orders));
    let with_inner = Orders { inner: Order::Undecided, ..*orders };
    if orders.outer != Order::Fixed
        && !values.is_empty()
        && values.iter().all(|value| is_reordered(value, examples, with_inner))
    {
        *orders = with_inner;
        return false;
    }
    !values.is_empty()
}

/// Whether `value` is the answer of some example, but for the `orders` that are not fixed.
fn is_reordered(value: &str, examples: &[&Fitted], orders: Orders) -> bool {
    let settings = Settings {
        compare: (orders.outer != Order::Fixed).then_some(Compare::Unordered),
        unordered_inner: orders.inner != Order::Fixed,
        ..Settings::default()
    };
    examples.iter().any(|Fitted { case, answer }| {
        let compared = answer.as_ref().map(|answer| case.compare(value, answer, "", &settings));
        matches!(compared, Ok(Ok(Comparison::Same(_))))
    })
}
