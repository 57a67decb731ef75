//! A bundle holds its libraries, and nothing that the site supplies.

use std::process::Command;

use judge_tests::{Ran, Scratch, repository};

use super::{problem, verdicts};

/// The site's declarations, written apart from the stand-in's.
const SITE: &str = "pub struct Solution;
    pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
    impl ListNode { pub fn new(val: i32) -> Self { ListNode { val, next: None } } }";

const LIBRARY: &str = "use algo::leetcode::ListNode;
    pub mod build {
        pub fn single(val: i32) -> Option<Box<super::ListNode>> {
            Some(Box::new(algo::leetcode::ListNode::new(val)))
        }
    }
    #[macro_export]
    macro_rules! single { ($val:expr) => { $crate::build::single($val) }; }
    pub fn unused() {}";

const SOLUTION: &str = "//! The idea.
    #![allow(unused)]
    use algo::leetcode::ListNode;
    use algo::random::Random;
    use lists::single;

    /// The site has this.
    #[derive(Default)]
    pub struct Solution;

    fn only(n: i32) -> i32 { Random::new(1).range(n..=n) }

    impl Solution {
        pub fn wrap(n: i32) -> Option<Box<ListNode>> { single!(crate::only(n)) }
    }

    /// Runs a case.
    fn main() { algo::leetcode::run(Solution::wrap); }";

#[test]
fn libraries_work_at_the_root_and_inside_a_module() {
    let scratch = Scratch::with_algo();
    let manifest = scratch.read("solutions/Cargo.toml");
    scratch.write("lists/Cargo.toml", manifest.replace("\"solutions\"", "\"lists\""));
    scratch.write("lists/src/lib.rs", LIBRARY).write("solutions/p/main.rs", SOLUTION);
    let binary = "[[bin]]\nname = \"p\"\npath = \"p/main.rs\"\n";
    let lists = "lists = { path = \"../lists\" }";
    scratch.write("solutions/Cargo.toml", format!("{manifest}{lists}\n{binary}"));
    scratch.write("solutions/p/problem.toml", "site = \"leetcode\"");
    let bundle = scratch.ladle(&["bundle", "p"]).exits(0).stdout;
    assert!(!bundle.contains("fn unused") && !bundle.contains("FromText"), "{bundle}");

    let main = "fn main() { println!(\"{}\", Solution::wrap(7).unwrap().val); }";
    for placed in [bundle.clone(), format!("mod user {{ use super::*;\n{bundle}\n}}")] {
        scratch.write("site.rs", format!("{SITE}\n{placed}\n{main}"));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "site.rs"]).current_dir(scratch.root());
        Ran::of(&mut rustc, b"").exits(0);
        assert_eq!(Ran::of(&mut Command::new(scratch.root().join("site")), b"").stdout, "7\n");
    }
}

#[test]
fn a_local_copy_of_a_node_type_gives_way_to_the_sites() {
    let source = format!(
        "{SITE}
        impl ListNode {{ fn doubled(&self) -> i32 {{ self.val * 2 }} }}
        impl Solution {{
            pub fn f(head: Option<Box<ListNode>>) -> i32 {{ head.unwrap().doubled() }}
        }}
        fn main() {{}}"
    );
    assert_eq!(verdicts(&problem(&source, "", &[("[4]", "8")])), "AC");
}

#[test]
fn an_example_is_bundled_without_what_the_site_supplies() {
    let scratch = Scratch::with_algo();
    let example = repository().join("solutions/examples/invert-tree/main.rs");
    scratch.write("solutions/p/main.rs", std::fs::read(example).unwrap());
    scratch.write("solutions/p/problem.toml", "site = \"leetcode\"");
    let bundle = scratch.ladle(&["bundle", "p"]).exits(0).stdout_has("impl Solution").stdout;
    for supplied in ["fn main", "struct Solution", "struct TreeNode", "ListNode", "algo"] {
        assert!(!bundle.contains(supplied), "`{supplied}` is in:\n{bundle}");
    }
}

#[test]
fn a_signature_that_no_case_fits_is_bundled_unchecked() {
    let source = "struct Solution;\nimpl Solution { pub fn peak(hill: &Hill) -> i32 { 0 } }";
    let scratch = problem(source, "", &[]);
    scratch
        .ladle(&["judge", "p"])
        .exits(1)
        .stderr_has("main.rs:2:35")
        .stderr_has("cannot hold `&Hill`");
    let bundle = scratch.ladle(&["bundle", "p", "--no-check"]).exits(0).stdout;
    assert!(bundle.contains("fn peak") && !bundle.contains("struct Solution"), "{bundle}");
}

#[test]
fn a_file_with_no_site_is_leetcodes_if_it_has_a_class_and_no_main() {
    let bundle = |source: &str| Scratch::empty().write("a.rs", source).ladle(&["bundle", "a.rs"]);
    bundle("impl Solution { pub fn maintain(n: i32) -> i32 { n } }")
        .exits(0)
        .stderr_has("for leetcode");
    bundle("struct A; impl A { fn new() {} }\nfn  main() { A::new() }").exits(0).stderr_has("a: ");
    let by_macro = "struct A; impl A { fn new() {} }\nmacro_rules! go { ($name:ident) => { fn $name() { A::new() } } }\ngo!(main);";
    bundle(by_macro).exits(0).stderr_has("a: ").stdout_has("go!(main)");
    bundle("impl Solution {\n    pub fn f() -> i32 { let = 1 }\n}").exits(1).stderr_has("a.rs:2:");
}
