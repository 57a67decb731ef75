use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fact::Fact;
use super::polynomial::{Intervals, Polynomial};
use super::*;
use crate::base::settings::Settings;

const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

fn signature(code: &str) -> Signature {
    Signature::read(code, Path::new("main.rs"), &Settings::default()).unwrap()
}

fn function(parameters: &str) -> Signature {
    signature(&format!("impl Solution {{ pub fn f({parameters}) -> i32 {{ 0 }} }}"))
}

fn lines(constraints: &str) -> Vec<String> {
    constraints.split(" | ").map(str::to_owned).collect()
}

fn code(signature: &Signature, constraints: &str) -> String {
    write(signature, &lines(constraints)).unwrap().items.text().to_owned()
}

#[track_caller]
fn assert_understood(parameters: &str, constraints: &str, wanted: &[&str]) {
    let code = code(&function(parameters), constraints);
    assert!(!code.contains("Not understood"), "{code}");
    assert!(wanted.iter().all(|part| code.contains(part)), "{code}");
}

#[test]
fn a_list_is_drawn_as_a_contestant_would() {
    let constraints = "2 <= nums.length <= 10^4 | -10^9 <= nums[i] <= 10^9 | 1 <= k < nums.length | One answer exists.";
    let wanted = "\
// Not understood, so an input may break these:
// - One answer exists.
fn main() {
    let (mut random, size) = Random::from_args();
    // Small values repeat, and large ones reach the bounds.
    let top: i64 = random.pick(&[5, 100, 1_000_000_000]);
    let n: usize = random.range(2..=size.clamp(2, 10_000));
    let nums: Vec<i64> = random.vec(n, -top..=top);
    let k: i64 = random.range(1..=n as i64 - 1);
    println!(\"{nums:?}\");
    println!(\"{k}\");
}
";
    assert_eq!(code(&function("nums: Vec<i32>, k: i32"), constraints), wanted);
}

#[test]
fn sizes_may_have_names_and_bound_each_other() {
    let grid = "m == grid.length | n == grid[i].length | 1 <= m, n <= 10^5 | 1 <= m * n <= 10^5 | grid[i][j] is 0 or 1.";
    assert_understood(
        "grid: Vec<Vec<i32>>",
        grid,
        &["size.clamp(1, 100_000 / m)", "random.vec(n, 0..=1)"],
    );
    assert_understood(
        "s: String",
        "2 <= s.length <= 9 | s.length is even.",
        &["size.clamp(1, 4)", "string(2 * half"],
    );
    assert_understood(
        "a: Vec<i32>, k: i32",
        "1 <= a.length <= 9 | 3 <= k <= a.length",
        &["3..=size.clamp(3, 9)"],
    );
}

#[test]
fn columns_have_their_own_bounds() {
    let constraints =
        "spans[i] = [starti, endi] | 1 <= spans.length <= 9 | 0 <= starti < endi <= 9";
    assert_understood(
        "spans: Vec<Vec<i32>>",
        constraints,
        &["range(0..=8)", "range(start + 1..=9)", "[start, end]"],
    );
    let tree = "edges[i] = [ui, vi, wi] | 2 <= n <= 50 | edges.length == n - 1 | 1 <= ui, vi <= n | ui != vi | 1 <= wi <= 9 | edges represents a valid tree.";
    assert_understood(
        "n: i32, edges: Vec<Vec<i32>>",
        tree,
        &["random.tree(n)", "(u + 1, v + 1)", "[u, v, w]"],
    );
}

#[test]
fn a_column_of_strings_has_its_own_length() {
    let signature = function("rows: Vec<Vec<String>>");
    let own = code(
        &signature,
        "rows[i].length == 2 | rows[i][1].length == 4 | 1 <= rows[i][0].length <= 7",
    );
    assert!(
        own.contains("string(4,") && own.contains("clamp(1, 7)") && !own.contains("Not understood"),
        "{own}"
    );
    let both = code(
        &signature,
        "rows[i].length == 2 | rows[i][j].length == 4 | rows[i][0] consists of digits.",
    );
    assert!(both.contains("string(4,") && both.contains("// - rows[i][0] consists"), "{both}");
}

#[test]
fn sentences_are_read_in_both_languages() {
    let root = format!("root: {TREE}");
    let table: [(&str, [&str; 2], &[&str]); 6] = [
        (
            "s: String",
            ["s consists of only the digits '0' and '1'.", "s[i] 不是 '0' 就是 '1'"],
            &["\"01\""],
        ),
        (
            "s: String",
            ["s contains uppercase English letters.", "s 仅由大写英文字母组成"],
            &["\"AB\", \"ABC"],
        ),
        ("a: Vec<i32>", ["a is strictly increasing.", "a 严格递增"], &["distinct(", "a.sort()"]),
        ("a: Vec<i32>", ["a[i] is either -1 or 1.", "a[i] 为 -1 或 1"], &["pick(&[-1, 1])"]),
        (
            &root,
            [
                "The number of nodes in the tree is in the range [3, 70].",
                "树中节点数在范围 [3, 70] 内",
            ],
            &["clamp(3, 70)"],
        ),
        (
            &root,
            ["root is a valid binary search tree.", "root 是二叉搜索树"],
            &["distinct(", "root.sort()"],
        ),
    ];
    for (parameters, sentences, wanted) in table {
        sentences.iter().for_each(|it| assert_understood(parameters, it, wanted));
    }
}

#[test]
fn what_the_code_does_not_hold_is_not_claimed() {
    let signature = function("a: Vec<i32>, b: Vec<i32>, rows: Vec<Vec<i32>>, s: String");
    let given = "rows[i] = [xi, yi] | 2 <= a.length, b.length, rows.length <= 9 | 1 <= a[i] <= 9";
    for line in [
        "a[i] <= a[j]",
        "a[i] < b[i]",
        "a[i] != a[i + 1]",
        "a[0] == 1",
        "xi < yj",
        "yi < xi+1",
        "xi and yi are distinct.",
        "All the pairs of rows are unique.",
        "a[i] > 9",
        "a[i] is either -2 or in the range [1, 9].",
        "a[i] 不是 1 或 2",
        "a is not sorted in ascending order.",
        "All the values in a and b are unique.",
        "1 <= b[i] <= 5 if a[i] is odd",
        "s does not contain spaces.",
        "s consists of lowercase letters and exactly one '*'.",
        "sum(a) == 9",
    ] {
        let constraints = lines(&format!("{given} | {line}"));
        let (_, unheld) = choice::plan(&constraints, &mut Inputs::of(&signature)).unwrap();
        assert_eq!(unheld, [line]);
    }
}

#[test]
fn a_number_in_doubt_is_held_by_both_readings() {
    let line = "-109 <= k <= 105 (pasted: 109 may be 10^9, 105 may be 10^5)";
    let code = code(&function("k: i32"), line);
    assert!(
        code.contains(&format!("// - {line}\n")) && code.contains("-top..=top.min(105)"),
        "{code}"
    );
}

#[test]
fn a_class_gets_a_series_of_calls() {
    let class = "struct LRUCache {} impl LRUCache { fn new(capacity: i32) -> Self {} \
                 fn get_last(&self) -> i32 {} fn put(&self, key: i32, value: String) {} }";
    let constraints = "1 <= capacity <= 7 | 0 <= key < capacity | At most 300 calls will be made to getLast and put.";
    let code = code(&signature(class), constraints);
    let wanted = [
        "vec![\"LRUCache\"]",
        "size.clamp(1, 300)",
        "[\"getLast\", \"put\"]",
        "0..=capacity - 1",
        "[{key},{value:?}]",
    ];
    assert!(
        wanted.iter().all(|part| code.contains(part)) && !code.contains("Not understood"),
        "{code}"
    );
}

#[test]
fn a_limit_on_some_methods_does_not_cap_the_others() {
    let class = signature(
        "struct F {} impl F { fn new(n: i32) -> Self {} fn add(&self) {} fn reset(&self) {} fn total(&self) {} }",
    );
    let has = |constraints: &str, most: &str, limits: Option<&str>| {
        let code = code(&class, constraints);
        let declared = code.lines().find_map(|it| it.trim().strip_prefix("let mut calls_left = "));
        assert_eq!(declared, limits, "{code}");
        assert_eq!(code.contains("random.pick(&open_methods)"), limits.is_some(), "{code}");
        assert!(code.contains(&format!("size.clamp(1, {most})")), "{code}");
        assert!(!code.contains("Not understood") && syn::parse_file(&code).is_ok(), "{code}");
    };
    let (few, reset) = ("At most 5 calls will be made to reset.", Some(r#"[(vec!["reset"], 5)];"#));
    let both = Some(r#"[(vec!["add", "total"], 100_000), (vec!["reset"], 5)];"#);
    has(&format!("At most 10^5 calls will be made to add and total. | {few}"), "100_005", both);
    has("最多调用 add 和 total 10^5 次 | 最多调用 reset 5 次", "100_005", both);
    has(few, "100_000", reset);
    has(&format!("At most 300000 calls will be made in total. | {few}"), "300_000", reset);
    has(&format!("At most 4 calls will be made. | {few}"), "4", None);
    let varying = "At most n calls will be made to reset.";
    assert!(code(&class, varying).contains(&format!("// - {varying}\n")));
}

#[test]
fn a_repeated_constraint_is_listed_once() {
    let code = code(&function("n: i32"), "One answer exists. | n is prime. | One answer exists.");
    assert_eq!(code.matches("One answer exists.").count(), 1, "{code}");
}

#[test]
fn an_empty_stack_is_only_pushed_to_where_the_statement_speaks_of_pop() {
    let stack =
        signature("struct S {} impl S { fn new() -> Self {} fn push(&self) {} fn pop(&self) {} }");
    assert!(code(&stack, "pop is never called on an empty stack.").contains("if held == 0"));
    assert!(!code(&stack, "At most 9 calls will be made to push and pop.").contains("held"));
    let limited = code(&stack, "pop finds an item. | At most 9 calls will be made to push.");
    assert!(limited.contains("if !open_methods.contains(&call)"), "{limited}");
}

fn term() -> impl Strategy<Value = String> {
    let terms = [
        "-3",
        "0",
        "1",
        "2",
        "9",
        "40",
        "n",
        "k",
        "m",
        "n - 1",
        "2 * k",
        "n * m",
        "n * (n - 1) / 2",
        "k + m",
        "min(n, 9)",
        "a.length",
        "a[i]",
    ];
    proptest::sample::select(terms.to_vec()).prop_map(str::to_owned)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_draw_empties_a_range_or_breaks_a_fact(
        comparisons in proptest::collection::vec((term(), "<=|<=|<|==|!=", term()), 1..7),
        picks in proptest::collection::vec(0..3i128, 40),
    ) {
        let constraints = Vec::from_iter(comparisons.iter().map(|(a, sign, b)| format!("{a} {sign} {b}")));
        let signature = function("n: i32, m: i32, k: i32, a: Vec<i32>");
        let (plan, _) = choice::plan(&constraints, &mut Inputs::of(&signature)).unwrap();
        for picks in picks.chunks(5) {
            let mut drawn = Intervals::new();
            let value = |it: &Polynomial, drawn: &Intervals| it.interval(drawn).0;
            for (place, pick) in plan.order.iter().zip(picks) {
                let bounds = &plan.bounds[place];
                let avoided = plan.avoided.get(place).map(|it| value(it, &drawn));
                let low = bounds.lows.iter().map(|it| value(it, &drawn)).chain(bounds.low).max().unwrap();
                let highs = bounds.highs.iter().map(|it| value(&it.dividend, &drawn) / value(&it.divisor, &drawn));
                let high = highs.chain(bounds.high).min().unwrap() - i128::from(avoided.is_some());
                prop_assert!(low <= high, "{place:?}: {low}..={high}");
                let number = low + (high - low) * pick / 2;
                let number = number + i128::from(avoided.is_some_and(|it| number >= it));
                drawn.insert(place.clone(), (number, number));
            }
            for (place, defined) in &plan.defined {
                drawn.insert(place.clone(), defined.interval(&drawn));
            }
            for fact in &plan.facts {
                let number = value(fact.polynomial().unwrap(), &drawn);
                let holds = match fact {
                    Fact::Zero(_) => number == 0,
                    Fact::NotZero(_) => number != 0,
                    _ => number >= 0,
                };
                prop_assert!(holds, "{fact:?} with {drawn:?}");
            }
        }
    }

    #[test]
    fn any_text_gives_rust(
        constraints in proptest::collection::vec(
            r#"(fn|a|s|root|p|\[i\]|\[0\]|\.length| <= | == | != |1|10\^18|-|\*|\(|\)|, |\[fn, self\]| is | unique| tree| nodes| even| consists of |'"'|'\\'|\*/|\n|한){1,7}"#,
            1..6,
        ),
    ) {
        let signature = function(&format!("root: {TREE}, p: {TREE}, r#fn: i64, a: Vec<Vec<i32>>, s: Vec<String>"));
        let code = write(&signature, &constraints).unwrap().items;
        let file = syn::parse_file(code.text());
        prop_assert!(file.is_ok_and(|it| it.items.len() == 2), "{}", code.text());
    }
}
