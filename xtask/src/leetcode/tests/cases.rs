use proptest::prelude::*;

use super::*;

fn misfit(source: &str, input: &str) -> String {
    case(source, input).unwrap_err().to_string()
}

#[test]
fn every_way_of_copying_a_case_gives_the_same_feed() {
    let source = function("(nums: Vec<i64>, s: String)");
    for input in [
        "[1,-9007199254740993]\n\"k = [\u{a0}\"",
        "Input: nums = [1,\u{a0}-9007199254740993], s = \"k = [\u{a0}\"\n\n",
        "Input\nnums =\n[ 1,\n  -9007199254740993 ]\ns =\n\"k = [\\u00a0\"\n",
    ] {
        assert_eq!(case(&source, input).unwrap().feed, "2\n1\n-9007199254740993\n7\nk = [\u{a0}");
    }
}

#[test]
fn a_statement_may_spell_characters_and_commas_its_own_way() {
    let source = function("(row: Vec<char>, s: String)");
    let read = case(&source, "row = ['[','한']，s = \"'a'，\".").unwrap();
    assert_eq!(read.text, "[\"[\",\"한\"]\n\"'a'，\"\n");
}

#[test]
fn a_routine_has_a_case_of_its_own() {
    let versions = "impl Solution { pub fn first_bad_version(&self, n: i32) -> i32 {} }";
    assert_eq!(case(versions, "n = 5, bad = 4").unwrap().feed, "5\n4\n");
    assert!(misfit(versions, "5").contains("argument 2 (bad: i32) is missing"));
    let nested = function("(list: Vec<NestedInteger>)");
    assert_eq!(case(&nested, "[1,[2]]").unwrap().feed, "2\n1\nlist\n1\n2\n");
    assert!(misfit(&nested, "[1,[true]]").contains("expected an integer (i32) at list[1][0]"));
}

#[test]
fn a_misfit_names_the_argument_the_type_and_the_place() {
    let source = function("(grid: Vec<Vec<u32>>, c: char)");
    let grid = "argument 1 (grid: Vec<Vec<u32>>)";
    let letter = "argument 2 (c: char)";
    for (input, message) in [
        (
            "[[1],[2,-3]]",
            format!("1:9: {grid}: expected an integer in u32's range at grid[1][1], found `-3`"),
        ),
        ("[[1.0]]", format!("1:3: {grid}: expected an integer (u32) at grid[0][0], found `1.0`")),
        ("[1]", format!("1:2: {grid}: expected a list in [ ] at grid[0], found `1`")),
        ("[[1]", format!("1:1: {grid}: the text ends before a `]`")),
        ("[]\n\"ab\"", format!("2:1: {letter}: expected one character in quotes")),
        ("[]\n `a`", format!("2:2: {letter}: expected value at ``a``")),
        ("[]\n", format!("1:3: {letter} is missing")),
        ("[]\n\"한\" 7", "2:5: `f` takes 2 arguments, but `7` follows".to_owned()),
    ] {
        let said = misfit(&source, input);
        assert!(said.starts_with(&format!("1.in:{message}")), "{said}");
    }
}

#[test]
fn a_thousands_comma_does_not_make_two_arguments() {
    assert!(misfit(&function("(a: i32, b: i32)"), "1,500").contains("expected value at `,500`"));
}

#[test]
fn a_tree_has_no_orphans() {
    let source = function("(root: Tree, node: Tree)");
    assert!(misfit(&source, "[1,null,null,2]\n[]").contains("no parent is left) at root[3]"));
    assert!(misfit(&source, "[1,2]\n3").contains("expected a value in the first tree"));
}

#[test]
fn a_design_misfit_names_the_call() {
    for (input, message) in [
        (
            r#"["Shelf","putId"] [[1],[2]]"#,
            "call 2 (`putId`), argument 1 (id: String): expected a string",
        ),
        (r#"["Shelf","putId"] [[1],[]]"#, "call 2 (`putId`), `put_id` takes 1 argument"),
        (r#"["Shelf","putID2"] [[1],[]]"#, "did you mean `put_id`?"),
        (
            r#"["Shelf","slot"] [[1],[1]]"#,
            "`slot` cannot be called: a LeetCode case cannot hold `&Id`",
        ),
        (r#"["Shelf","ids"] [[1]]"#, "expected 2 lists of arguments"),
        (r#"["Rack"] [[1]]"#, "expected the class `\"Shelf\"`"),
        ("[] []", "expected the names of the calls"),
    ] {
        let said = misfit(SHELF, input);
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn nesting_is_limited_except_inside_strings() {
    let (source, deep) = (function("(s: String)"), "[".repeat(200_000));
    assert_eq!(misfit(&source, &deep), "1.in:1:65: lists are nested past the limit of 64 levels");
    assert!(case(&source, &format!("\"\\\"{deep}\"")).is_ok());
}

proptest! {
    #[test]
    fn no_text_causes_a_panic(input in r#"([\[\]",=:\\ \n한-]|null|1|"Shelf"|"ids"|Input){0,14}"#) {
        for source in [SHELF, &function("(a: Tree, b: Vec<String>)")] {
            let outcome = case(source, &input);
            prop_assert!(outcome.err().is_none_or(|misfit| misfit.to_string().starts_with("1.in:")));
        }
    }
}
