//! The sentences for what a comparison finds.

use crate::base::settings::Compare;
use crate::base::text::printable;
use crate::compare::{
    Advice, DesignCall, Deviation, Difference, Found, Mismatch, OddCharacter, Setting,
    ValueMismatch, ValuePath,
};

/// One line that gives the place, what was expected and what came.
pub fn difference(difference: &Difference) -> String {
    match &difference.mismatch {
        Mismatch::Text { line, column, expected, got, deviation } => {
            let (expected, got) = (found(expected), found(got));
            let error =
                deviation.map_or(String::new(), |Deviation { error, tolerance, .. }| {
                    format!(" (error {error:.1e} > {tolerance:e})")
                });
            format!("line {line}, column {column}: expected {expected}, got {got}{error}")
        }
        Mismatch::Lines { extra, missing } => {
            let extra = extra.map(|line| format!("line {line} of the output is not expected"));
            let missing = missing.map(|line| format!("line {line} of the answer is missing"));
            Vec::from_iter(extra.into_iter().chain(missing)).join(", and ")
        }
        Mismatch::Value { path, mismatch } => {
            value_path(path) + &printable(&value_mismatch(mismatch))
        }
        Mismatch::NoReturn => "the program ended before the method returned".to_owned(),
        Mismatch::NotAnAnswer { expected, got } => {
            let expected = expected.as_deref().unwrap_or("a result");
            printable(&format!("expected {expected}, got {got}"))
        }
    }
}

/// `settings_file` is the name of the file that holds the problem's settings.
pub fn advice(advice: &Advice, settings_file: &str) -> String {
    match advice {
        Advice::TextSettings(settings) => {
            let aspects = Vec::from_iter(settings.iter().map(freed_by)).join(" and ");
            let quoted = settings.iter().map(|setting| format!("`{}`", assignment(setting)));
            let settings = Vec::from_iter(quoted).join(" and ");
            format!("it differs only in {aspects}; {settings} in {settings_file} would accept it")
        }
        Advice::ValueSettings(settings) => {
            let settings = Vec::from_iter(settings.iter().map(assignment)).join(" with ");
            format!("{settings} in {settings_file} would accept this")
        }
        Advice::OddCharacter(character) => odd_character(*character),
    }
}

fn found(found: &Found) -> String {
    match found {
        Found::Token(token) => format!("`{token}`"),
        Found::Space => "a space".to_owned(),
        Found::Tab => "a tab".to_owned(),
        Found::CarriageReturn => "a carriage return".to_owned(),
        Found::EndOfLine => "the end of the line".to_owned(),
        Found::EndOfFile => "the end of the output".to_owned(),
    }
}

/// What comes before the mismatch, such as "call 2 (`ids`): at [0]: ". It may be empty.
fn value_path(path: &ValuePath) -> String {
    let mut words = String::new();
    if let Some(DesignCall { number, method }) = &path.call {
        words += &format!("call {number} (`{method}`): ");
    }
    if !path.indices.is_empty() {
        let indices = String::from_iter(path.indices.iter().map(|index| format!("[{index}]")));
        words += &format!("at {indices}: ");
    }
    words
}

fn value_mismatch(mismatch: &ValueMismatch) -> String {
    match mismatch {
        ValueMismatch::Unequal { expected, got, deviation } => {
            let error =
                deviation.map_or(String::new(), |Deviation { error, tolerance, .. }| {
                    format!(" (error {error:.1e}, tolerance {tolerance:e})")
                });
            format!("expected {expected}, got {got}{error}")
        }
        ValueMismatch::Length { expected, got } => {
            format!("expected a list of length {expected}, got length {got}")
        }
        ValueMismatch::Missing(element) => format!("{element} is missing from the list"),
        ValueMismatch::Extra(element) => format!("{element} is one too many in the list"),
    }
}

fn assignment(setting: &Setting) -> String {
    format!("{} = {}", setting.key(), setting.toml_value())
}

fn freed_by(setting: &Setting) -> &'static str {
    match setting {
        Setting::Tolerance { .. } => "the last digits",
        Setting::IgnoreCase => "the letter case",
        Setting::Compare(Compare::Unordered) => "the order of the lines",
        Setting::Compare(Compare::Tokens | Compare::Lines | Compare::Exact) => "the spacing",
        Setting::UnorderedInner => "the order within the inner lists",
    }
}

fn odd_character(character: OddCharacter) -> String {
    const COPIED: &str = "as text from a web page may; type it anew";
    const SAVED: &str = "so save it as UTF-8";
    let (what, way_out) = match character {
        OddCharacter::NoBreakSpace => ("a no-break space", COPIED),
        OddCharacter::ZeroWidthSpace => ("a zero-width space", COPIED),
        OddCharacter::MinusSign => ("a typographic minus sign", COPIED),
        OddCharacter::NotUtf8 => ("bytes of another encoding", SAVED),
        OddCharacter::ZeroByte => ("zero bytes, like UTF-16 with no mark", SAVED),
    };
    format!("the answer file has {what}, {way_out}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOO_FAR: Deviation = Deviation { error: 1.2e-5, tolerance: 1e-5, within: false };

    fn worded(mismatch: Mismatch) -> String {
        difference(&mismatch.into())
    }

    #[test]
    fn a_place_in_a_text_is_named_with_what_stands_there() {
        let text = |expected, got, deviation| {
            worded(Mismatch::Text { line: 40001, column: 3, expected, got, deviation })
        };
        let token = |text: &str| Found::Token(text.to_owned());
        assert_eq!(
            text(token("…zy"), token("…xy"), None),
            "line 40001, column 3: expected `…zy`, got `…xy`"
        );
        assert_eq!(
            text(token("0.625"), token("0.625012"), Some(TOO_FAR)),
            "line 40001, column 3: expected `0.625`, got `0.625012` (error 1.2e-5 > 1e-5)"
        );
        for (got, words) in [
            (Found::Space, "a space"),
            (Found::Tab, "a tab"),
            (Found::CarriageReturn, "a carriage return"),
            (Found::EndOfLine, "the end of the line"),
            (Found::EndOfFile, "the end of the output"),
        ] {
            let sentence = format!("line 40001, column 3: expected `6`, got {words}");
            assert_eq!(text(token("6"), got, None), sentence);
        }
    }

    #[test]
    fn lines_without_a_partner_are_named_by_number() {
        let lines = |extra, missing| worded(Mismatch::Lines { extra, missing });
        assert_eq!(lines(Some(40001), None), "line 40001 of the output is not expected");
        assert_eq!(lines(None, Some(2)), "line 2 of the answer is missing");
        assert_eq!(
            lines(Some(10), Some(2)),
            "line 10 of the output is not expected, and line 2 of the answer is missing"
        );
    }

    fn unequal(expected: &str, got: &str, deviation: Option<Deviation>) -> ValueMismatch {
        ValueMismatch::Unequal { expected: expected.to_owned(), got: got.to_owned(), deviation }
    }

    #[test]
    fn values_are_shown_in_the_sites_text() {
        for (mismatch, sentence) in [
            (unequal(r#""a b""#, r#""a  b""#, None), r#"expected "a b", got "a  b""#),
            (
                unequal("0.625", "0.625012", Some(TOO_FAR)),
                "expected 0.625, got 0.625012 (error 1.2e-5, tolerance 1e-5)",
            ),
            (
                ValueMismatch::Length { expected: 0, got: 2 },
                "expected a list of length 0, got length 2",
            ),
            (ValueMismatch::Missing("1".to_owned()), "1 is missing from the list"),
            (ValueMismatch::Extra("1".to_owned()), "1 is one too many in the list"),
        ] {
            assert_eq!(worded(Mismatch::Value { path: ValuePath::default(), mismatch }), sentence);
        }
    }

    #[test]
    fn the_call_and_the_indices_come_first() {
        let at = |call, indices| {
            let path = ValuePath { call, indices };
            worded(Mismatch::Value { path, mismatch: unequal("1", "2", None) })
        };
        let call = || Some(DesignCall { number: 2, method: "ids".to_owned() });
        assert_eq!(at(None, vec![0]), "at [0]: expected 1, got 2");
        assert_eq!(at(call(), vec![]), "call 2 (`ids`): expected 1, got 2");
        assert_eq!(at(call(), vec![2, 0]), "call 2 (`ids`): at [2][0]: expected 1, got 2");
    }

    #[test]
    fn an_output_that_is_no_answer_is_shown_safely() {
        let unread = |expected: Option<&str>, got: &str| {
            let (expected, got) = (expected.map(str::to_owned), got.to_owned());
            worded(Mismatch::NotAnAnswer { expected, got })
        };
        assert_eq!(worded(Mismatch::NoReturn), "the program ended before the method returned");
        assert_eq!(unread(Some("[1]"), "[1"), "expected [1], got [1");
        assert_eq!(unread(None, "[1"), "expected a result, got [1");
        assert!(!unread(None, "\x1b[2J").contains('\x1b'));
    }

    #[test]
    fn advice_names_the_settings_and_their_file() {
        let for_text = |settings: &[_]| advice(&Advice::TextSettings(settings.to_vec()), "a.toml");
        assert_eq!(
            for_text(&[Setting::Tolerance { digits: 4 }, Setting::Compare(Compare::Lines)]),
            "it differs only in the last digits and the spacing; `tolerance = 1e-4` and \
             `compare = \"lines\"` in a.toml would accept it"
        );
        assert_eq!(
            for_text(&[Setting::IgnoreCase, Setting::Compare(Compare::Tokens)]),
            "it differs only in the letter case and the spacing; `ignore_case = true` and \
             `compare = \"tokens\"` in a.toml would accept it"
        );
        assert_eq!(
            for_text(&[Setting::Compare(Compare::Unordered)]),
            "it differs only in the order of the lines; `compare = \"unordered\"` in a.toml \
             would accept it"
        );
        let for_values =
            |settings: &[_]| advice(&Advice::ValueSettings(settings.to_vec()), "problem.toml");
        assert_eq!(
            for_values(&[Setting::Tolerance { digits: 5 }]),
            "tolerance = 1e-5 in problem.toml would accept this"
        );
        assert_eq!(
            for_values(&[Setting::Compare(Compare::Unordered), Setting::UnorderedInner]),
            "compare = \"unordered\" with unordered_inner = true in problem.toml would accept this"
        );
    }

    #[test]
    fn an_odd_character_is_named_with_the_way_out() {
        let copied = "as text from a web page may; type it anew";
        let saved = "so save it as UTF-8";
        for (character, what, way_out) in [
            (OddCharacter::NoBreakSpace, "a no-break space", copied),
            (OddCharacter::ZeroWidthSpace, "a zero-width space", copied),
            (OddCharacter::MinusSign, "a typographic minus sign", copied),
            (OddCharacter::NotUtf8, "bytes of another encoding", saved),
            (OddCharacter::ZeroByte, "zero bytes, like UTF-16 with no mark", saved),
        ] {
            let sentence = format!("the answer file has {what}, {way_out}");
            assert_eq!(advice(&Advice::OddCharacter(character), "problem.toml"), sentence);
        }
    }
}
