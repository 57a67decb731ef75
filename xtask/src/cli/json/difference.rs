//! The schema of a difference in the stream of `--events`. A field that does not apply is left out.

use serde::Serialize;

use crate::compare::{
    Advice, Deviation, Difference, Excerpt, Found, Line, Mismatch, ValueMismatch, ValuePath,
};

#[derive(Default, Serialize)]
pub struct DifferenceJson {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<ExcerptJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<ExcerptJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<FoundJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    got: Option<FoundJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<PathJson>,
    #[serde(flatten)]
    deviation: Option<DeviationJson>,
}

#[derive(Serialize)]
pub struct ExcerptJson {
    line: u64,
    column: u64,
    lines: Vec<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    number: u64,
    text: String,
    /// How many characters of `text` come before the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<usize>,
}

/// What one side has at the place.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum FoundJson {
    Token { text: String },
    Space,
    Tab,
    CarriageReturn,
    EndOfLine,
    EndOfFile,
    Value { text: String },
    List { length: usize },
}

#[derive(Serialize)]
struct PathJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    indices: Vec<usize>,
}

#[derive(Serialize)]
struct DeviationJson {
    /// An infinite error is written as `null`.
    error: f64,
    tolerance: f64,
}

pub fn difference(difference: &Difference) -> DifferenceJson {
    DifferenceJson {
        output: difference.got.as_ref().map(excerpt),
        answer: difference.expected.as_ref().map(excerpt),
        ..mismatch(&difference.mismatch)
    }
}

/// The keys and the values, as TOML, that would accept the output.
pub fn settings(advice: &Advice) -> Vec<(&'static str, String)> {
    advice.settings().iter().map(|setting| (setting.key(), setting.toml_value())).collect()
}

pub fn excerpt(excerpt: &Excerpt) -> ExcerptJson {
    let lines = excerpt.lines.iter().map(|Line { number, text, mark }| LineJson {
        number: *number,
        text: text.clone(),
        mark: mark.map(|byte| text[..byte].chars().count()),
    });
    ExcerptJson { line: excerpt.line, column: excerpt.column, lines: lines.collect() }
}

fn of_kind(kind: &'static str) -> DifferenceJson {
    DifferenceJson { kind, ..DifferenceJson::default() }
}

fn mismatch(mismatch: &Mismatch) -> DifferenceJson {
    match mismatch {
        Mismatch::Text { expected, got, deviation, .. } => DifferenceJson {
            expected: Some(found(expected)),
            got: Some(found(got)),
            deviation: deviation.map(DeviationJson::of),
            ..of_kind("text")
        },
        Mismatch::Lines { .. } => of_kind("lines"),
        Mismatch::Value { path, mismatch } => {
            DifferenceJson { path: Some(PathJson::of(path)), ..value_mismatch(mismatch) }
        }
        Mismatch::NoReturn => of_kind("no_return"),
        Mismatch::NotAnAnswer { expected, got } => DifferenceJson {
            expected: expected.as_deref().map(value),
            got: Some(value(got)),
            ..of_kind("not_an_answer")
        },
    }
}

fn value_mismatch(mismatch: &ValueMismatch) -> DifferenceJson {
    match mismatch {
        ValueMismatch::Unequal { expected, got, deviation } => DifferenceJson {
            expected: Some(value(expected)),
            got: Some(value(got)),
            deviation: deviation.map(DeviationJson::of),
            ..of_kind("value")
        },
        ValueMismatch::Length { expected, got } => DifferenceJson {
            expected: Some(FoundJson::List { length: *expected }),
            got: Some(FoundJson::List { length: *got }),
            ..of_kind("length")
        },
        ValueMismatch::Missing(element) => {
            DifferenceJson { expected: Some(value(element)), ..of_kind("missing_element") }
        }
        ValueMismatch::Extra(element) => {
            DifferenceJson { got: Some(value(element)), ..of_kind("extra_element") }
        }
    }
}

fn found(found: &Found) -> FoundJson {
    match found {
        Found::Token(token) => FoundJson::Token { text: token.clone() },
        Found::Space => FoundJson::Space,
        Found::Tab => FoundJson::Tab,
        Found::CarriageReturn => FoundJson::CarriageReturn,
        Found::EndOfLine => FoundJson::EndOfLine,
        Found::EndOfFile => FoundJson::EndOfFile,
    }
}

fn value(text: &str) -> FoundJson {
    FoundJson::Value { text: text.to_owned() }
}

impl PathJson {
    fn of(ValuePath { call, indices }: &ValuePath) -> Self {
        PathJson {
            call: call.as_ref().map(|call| call.number),
            method: call.as_ref().map(|call| call.method.clone()),
            indices: indices.clone(),
        }
    }
}

impl DeviationJson {
    fn of(deviation: Deviation) -> Self {
        DeviationJson { error: deviation.error, tolerance: deviation.tolerance }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use serde_json::{Value, json, to_value};

    use super::*;
    use crate::base::settings::Compare;
    use crate::compare::{
        Comparison, DesignCall, OddCharacter, Rules, Setting, Tolerance, compare,
    };

    fn of_texts(output: &str, answer: &str, rules: Rules) -> Value {
        match compare(&mut Cursor::new(output), &mut Cursor::new(answer), rules).unwrap() {
            Comparison::Different(found) => to_value(difference(&found)).unwrap(),
            Comparison::Same(_) => panic!("{output:?} passes for {answer:?}"),
        }
    }

    fn of_mismatch(mismatch: Mismatch) -> Value {
        to_value(difference(&mismatch.into())).unwrap()
    }

    #[test]
    fn texts_have_both_places_with_marks_in_characters() {
        let rules = Rules { tolerance: Some(Tolerance::either(0.1)), ..Rules::default() };
        let expected = json!({
            "kind": "text",
            "output": {"line": 2, "column": 3, "lines": [
                {"number": 1, "text": "a"},
                {"number": 2, "text": "한 1.5", "mark": 2},
            ]},
            "answer": {"line": 1, "column": 5, "lines": [
                {"number": 1, "text": "a 한 1.0", "mark": 4},
            ]},
            "expected": {"kind": "token", "text": "1.0"},
            "got": {"kind": "token", "text": "1.5"},
            "error": 0.5,
            "tolerance": 0.1,
        });
        assert_eq!(of_texts("a\n한 1.5\n", "a 한 1.0\n", rules), expected);
    }

    #[test]
    fn spacing_and_ends_are_kinds_without_text() {
        let exact = Rules { compare: Compare::Exact, ..Rules::default() };
        for (output, kind) in
            [("1 ", "space"), ("1\t", "tab"), ("1\r\n", "carriage_return"), ("1", "end_of_file")]
        {
            let found = of_texts(output, "1\n", exact);
            assert_eq!(found["got"], json!({"kind": kind}));
            assert_eq!(found["expected"], json!({"kind": "end_of_line"}));
        }
    }

    #[test]
    fn a_line_without_a_partner_has_only_its_own_side() {
        let rules = Rules { compare: Compare::Unordered, ..Rules::default() };
        let lines = json!([{"number": 1, "text": "b", "mark": 0}, {"number": 2, "text": "a"}]);
        let expected = json!({"kind": "lines", "output": {"line": 1, "column": 1, "lines": lines}});
        assert_eq!(of_texts("b\na\n", "a\n", rules), expected);
    }

    #[test]
    fn values_have_a_path() {
        let call = Some(DesignCall { number: 2, method: "load".to_owned() });
        let deviation = Some(Deviation { error: f64::INFINITY, tolerance: 1e-5, within: false });
        let unequal = Mismatch::Value {
            path: ValuePath { call, indices: vec![3, 0] },
            mismatch: ValueMismatch::Unequal {
                expected: "0.0".to_owned(),
                got: "1.0".to_owned(),
                deviation,
            },
        };
        let expected = json!({
            "kind": "value",
            "expected": {"kind": "value", "text": "0.0"},
            "got": {"kind": "value", "text": "1.0"},
            "path": {"call": 2, "method": "load", "indices": [3, 0]},
            "error": null,
            "tolerance": 1e-5,
        });
        assert_eq!(of_mismatch(unequal), expected);
    }

    #[test]
    fn lists_and_outputs_that_are_no_answer_have_kinds_of_their_own() {
        let in_list =
            |mismatch| of_mismatch(Mismatch::Value { path: ValuePath::default(), mismatch });
        let (path, one) = (json!({"indices": []}), json!({"kind": "value", "text": "1"}));
        let list = |length: usize| json!({"kind": "list", "length": length});
        assert_eq!(
            in_list(ValueMismatch::Length { expected: 0, got: 2 }),
            json!({"kind": "length", "expected": list(0), "got": list(2), "path": path})
        );
        assert_eq!(
            in_list(ValueMismatch::Missing("1".to_owned())),
            json!({"kind": "missing_element", "expected": one, "path": path})
        );
        assert_eq!(
            in_list(ValueMismatch::Extra("1".to_owned())),
            json!({"kind": "extra_element", "got": one, "path": path})
        );
        assert_eq!(of_mismatch(Mismatch::NoReturn), json!({"kind": "no_return"}));
        assert_eq!(
            of_mismatch(Mismatch::NotAnAnswer { expected: None, got: "1".to_owned() }),
            json!({"kind": "not_an_answer", "got": one})
        );
    }

    #[test]
    fn settings_are_keys_with_values_in_toml() {
        let advised = vec![Setting::Tolerance { digits: 4 }, Setting::Compare(Compare::Lines)];
        assert_eq!(
            settings(&Advice::TextSettings(advised)),
            [("tolerance", "1e-4".to_owned()), ("compare", "\"lines\"".to_owned())]
        );
        assert_eq!(settings(&Advice::OddCharacter(OddCharacter::MinusSign)), []);
    }
}
