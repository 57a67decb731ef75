//! The generator that `new --gen` writes from a signature and its constraints.

use std::collections::HashSet;

use judge_tests::Scratch;
use serde_json::Value;

use super::{TREE, UNOPTIMISED, problem};

/// The values of each case that `p`'s generator prints at some small sizes.
fn generated(scratch: &Scratch) -> Vec<Vec<Value>> {
    let case = |size: usize| {
        let size = size.to_string();
        let ran = scratch.ladle(&["gen", "p", "--seed", &size, "--size", &size]).exits(0);
        ran.stdout.lines().map(|line| line.parse().unwrap()).collect()
    };
    [1, 2, 5, 9, 30].map(case).into()
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().filter_map(Value::as_i64).collect()
}

#[test]
fn each_kind_of_argument_meets_its_constraints() {
    let method = "pub fn f(root: Tree, n: i32, edges: Vec<Vec<i32>>, words: Vec<String>, \
                  grid: Vec<Vec<char>>, a: Vec<i32>, k: i64) -> bool { true }";
    let scratch = problem(&format!("{TREE}impl Solution {{ {method} }}"), "", &[]);
    let constraints = "The number of nodes in the tree is in the range [3, 7].\n\
        root is a valid binary search tree.\n2 <= n <= 6\nedges[i] = [ui, vi]\n1 <= ui < vi <= n\n\
        edges represents a valid tree.\nAll the strings of words are unique.\n\
        words[i] consists of '\"' and '\\'.\ngrid.length == grid[i].length == n\n\
        a.length == 2 * n\n-9 <= a[i] <= 9\na 严格递增\n-10^18 <= k <= 10^18\nk != 0\n";
    let saved = format!("\u{feff}{constraints}").replace('\n', "\r\n");
    scratch.write("solutions/p/constraints.txt", saved).ladle(&["new", "p", "--gen"]).exits(0);
    assert!(!scratch.read("solutions/p/gen.rs").contains("Not understood"));
    for case in generated(&scratch) {
        let [root, n, edges, words, grid, a, k] = &case[..] else { panic!("{case:?}") };
        let (n, rows) = (n.as_i64().unwrap(), |list: &Value| list.as_array().unwrap().clone());
        assert!((3..=7).contains(&numbers(root).len()) && (2..=6).contains(&n), "{case:?}");
        let edges = Vec::from_iter(rows(edges).iter().map(numbers));
        assert!(edges.len() as i64 == n - 1 && edges.iter().all(|it| it[0] < it[1]), "{case:?}");
        assert_eq!(HashSet::<i64>::from_iter(edges.concat()), (1..=n).collect());
        assert_eq!(HashSet::<Value>::from_iter(rows(words)).len(), rows(words).len());
        assert!(
            rows(words).iter().all(|it| it.as_str().unwrap().chars().all(|c| "\"\\".contains(c)))
        );
        assert!(rows(grid).iter().chain([grid]).all(|it| rows(it).len() as i64 == n), "{case:?}");
        assert!(
            numbers(a).len() as i64 == 2 * n && numbers(a).is_sorted_by(|a, b| a < b),
            "{case:?}"
        );
        assert_ne!(k.as_i64().unwrap(), 0);
    }
}

#[test]
fn an_imported_class_is_stressed_with_a_series_of_calls() {
    let page = "9002. Shelf\nInput\n[\"Shelf\",\"put\",\"getLast\"]\n[[1],[4],[]]\n\
        Output\n[null,null,4]\nConstraints:\n1 <= room <= 3\n1 <= item <= 105\n\
        At most 50 calls will be made to put and getLast.\n\n\
        struct Shelf {\n}\nimpl Shelf {\n    fn new(room: i32) -> Self {\n    }\n    \
        fn put(&self, item: i32) {\n    }\n    fn get_last(&self) -> i32 {\n    }\n}\n";
    let scratch = Scratch::empty();
    scratch.write("ladle.toml", UNOPTIMISED).write("page.txt", page);
    scratch.ladle(&["import", "https://leetcode.com/problems/p/", "--paste", "page.txt"]).exits(0);
    scratch.ladle(&["new", "p", "--gen"]).exits(0);
    let doubt = "// - 1 <= item <= 105 (pasted: 105 may be 10^5)\n";
    assert!(scratch.read("solutions/leetcode/p/gen.rs").contains(doubt));

    let class = |put: &str| {
        format!(
            "struct Shelf(i32); impl Shelf {{ fn new(_: i32) -> Self {{ Shelf(0) }} \
             fn put(&mut self, item: i32) {{ self.0 = {put} }} fn get_last(&self) -> i32 {{ self.0 }} }}"
        )
    };
    scratch.write("solutions/leetcode/p/main.rs", class("item.max(self.0)"));
    scratch.write("solutions/leetcode/p/brute.rs", class("item"));
    scratch.ladle(&["stress", "p"]).exits(1).stdout_has("\"put\", \"put\"");
}
