use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{to_string, to_string_pretty};

use super::*;
use crate::base::settings::Compare;
use crate::compare::{
    Advice, Aspects, Comparison, DesignCall, Mismatch, Setting, ValueMismatch, ValuePath,
};
use Judged::{Accepted, Refused, Wrong};

const UNORDERED: &str = "compare = 'unordered'";
const INNER: &str = "unordered_inner = true";
const BOTH: &str = "compare = 'unordered'\nunordered_inner = true";

#[derive(Debug, PartialEq)]
enum Judged {
    Accepted,
    Wrong(Mismatch, Option<Advice>),
    /// With the error about the answer's file.
    Refused(String),
}

impl Judged {
    fn advises(&self, setting: Setting) -> bool {
        matches!(self, Wrong(_, Some(Advice::ValueSettings(settings))) if *settings == [setting])
    }

    fn is_refused_for(&self, reason: &str) -> bool {
        matches!(self, Refused(error) if error.contains(reason))
    }

    fn value_mismatch(self) -> ValueMismatch {
        match self {
            Wrong(Mismatch::Value { mismatch, .. }, _) => mismatch,
            other => panic!("no values differ: {other:?}"),
        }
    }
}

fn judged(source: &str, toml: &str, input: &str, got: &str, expected: &str) -> Judged {
    let case = read(source, toml).unwrap().case(input, "1.in").unwrap();
    match case.compare(got, expected, "1.out", &settings(toml)) {
        Ok(Comparison::Same(_)) => Accepted,
        Ok(Comparison::Different(difference)) => Wrong(difference.mismatch, difference.advice),
        Err(error) => Refused(error.to_string()),
    }
}

fn returning(holds: &str, toml: &str, got: &str, expected: &str) -> Judged {
    judged(&function(&format!("() -> {holds}")), toml, "", got, expected)
}

/// A wrong answer to a function, which no setting would accept.
fn wrong_at(indices: &[usize], mismatch: ValueMismatch) -> Judged {
    let path = ValuePath { call: None, indices: indices.to_vec() };
    Wrong(Mismatch::Value { path, mismatch }, None)
}

fn unequal(expected: &str, got: &str) -> ValueMismatch {
    ValueMismatch::Unequal { expected: expected.to_owned(), got: got.to_owned(), deviation: None }
}

#[test]
fn indices_lead_from_the_outermost_list_to_the_difference() {
    let found = returning("Vec<Vec<i32>>", "", "[[],[],[4]]", "[[],[],[5]]");
    assert_eq!(found, wrong_at(&[2, 0], unequal("5", "4")));
}

#[test]
fn an_output_may_be_no_answer_at_all() {
    assert_eq!(returning("Vec<i32>", "", " \n", "[1]"), Wrong(Mismatch::NoReturn, None));
    let unread = Mismatch::NotAnAnswer { expected: Some("[1,2]".to_owned()), got: "[1".to_owned() };
    assert_eq!(returning("Vec<i32>", "", "[1\n", "[1, 2]"), Wrong(unread, None));
}

#[test]
fn strings_and_long_integers_are_exact() {
    assert_eq!(
        returning("String", "", r#""a  b""#, r#""a b""#),
        wrong_at(&[], unequal(r#""a b""#, r#""a  b""#))
    );
    assert_eq!(returning("String", "", "\"한\"", r#"Output: "\ud55c""#), Accepted);
    let found =
        returning("Vec<i64>", "tolerance = 0.1", "[9007199254740992]", "[9007199254740993]");
    assert_eq!(found, wrong_at(&[0], unequal("9007199254740993", "9007199254740992")));
    assert_eq!(returning("i32", "", "7", "7.0"), wrong_at(&[], unequal("7.0", "7")));
}

#[test]
fn floats_get_the_sites_tolerance() {
    for (got, expected) in [
        ("0.3333333333", "0.33333"),
        ("2.00000", "2"),
        ("0.10001", "0.10000"),
        ("-0.00000", "0.00000"),
    ] {
        assert_eq!(returning("f64", "", got, expected), Accepted);
    }
    let found = returning("f64", "", "0.625012", "0.62500");
    assert!(matches!(found, Wrong(_, None)), "{found:?}");
    let ValueMismatch::Unequal { expected, got, deviation: Some(off) } = found.value_mismatch()
    else {
        panic!("two floats have a deviation")
    };
    assert_eq!([expected, got], ["0.625", "0.625012"]);
    assert!((off.error - 1.2e-5).abs() < 1e-12 && off.tolerance == 1e-5, "{off:?}");
    assert!(
        returning("f64", "tolerance = 1e-9", "0.333333", "0.33333")
            .advises(Setting::Tolerance { digits: 5 })
    );
    let unread = Mismatch::NotAnAnswer { expected: Some("0.5".to_owned()), got: "NaN".to_owned() };
    assert_eq!(returning("f64", "", "NaN", "0.5"), Wrong(unread, None));
}

#[test]
fn each_setting_frees_its_own_level_of_order() {
    let accepts = |got| {
        ["", UNORDERED, INNER, BOTH]
            .map(|toml| returning("Vec<Vec<i32>>", toml, got, "[[1,2],[3]]") == Accepted)
    };
    assert_eq!(accepts("[[3],[1,2]]"), [false, true, false, true]);
    assert_eq!(accepts("[[2,1],[3]]"), [false, false, true, true]);
    assert_eq!(accepts("[[3],[2,1]]"), [false, false, false, true]);
    assert_eq!(accepts("[[1,3],[2]]"), [false; 4]);
    assert!(
        returning("Vec<i32>", "", "[2,1]", "[1,2]").advises(Setting::Compare(Compare::Unordered))
    );
    assert_eq!(
        returning("Vec<i32>", UNORDERED, "[1,1,2]", "[2,2,1]"),
        wrong_at(&[], ValueMismatch::Extra("1".to_owned()))
    );
    assert_eq!(
        returning("Vec<i32>", UNORDERED, "[2]", "[2,1]"),
        wrong_at(&[], ValueMismatch::Missing("1".to_owned()))
    );
}

#[test]
fn only_an_open_order_is_named_as_the_one_to_free() {
    let case = read(&function("() -> Vec<Vec<i32>>"), "").unwrap().case("", "1.in").unwrap();
    let orders = |order, inner_order| Aspects { order, inner_order, ..Aspects::default() };
    let (outer, inner, both) = (orders(true, false), orders(false, true), orders(true, true));
    for (toml, got, expected, open, needed) in [
        ("", "[[3],[1,2]]", "[[1,2],[3]]", both, Some(outer)),
        ("", "[[3],[1,2]]", "[[1,2],[3]]", inner, None),
        ("", "[[3],[2,1]]", "[[1,2],[3]]", both, Some(both)),
        ("", "[[3],[2,1]]", "[[1,2],[3]]", outer, None),
        (UNORDERED, "[[3],[2,1]]", "[[1,2],[3]]", inner, Some(inner)),
        ("", "[[2,1],[1,2]]", "[[1,2],[2,1]]", inner, Some(inner)),
        ("", "[[1,3],[2]]", "[[1,2],[3]]", both, None),
    ] {
        assert_eq!(
            case.orders_to_free(got, expected, &settings(toml), open).unwrap(),
            needed,
            "{got}"
        );
    }
}

#[test]
fn nearly_equal_floats_are_paired_however_they_sort() {
    let got = "[[1.000001,5.0],[1.000002,3.0]]";
    assert_eq!(returning("Vec<Vec<f64>>", UNORDERED, got, "[[1.00000,3],[1.00000,5]]"), Accepted);
}

#[test]
fn floats_are_paired_where_the_first_that_fits_is_not_the_partner() {
    let toml = &format!("{UNORDERED}\nabs_tolerance = 1");
    assert_eq!(returning("Vec<Vec<f64>>", toml, "[[0,1],[0.5,-1]]", "[[0,0],[0.5,2]]"), Accepted);
    let found = returning("Vec<f64>", toml, "[1,9]", "[2,1]");
    assert!(matches!(found, Wrong(_, None)), "{found:?}");
    assert!(matches!(found.value_mismatch(), ValueMismatch::Missing(_)));
    let nested = "[[[1.000001,5.0],[1.000002,3.0]],[[1.000001,2.0],[1.000003,9.0]]]";
    let expected = "[[[3,1.000003],[5,1.000004]],[[9,1.000001],[2,1.000005]]]";
    assert_eq!(returning("Vec<Vec<Vec<f64>>>", BOTH, nested, expected), Accepted);
}

#[test]
fn a_long_list_of_floats_is_paired_too() {
    let list = |first: fn(u32) -> f64| {
        to_string(&Vec::from_iter((0..5000).map(|index| [first(index), index.into()]))).unwrap()
    };
    let got = list(|index| 1.0 - f64::from(index) * 1e-10);
    assert_eq!(returning("Vec<Vec<f64>>", UNORDERED, &got, &list(|_| 1.0)), Accepted);
}

#[test]
fn a_tree_keeps_its_shape_under_any_setting() {
    assert_eq!(returning("Vec<Tree>", BOTH, "[[1,2],[]]", "[[null],[1,2,null]]"), Accepted);
    assert_ne!(returning("Vec<Tree>", BOTH, "[[1,2,3]]", "[[1,3,2]]"), Accepted);
    assert_ne!(returning("Tree", BOTH, "[1,2,3]", "[1,3,2]"), Accepted);
}

#[test]
fn the_first_k_elements_may_be_written_as_in_the_statement() {
    let source = function("(nums: &mut Vec<i32>) -> i32");
    let judged = |toml, expected| judged(&source, toml, "[1,1,2]", "[1,2]", expected);
    for expected in ["[1,2]", "2, nums = [1,2,_]", "2\n[1,2,2]"] {
        assert_eq!(judged("first_k = true", expected), Accepted);
        assert!(judged("", expected).is_refused_for("set first_k = true"));
    }
    assert_eq!(
        judged("first_k = true", "0, nums = [_,_]"),
        wrong_at(&[], ValueMismatch::Length { expected: 0, got: 2 })
    );
    assert!(judged("first_k = true", "3, nums = [1,2]").is_refused_for("at least k = 3"));
}

#[test]
fn calls_keep_their_order_while_each_result_is_freed() {
    let input = r#"["Shelf","ids","ids","load"] [[1],[],[],[]]"#;
    let judged =
        |expected| judged(SHELF, UNORDERED, input, r#"[null,[],["b","a"],1.000001]"#, expected);
    assert_eq!(judged(r#"[null, [], ["a","b"], 1]"#), Accepted);
    let call = Some(DesignCall { number: 2, method: "ids".to_owned() });
    let lacks_a = Mismatch::Value {
        path: ValuePath { call, indices: Vec::new() },
        mismatch: ValueMismatch::Missing(r#""a""#.to_owned()),
    };
    assert_eq!(judged(r#"[null,["a","b"],[],1]"#), Wrong(lacks_a, None));
    let error = "1.out:1:1: expected a list of 4 results, one for each call";
    assert_eq!(judged("[null]"), Refused(error.to_owned()));
}

proptest! {
    #[test]
    fn verdicts_agree_with_equality(a in vec(vec("[a \"]?", 0..3), 0..3), b in vec(vec("[a \"]?", 0..3), 0..3)) {
        let (got, expected) = (to_string(&a).unwrap(), to_string_pretty(&b).unwrap());
        let accepts = |toml| returning("Vec<Vec<String>>", toml, &got, &expected) == Accepted;
        prop_assert_eq!(accepts(""), a == b);
        let (mut a, mut b) = (a, b);
        a.sort();
        b.sort();
        prop_assert_eq!(accepts(UNORDERED), a == b);
    }

    #[test]
    fn a_value_is_printed_as_it_was_read(numbers in vec(any::<i64>(), 0..4), text in any::<String>(), float in -1e300..1e300_f64) {
        use crate::leetcode::{json::Json, types::Type, value::Value};
        let read = |written: &str| Value::read(Json(written), &Type::Unit);
        let value = read(&to_string_pretty(&(&numbers, &text, float)).unwrap());
        let numbers = Value::List(numbers.into_iter().map(|n| Value::Integer(n.into())).collect());
        prop_assert_eq!(&value, &Value::List(vec![numbers, Value::Text(text), Value::Float(float)]));
        prop_assert_eq!(read(&value.to_string()), value);
    }
}

#[test]
fn only_a_u32_may_be_written_as_its_bits() {
    let (five, high) = (format!("{:032b}", 5), format!("{:032b}", 1_u32 << 31));
    let source = function("(a: u32, b: u32) -> u32");
    assert_eq!(case(&source, &format!("a = {five}, b = {high}")).unwrap().feed, "5\n2147483648\n");
    assert_eq!(returning("u32", "", "5", &five), Accepted);
    assert_eq!(returning("u32", "", "5", &format!("Output:    5 ({five})")), Accepted);
    assert!(
        returning("u32", "", "6", &format!("6 ({five})")).is_refused_for("an answer is one value")
    );
    let misfit = case(&function("(a: i32)"), &five).unwrap_err().to_string();
    assert!(misfit.contains("expected an integer (i32) in decimal"), "{misfit}");
}
