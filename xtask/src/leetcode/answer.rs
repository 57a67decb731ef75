//! Judges what a solution answered to a case.

use anyhow::{Context, Result};

use super::case::{Expects, TypedCase, tokens_of};
use super::difference::{FREEDOMS, Unmatched, ValueMatch, ValueRules, worse};
use super::json::{Document, Json, beginning, brief};
use super::types::{ANY_INTEGER, Type};
use super::value::Value;
use crate::base::settings::Settings;
use crate::compare::{Advice, Aspects, Comparison, DesignCall, Difference, Mismatch};

const ANSWER: &str = "the answer";

impl TypedCase {
    /// Compares the driver's `output` with the `expected` answer, by value. It is an error if that
    /// answer, which `origin` names, is not in LeetCode's text.
    pub fn compare(
        &self,
        output: &str,
        expected: &str,
        origin: &str,
        settings: &Settings,
    ) -> Result<Comparison> {
        let expected = self.answer(expected, origin)?;
        let Ok(got) = self.answer(output, "") else {
            let difference = Self::why_no_answer(output, Some(&expected.to_string()));
            return Ok(Comparison::Different(Box::new(difference)));
        };
        let rules = ValueRules::of(settings);
        let mut difference = match self.matched(rules, &got, &expected) {
            Ok(worst) => return Ok(Comparison::Same(worst)),
            Err(Unmatched::Undecided(why)) => return Err(why.into()),
            Err(Unmatched::Differs { path, mismatch }) => {
                Difference::from(Mismatch::Value { path, mismatch: *mismatch })
            }
        };
        for freedom in FREEDOMS {
            let freer = rules.freeing(Aspects::freed_by(freedom));
            if freer != rules && self.matched(freer, &got, &expected).is_ok() {
                difference.advice = Some(Advice::ValueSettings(freedom.to_vec()));
                break;
            }
        }
        Ok(Comparison::Different(Box::new(difference)))
    }

    /// Which of the `open` orders would have to be free for an `output` that differs to be right.
    pub fn orders_to_free(
        &self,
        output: &str,
        expected: &str,
        settings: &Settings,
        open: Aspects,
    ) -> Result<Option<Aspects>> {
        let (Ok(got), Ok(expected)) = (self.answer(output, ""), self.answer(expected, "")) else {
            return Ok(None);
        };
        let is_open = |free: &Aspects| {
            let order = free.order && open.order;
            let inner_order = free.inner_order && open.inner_order;
            *free == Aspects { order, inner_order, ..Aspects::default() }
        };
        for free in FREEDOMS.into_iter().map(Aspects::freed_by).filter(is_open) {
            match self.matched(ValueRules::of(settings).freeing(free), &got, &expected) {
                Ok(_) => return Ok(Some(free)),
                Err(Unmatched::Undecided(why)) => return Err(why.into()),
                Err(Unmatched::Differs { .. }) => {}
            }
        }
        Ok(None)
    }

    /// Whether both are answers, and the site would print the same for them. No setting counts.
    pub fn is_printed_alike(&self, one: &str, other: &str) -> bool {
        let printed = |written: &str| {
            let mut value = self.answer(written, "").ok()?;
            value.round();
            Some(value)
        };
        printed(one).is_some_and(|one| printed(other) == Some(one))
    }

    /// What is wrong with an `output` that is not in LeetCode's text. Where a checker decides, no
    /// value is `expected`.
    pub fn why_no_answer(output: &str, expected: Option<&str>) -> Difference {
        Difference::from(match output.trim() {
            "" => Mismatch::NoReturn,
            output => {
                Mismatch::NotAnAnswer { expected: expected.map(beginning), got: beginning(output) }
            }
        })
    }

    /// The results in an answer as the driver's tokens, for a checker. Calls that return nothing
    /// are left out.
    pub fn results(&self, written: &str, origin: &str) -> Result<Vec<String>> {
        let typed = match (&self.expects, self.answer(written, origin)?) {
            (Expects::Calls(calls), Value::List(results)) => {
                calls.iter().map(|(_, holds)| holds).zip(results).collect()
            }
            (Expects::Value(holds) | Expects::FirstK(holds), value) => vec![(holds, value)],
            // A node is known only by its value, and so is a tree of that one node.
            (Expects::Node, value) => vec![(&Type::Tree, Value::Tree(vec![value]))],
            (_, count) => vec![(&Type::Integer(ANY_INTEGER), count)],
        };
        let tokens = |(holds, value): (&Type, Value)| {
            let text = value.to_string();
            tokens_of(holds, &text)
                .with_context(|| format!("{origin}: expected {holds}, found `{}`", brief(&text)))
        };
        typed.into_iter().filter(|(holds, _)| **holds != Type::Unit).map(tokens).collect()
    }

    /// Whether `written` can be an answer to this case, right or wrong.
    pub fn is_answer(&self, written: &str) -> bool {
        self.answer(written, "").is_ok()
    }

    /// As [`Self::is_answer`], with the reason why not. `origin` names the text in it.
    pub fn ensure_answer(&self, written: &str, origin: &str) -> Result<()> {
        self.answer(written, origin).map(drop)
    }

    /// Whether `written` is an answer, and one of the type that the method gives.
    pub fn has_type_of(&self, written: &str) -> bool {
        self.results(written, "").is_ok()
    }

    /// How many levels of lists, linked or not, the answer has, or the deepest result of a design
    /// problem.
    pub fn answer_depth(&self) -> usize {
        fn depth(holds: &Type) -> usize {
            match holds {
                Type::Vec(element) => 1 + depth(element),
                other => usize::from(*other == Type::List),
            }
        }
        match &self.expects {
            Expects::Value(holds) | Expects::FirstK(holds) => depth(holds),
            Expects::Count | Expects::Node => 0,
            Expects::Calls(calls) => calls.iter().map(|(_, holds)| depth(holds)).max().unwrap_or(0),
        }
    }

    fn answer(&self, written: &str, origin: &str) -> Result<Value> {
        let holds = match &self.expects {
            Expects::FirstK(holds) => return first_k(written, holds, origin),
            Expects::Value(holds) => holds,
            _ => &Type::Unit,
        };
        let document = Document::new(written, origin)?;
        let mut values = document.values();
        let json = values.expect(ANSWER)?;
        let has_list = json.0.starts_with('[') || values.rest().starts_with('[');
        if matches!(self.expects, Expects::Count) && has_list {
            let why = "the method returns a number, but the answer has a list; if that is the \
                       first k elements, set first_k = true in problem.toml";
            return Err(document.fault(json.0, why));
        }
        values.finish("an answer is one value")?;
        Ok(match &self.expects {
            Expects::Node => Value::read(node_value(json), holds),
            Expects::Calls(calls) => {
                let results = json.elements().filter(|results| results.len() == calls.len());
                let why = format!("expected a list of {} results, one for each call", calls.len());
                let results = results.ok_or_else(|| document.fault(json.0, &why))?.into_iter();
                Value::List(
                    results.zip(calls).map(|(json, call)| Value::read(json, &call.1)).collect(),
                )
            }
            _ => Value::read(json, holds),
        })
    }

    fn matched(&self, rules: ValueRules, got: &Value, expected: &Value) -> ValueMatch {
        let (Expects::Calls(calls), Value::List(got), Value::List(expected)) =
            (&self.expects, got, expected)
        else {
            return rules.compare(got, expected);
        };
        // The calls keep their order under any setting: the rules apply to each result.
        let mut worst = None;
        for (index, (name, _)) in calls.iter().enumerate() {
            let deviation = rules.compare(&got[index], &expected[index]).map_err(|unmatched| {
                unmatched.in_call(DesignCall { number: index + 1, method: name.clone() })
            })?;
            worst = worse(worst, deviation);
        }
        Ok(worst)
    }
}

/// The value of a node that is written either by that value or as its whole subtree.
fn node_value(json: Json) -> Json {
    json.elements().map_or(json, |subtree| subtree.first().copied().unwrap_or(Json("null")))
}

/// Reads `[1,2]` as the site's console has it, or `2, nums = [1,2,_]` as its statement does.
fn first_k(written: &str, holds: &Type, origin: &str) -> Result<Value> {
    let is_filler = |c: char| c == '_' || c == ',' || c.is_whitespace();
    let whole = Document::new(written, origin)?;
    let trimmed = match whole.text().trim_end().strip_suffix(']') {
        Some(open) => format!("{}]", open.trim_end_matches(is_filler)),
        None => whole.text().to_owned(),
    };
    let document = Document::new(&trimmed, origin)?;
    let mut values = document.values();
    let first = values.expect(ANSWER)?;
    let count = first.0.parse::<usize>().ok();
    let list =
        if count.is_some() { values.expect("the list of the first k elements")? } else { first };
    values.finish("an answer is one list")?;
    let mut value = Value::read(list, holds);
    if let (Some(count), Value::List(elements)) = (count, &mut value) {
        if elements.len() < count {
            return Err(document.fault(list.0, &format!("expected at least k = {count} elements")));
        }
        elements.truncate(count);
    }
    Ok(value)
}
