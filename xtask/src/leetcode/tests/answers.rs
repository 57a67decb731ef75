use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{to_string, to_string_pretty};

use super::*;
use crate::compare::{Aspects, Comparison};

const UNORDERED: &str = "compare = 'unordered'";
const INNER: &str = "unordered_inner = true";
const BOTH: &str = "compare = 'unordered'\nunordered_inner = true";

/// `AC`, or what is said of the wrong answer or of the faulty file.
fn judged(source: &str, toml: &str, input: &str, got: &str, expected: &str) -> String {
    let case = read(source, toml).unwrap().case(input, "1.in").unwrap();
    match case.compare(got, expected, "1.out", &settings(toml)) {
        Ok(Comparison::Same(_)) => "AC".to_owned(),
        Ok(Comparison::Different(wrong)) => {
            wrong.advice.iter().fold(wrong.message, |said, advice| format!("{said}; {advice}"))
        }
        Err(error) => error.to_string(),
    }
}

fn returning(holds: &str, toml: &str, got: &str, expected: &str) -> String {
    judged(&function(&format!("() -> {holds}")), toml, "", got, expected)
}

#[test]
fn strings_and_long_integers_are_exact() {
    assert_eq!(returning("String", "", r#""a  b""#, r#""a b""#), r#"expected "a b", got "a  b""#);
    assert_eq!(returning("String", "", "\"한\"", r#"Output: "\ud55c""#), "AC");
    let said = returning("Vec<i64>", "tolerance = 0.1", "[9007199254740992]", "[9007199254740993]");
    assert_eq!(said, "at [0]: expected 9007199254740993, got 9007199254740992");
    assert_eq!(returning("i32", "", "7", "7.0"), "expected 7.0, got 7");
}

#[test]
fn floats_get_the_sites_tolerance() {
    for (got, expected) in [
        ("0.3333333333", "0.33333"),
        ("2.00000", "2"),
        ("0.10001", "0.10000"),
        ("-0.00000", "0.00000"),
    ] {
        assert_eq!(returning("f64", "", got, expected), "AC");
    }
    let said = returning("f64", "", "0.625012", "0.62500");
    assert_eq!(said, "expected 0.625, got 0.625012 (error 1.2e-5, tolerance 1e-5)");
    assert!(
        returning("f64", "tolerance = 1e-9", "0.333333", "0.33333").contains("tolerance = 1e-5")
    );
    assert_eq!(returning("f64", "", "NaN", "0.5"), "expected 0.5, got NaN");
}

#[test]
fn each_setting_frees_its_own_level_of_order() {
    let accepts = |got| {
        ["", UNORDERED, INNER, BOTH]
            .map(|toml| returning("Vec<Vec<i32>>", toml, got, "[[1,2],[3]]") == "AC")
    };
    assert_eq!(accepts("[[3],[1,2]]"), [false, true, false, true]);
    assert_eq!(accepts("[[2,1],[3]]"), [false, false, true, true]);
    assert_eq!(accepts("[[3],[2,1]]"), [false, false, false, true]);
    assert_eq!(accepts("[[1,3],[2]]"), [false; 4]);
    assert!(returning("Vec<i32>", "", "[2,1]", "[1,2]").contains("compare = \"unordered\" in"));
    assert_eq!(
        returning("Vec<i32>", UNORDERED, "[1,1,2]", "[2,2,1]"),
        "1 is one too many in the list"
    );
    assert_eq!(returning("Vec<i32>", UNORDERED, "[2]", "[2,1]"), "1 is missing from the list");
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
    assert_eq!(returning("Vec<Vec<f64>>", UNORDERED, got, "[[1.00000,3],[1.00000,5]]"), "AC");
}

#[test]
fn floats_are_paired_where_the_first_that_fits_is_not_the_partner() {
    let toml = &format!("{UNORDERED}\nabs_tolerance = 1");
    assert_eq!(returning("Vec<Vec<f64>>", toml, "[[0,1],[0.5,-1]]", "[[0,0],[0.5,2]]"), "AC");
    let said = returning("Vec<f64>", toml, "[1,9]", "[2,1]");
    assert!(said.ends_with("is missing from the list"), "{said}");
    let nested = "[[[1.000001,5.0],[1.000002,3.0]],[[1.000001,2.0],[1.000003,9.0]]]";
    let expected = "[[[3,1.000003],[5,1.000004]],[[9,1.000001],[2,1.000005]]]";
    assert_eq!(returning("Vec<Vec<Vec<f64>>>", BOTH, nested, expected), "AC");
}

#[test]
fn a_long_list_of_floats_is_paired_too() {
    let list = |first: fn(u32) -> f64| {
        to_string(&Vec::from_iter((0..5000).map(|index| [first(index), index.into()]))).unwrap()
    };
    let got = list(|index| 1.0 - f64::from(index) * 1e-10);
    assert_eq!(returning("Vec<Vec<f64>>", UNORDERED, &got, &list(|_| 1.0)), "AC");
}

#[test]
fn a_tree_keeps_its_shape_under_any_setting() {
    assert_eq!(returning("Vec<Tree>", BOTH, "[[1,2],[]]", "[[null],[1,2,null]]"), "AC");
    assert_ne!(returning("Vec<Tree>", BOTH, "[[1,2,3]]", "[[1,3,2]]"), "AC");
    assert_ne!(returning("Tree", BOTH, "[1,2,3]", "[1,3,2]"), "AC");
}

#[test]
fn the_first_k_elements_may_be_written_as_in_the_statement() {
    let source = function("(nums: &mut Vec<i32>) -> i32");
    let judged = |toml, expected| judged(&source, toml, "[1,1,2]", "[1,2]", expected);
    for expected in ["[1,2]", "2, nums = [1,2,_]", "2\n[1,2,2]"] {
        assert_eq!(judged("first_k = true", expected), "AC");
        assert!(judged("", expected).contains("set first_k = true"));
    }
    assert_eq!(
        judged("first_k = true", "0, nums = [_,_]"),
        "expected a list of length 0, got length 2"
    );
    assert!(judged("first_k = true", "3, nums = [1,2]").contains("at least k = 3"));
}

#[test]
fn calls_keep_their_order_while_each_result_is_freed() {
    let input = r#"["Shelf","ids","ids","load"] [[1],[],[],[]]"#;
    let judged =
        |expected| judged(SHELF, UNORDERED, input, r#"[null,[],["b","a"],1.000001]"#, expected);
    assert_eq!(judged(r#"[null, [], ["a","b"], 1]"#), "AC");
    assert_eq!(
        judged(r#"[null,["a","b"],[],1]"#),
        "call 2 (`ids`): \"a\" is missing from the list"
    );
    assert_eq!(judged("[null]"), "1.out:1:1: expected a list of 4 results, one for each call");
}

proptest! {
    #[test]
    fn verdicts_agree_with_equality(a in vec(vec("[a \"]?", 0..3), 0..3), b in vec(vec("[a \"]?", 0..3), 0..3)) {
        let (got, expected) = (to_string(&a).unwrap(), to_string_pretty(&b).unwrap());
        let accepts = |toml| returning("Vec<Vec<String>>", toml, &got, &expected) == "AC";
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
    assert_eq!(returning("u32", "", "5", &five), "AC");
    assert_eq!(returning("u32", "", "5", &format!("Output:    5 ({five})")), "AC");
    assert!(returning("u32", "", "6", &format!("6 ({five})")).contains("an answer is one value"));
    let misfit = case(&function("(a: i32)"), &five).unwrap_err().to_string();
    assert!(misfit.contains("expected an integer (i32) in decimal"), "{misfit}");
}
