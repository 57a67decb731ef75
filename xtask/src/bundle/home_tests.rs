//! A solution that is a module of a crate, or that has marks, from the strings to the bundle.

use anyhow::Result;

use super::cargo::Crate;
use super::fixture::Fixture;
use super::{Bundle, Options, Pruning, pipeline, surroundings};
use crate::base::settings::Edition;
use crate::base::{fault, site};
use crate::syntax::Lexed;
use crate::syntax::marks::Marks;

const LIST: &str = "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }";

/// `solution` is `src/p.rs`, and `others` starts with the text of `src/root.rs`, the crate's root.
fn bundle(solution: &str, others: &str) -> Result<Bundle> {
    let mut fixture =
        Fixture::new(&format!("\n--- src/p.rs\n{solution}\n--- src/root.rs\n{others}"));
    fixture.graph.crates[0].root = "src/p.rs".into();
    fixture.graph.marks = Marks::read(&Lexed::new(solution.to_owned()).unwrap()).unwrap();
    let home = Crate::new("home", "src/root.rs".as_ref(), Edition(2021));
    let driver = super::Driver { names: &["Solution", "ListNode"], types: site::DRIVER_TYPES };
    let options = Options {
        site: None,
        edition: None,
        driver: Some(driver),
        site_cfgs: &[],
        is_generator: false,
        minify: false,
        cache: "".as_ref(),
        schedule: &Default::default(),
    };
    let work = |graph: &_| pipeline::run(graph, &fixture, &options, Pruning::ByTypes);
    Ok(surroundings::in_any_home(&fixture.graph, vec![home], &work)?.bundle)
}

/// The bundle on one line.
#[track_caller]
fn text(solution: &str, others: &str) -> String {
    Vec::from_iter(bundle(solution, others).unwrap().text.split_whitespace()).join(" ")
}

#[track_caller]
fn error(solution: &str, others: &str) -> String {
    fault::message(&bundle(solution, others).unwrap_err())
}

#[test]
fn the_module_is_found_however_it_is_declared() {
    let wanted = "fn f() { self::ladle_library::home::g() } #[allow(warnings)] \
                  mod ladle_library { pub mod home { pub(crate) fn g() {} } }";
    for root in [
        "mod p;",
        "#[path = \"p.rs\"] mod other;",
        "mod a { #[path = \"../p.rs\"] mod b; }",
        "macro_rules! all { ($($name:ident)*) => { $(mod $name;)* } } all!(p);",
        "#[cfg(test)] mod p;",
        "#![cfg(test)] mod p;",
    ] {
        assert_eq!(
            text("fn f() { crate::g() }", &format!("{root}\nfn g() {{}}")),
            wanted,
            "{root}"
        );
    }
}

#[test]
fn a_file_that_the_crate_does_not_declare_is_a_root() {
    let solution = "fn f() { crate::g() } fn g() {}";
    for root in ["fn g() {}", "fn g() { (", "// mod other;\nmod missing;"] {
        assert_eq!(text(solution, root), "fn f() { self::g() } fn g() {}", "{root}");
    }
}

#[test]
fn super_leads_as_far_out_as_it_did() {
    let solution = "pub(super) fn f() { super::g(); self::super::super::h() }
        mod m { fn i() { super::f(); super::super::g() } }";
    let bundle = text(solution, "mod a { #[path = \"../p.rs\"] mod p; fn g() {} } fn h() {}");
    let wanted = "pub(crate) fn f() { self::ladle_library::home::a::g(); self::ladle_library::home::h() } \
                  mod m { fn i() { super::f(); super::ladle_library::home::a::g() } }";
    assert!(bundle.starts_with(wanted), "{bundle}");
}

#[test]
fn only_what_the_module_could_see_becomes_visible() {
    let others =
        "mod p; mod a { pub struct A { shut: u8, pub(super) open: u8 } } struct B(u8, pub u8);";
    let bundle = text("fn f(_: crate::a::A, _: crate::B) {}", others);
    assert!(bundle.contains("{ shut: u8, pub(crate) open: u8 }"), "{bundle}");
    assert!(bundle.contains("pub(crate) struct B(pub(crate) u8, pub u8);"), "{bundle}");
}

#[test]
fn of_a_shared_solution_only_the_called_methods_stay() {
    let others = "pub struct Solution; mod p;
        mod q { use super::*; impl Solution { pub fn called() {} pub fn max() { spare() } } }
        mod own { struct Solution; impl Solution { fn called() { spare() } } }";
    let solution =
        "use crate::Solution; impl Solution { fn f() { Self::called(); i32::max(1, 2); } }";
    let bundle = text(solution, others);
    assert!(bundle.contains("impl Solution { pub fn called() {} }"), "{bundle}");
    assert!(!bundle.contains("spare") && !bundle.contains("struct"), "{bundle}");
}

#[test]
fn another_problems_mistakes_count_only_if_it_is_needed() {
    for broken in [
        "pub fn g() { (",
        "pub fn g() { let = }",
        "pub fn g() {} pub",
        "impl Solution { fn } pub fn g() {}",
    ] {
        let others = format!(
            "pub struct Solution; mod p; mod missing; mod q; fn h() {{}}
            --- src/q.rs\nuse crate::Solution; {broken}"
        );
        let bundle =
            text("use crate::*; impl Solution { fn f() { h(); Vec::new().len() } }", &others);
        assert!(!bundle.contains("mod q"), "{bundle}");
        let error = error("fn f() { crate::q::g() }", &others);
        assert!(error.starts_with(&format!("src{}q.rs:1:", std::path::MAIN_SEPARATOR)), "{error}");
    }
}

/// Each way in which a file may break off. The last two pair their brackets.
const HALF_TYPED: [&str; 4] = ["pub fn half(", "const S: &str = \"", "pub", "pub fn half()"];

/// Whether the bundle is refused for `src/q.rs`, which has `q` after each half-typed line.
#[track_caller]
fn needs_q(solution: &str, root: &str, q: &str) -> bool {
    let outcomes = HALF_TYPED.map(|line| {
        let others = format!("{root} mod p;\n--- src/q.rs\n{line}\npub fn first() {{}}\n{q}");
        let error = bundle(solution, &others).err().map(|error| fault::message(&error));
        error.inspect(|error| assert!(error.contains("q.rs:"), "{error}")).is_some()
    });
    assert_eq!(outcomes, [outcomes[0]; 4], "{solution}");
    outcomes[0]
}

#[test]
fn an_unreadable_module_is_needed_if_an_import_leads_there() {
    for (solution, root) in [
        ("use crate::q::*; fn f() {}", ""),
        ("use crate::q::ListNode; fn f(_: ListNode) {}", ""),
        ("use crate::ListNode; fn f(_: ListNode) {}", "pub use q::ListNode;"),
        ("use crate::ListNode; fn f(_: ListNode) {}", "pub use q::*;"),
        ("use crate::Ext as _; fn f() { 1.pow(2); }", "pub use q::Ext;"),
        ("use crate::a::*; fn f() { 1.pow(2); }", "mod a { pub use crate::q::*; }"),
        ("fn f() { crate::max(1, 2); }", "pub use q::*;"),
        ("fn f() { crate::a::g() }", "mod a { use crate::q::*; pub fn g() { 1.pow(2); } }"),
        ("fn f() { crate::g() }", "fn g() { use q::Ext; 1.pow(2); }"),
    ] {
        assert!(needs_q(solution, &format!("mod q; {root}"), ""), "{solution} with {root}");
    }
    let root = "mod q; pub use q::*; struct Solution; fn g() {} mod spare { use crate::q::*; }";
    assert!(!needs_q("use crate::Solution; impl Solution { fn f() { crate::g() } }", root, ""));
}

#[test]
fn an_unreadable_module_is_needed_if_its_macro_may_be_called() {
    let (call, rules) = ("fn f() { dbg!(1); }", "macro_rules! dbg { ($a:expr) => {} }");
    assert!(needs_q(call, "#[macro_use] mod q;", rules));
    assert!(needs_q(call, "mod q;", &format!("#[macro_export] {rules}")));
    assert!(needs_q("fn f() { made!(); }", "#[macro_use] mod q;", "make_macros!();"));
    assert!(!needs_q(call, "mod q;", rules));
    assert!(!needs_q("fn f() { if !true { vec![1]; } }", "#[macro_use] mod q;", rules));
}

#[test]
fn an_unreadable_module_is_needed_if_its_impl_may_apply() {
    let root = "mod q; struct Solution; struct Stack; type Pile = Stack; struct Spare; trait Len {}
        macro_rules! noisy { ($of:ty) => { impl Drop for $of { fn drop(&mut self) {} } } }";
    let solution =
        "use crate::*; impl Solution { fn f() { Stack.len(); Self::g(); i32::max(1, 2); } }";
    for (q, is_needed) in [
        ("impl Drop for crate::Stack {}", true),
        ("impl Drop for Pile {}", true),
        ("use crate::Stack as S; impl Drop for S {}", true),
        ("noisy!(Stack);", true),
        ("macro_rules! m { ($t:ty) => { impl Drop for $t {} } } m!(Stack);", true),
        ("mod below;\n--- src/q/below.rs\nimpl Drop for crate::Stack {}", true),
        ("impl Stack { fn len(&self) {} }", true),
        ("impl Solution { fn g() {} }", true),
        ("impl crate::Len for Vec<i32> {}", true),
        ("impl<T: Clone> Len for T {}", true),
        ("struct Own; impl Len<Own> for u8 {}", true),
        ("struct Own; impl Len for Own {}", false),
        ("impl Stack { make!(len); }", true),
        ("impl Stack { fn top() {} crate::make! { len } }", true),
        ("impl Stack { fn top() { dbg!(tree![1]); if !(true) {} } }", false),
        ("impl Stack { fn top(&self) {} }", false),
        ("impl Drop for Spare {}", false),
        ("struct Own; impl From<Own> for Stack {}", false),
        ("impl Solution { fn max(_: Stack, _: impl Fn(Stack)) { g() } fn len() {} }", false),
        ("struct Solution; impl Solution { fn g() {} }", false),
        ("// impl Drop for Stack {}", false),
    ] {
        assert_eq!(needs_q(solution, root, q), is_needed, "{q}");
    }
}

#[test]
fn a_module_with_its_own_solution_can_call_the_shared_one() {
    let others = "pub struct Solution; mod p;
        mod q { use crate::Solution; impl Solution { pub fn g() { Self::h() } fn h() {} fn max() {} } }";
    for call in [
        "crate::Solution::g()",
        "super::Solution::g()",
        "use crate::Solution as Base; Base::g()",
        "use crate::Solution; Solution::g()",
    ] {
        let solution =
            format!("struct Solution; impl Solution {{ fn g() {{ i32::max(1, 2); {call} }} }}");
        let bundle = text(&solution, others);
        assert!(
            bundle.contains("impl Solution { pub fn g() { Self::h() } fn h() {} }"),
            "{bundle}"
        );
        assert!(bundle.contains("2); use") == call.starts_with("use"), "{bundle}");
        assert_eq!(bundle.matches("struct Solution").count(), 1, "{bundle}");
    }
}

#[test]
fn an_impl_that_the_site_derives_is_refused_if_it_is_used() {
    let solution = "use crate::ListNode; fn f(a: ListNode) { a == a; a.clone(); dbg!(a); }";
    let with = |own: &str| format!("mod p; {LIST} type Node = ListNode;\n{own}");
    for (own, name) in [
        ("impl PartialEq for ListNode {}", "PartialEq"),
        ("impl PartialEq<Self> for Node {}", "PartialEq"),
        ("impl Clone for ListNode {}", "Clone"),
        ("use std::fmt; impl fmt::Debug for ListNode {}", "Debug"),
    ] {
        let error = error(solution, &with(own));
        assert!(
            error.contains("root.rs:2:") && error.contains(&format!("derives `{name}`")),
            "{error}"
        );
        assert_eq!(
            text("use crate::ListNode; fn f(_: ListNode) {}", &with(own)),
            "fn f(_: ListNode) {}"
        );
    }
    assert!(
        text(solution, &with("impl PartialEq<i32> for ListNode {}")).contains("PartialEq<i32>")
    );
    assert_eq!(text("use crate::ListNode; impl Eq for ListNode {}", &with("")), "");
}

#[test]
fn a_node_type_keeps_its_impls_however_either_names_it() {
    let others = format!(
        "mod p; {LIST} mod a {{ type Node = crate::ListNode; impl Drop for Node {{ fn drop(&mut self) {{}} }} }}"
    );
    for solution in ["use crate::ListNode; fn f(_: ListNode) {}", "fn f(_: crate::ListNode) {}"] {
        assert!(text(solution, &others).contains("impl Drop"), "{solution}");
    }
}

#[test]
fn a_broken_parent_is_blamed() {
    assert!(error("fn f() { crate::g() }", "mod p;\nfn g() { (").contains("root.rs:2:"));
}

#[test]
fn the_sources_are_the_helpers_and_no_other_problem() {
    let others = "mod p; mod q; mod used;\n--- src/q.rs\nfn q() {}\n--- src/used.rs\npub fn g() {}";
    let sources = bundle("fn f() { crate::used::g() }", others).unwrap().sources;
    assert_eq!(sources, ["src/p.rs", "src/root.rs", "src/used.rs"].map(std::path::PathBuf::from));
}

#[test]
fn a_node_type_that_differs_from_the_sites_is_refused() {
    let solution = "use crate::ListNode; fn f() { ListNode::new(1); }";
    let with_new =
        |body| format!("{LIST} impl ListNode {{ pub fn new(v: i32) -> Self {{ {body} }} }}");
    for (node, cause) in [
        (LIST.replace("i32", "i64"), "its own `ListNode`, with `val: i32"),
        (LIST.replace("pub val", "pub size: u8, pub val"), "its own `ListNode`, with"),
        (with_new("Self { val: v + 1, next: None }"), "its own `ListNode::new`"),
    ] {
        let error = error(solution, &format!("mod p; {node}"));
        assert!(error.contains("root.rs:1:") && error.contains(cause), "{error}");
    }
    let aliased = "type Link = Option<std::boxed::Box<ListNode>>; pub struct ListNode { next: Link, val: i32 }";
    for same in [&with_new("Self { val: v, next: None }"), aliased] {
        assert_eq!(text(solution, &format!("mod p; {same}")), "fn f() { ListNode::new(1); }");
    }
}

#[test]
fn of_what_is_outside_the_marks_only_the_needed_stays() {
    let solution = "use anyhow::Result; use leetgo_rs::*; use std::cmp::{max, min};
        struct Solution; fn needed() {} fn spare() {} impl Solution { fn also() {} fn spare() {} }
        // @lc code=begin
        impl Solution { fn f() { needed(); Self::also(); max(1, 2).pow(2); } fn unused() {} }
        // @lc code=end
        fn main() -> Result<()> { spare(min) }";
    let wanted = "use std::cmp::{max}; fn needed() {} impl Solution { fn also() {} } \
                  impl Solution { fn f() { needed(); Self::also(); max(1, 2).pow(2); } fn unused() {} }";
    assert_eq!(text(solution, ""), wanted);
}

#[test]
fn a_local_test_runner_is_refused_and_a_real_main_is_not() {
    let bundle = |text: &str, is_local: bool| {
        let mut fixture =
            Fixture::new(&format!("mod tester {{}}\n//START MAIN\n{text}\n//END MAIN"));
        fixture.krate("main").features.extend(is_local.then(|| "local".to_owned()));
        fixture.bundle(false).map(drop).map_err(|error| error.to_string().contains("test runner"))
    };
    let runner = "fn main() { tester::run_tests(); }";
    let both = format!(
        "#[cfg(feature = \"local\")] {runner} #[cfg(not(feature = \"local\"))] fn main() {{}}"
    );
    assert_eq!(bundle(runner, false), Err(true));
    assert_eq!(bundle(&both, true), Err(true));
    assert_eq!(bundle(&both, false), Ok(()));
}

#[test]
fn a_module_that_a_macro_makes_can_name_its_crate() {
    let others = "mod p; fn h() {}
        macro_rules! make { ($name:ident) => { mod $name { pub fn g() { crate::h() } } } } make!(m);";
    let bundle = text("fn f() { crate::m::g() }", others);
    assert!(bundle.contains("{ __home::h() } use super::super::home as __home; }"), "{bundle}");
}

#[test]
fn a_private_item_that_a_helper_could_reach_in_the_bundle_is_refused() {
    let root = |helper: &str| {
        format!(
            "mod p; pub struct Bag; pub trait Size {{ fn size(&self) -> i32 {{ 2 }} fn new() {{}} }}
             impl Size for Bag {{}}
             mod help {{ use super::*; {helper} }}"
        )
    };
    let uses = "use crate::Bag; fn f() { crate::help::g() }";
    let wrapper = "pub struct W { size: Bag } impl std::ops::Deref for W { type Target = (); }";
    for (own, helper, is_refused) in [
        ("impl Bag { fn size(&self) {} }", "pub fn g() { Bag.size(); }", true),
        ("const _: () = { impl Bag { fn size(&self) {} } };", "pub fn g() { Bag.size(); }", true),
        ("fn h() { impl Bag { fn size(&self) {} } }", "pub fn g() { Bag.size(); }", true),
        ("impl Bag { pub fn size(&self) {} }", "pub fn g() { Bag.size(); }", false),
        ("impl Bag { fn size(&self) {} }", "pub fn g() {} fn dead() { Bag.size(); }", false),
        ("struct Own; impl Own { fn size(&self) {} }", "pub fn g() { Bag.size(); }", false),
        ("impl Bag { fn new() {} }", "pub fn g() { Bag::new() }", true),
        (
            "impl Bag { fn new() {} }",
            "pub fn g() { Bag::h() } impl Bag { fn h() { Self::new() } }",
            true,
        ),
        ("impl Bag { fn new() {} }", "pub fn g() { Vec::<u8>::new(); String::new(); }", false),
        ("fn drop(_: u8) {} pub fn h() {}", "use crate::p::*; pub fn g() { h(); drop(1) }", true),
        ("fn drop(_: u8) {} pub fn h() {}", "use crate::p::h; pub fn g() { h(); drop(1) }", false),
        (wrapper, "pub fn g(w: crate::p::W) { w.size; }", true),
        (wrapper, "pub fn g(w: crate::p::W) { w.other; }", false),
    ] {
        match bundle(&format!("{uses}\n{own}"), &root(helper)) {
            Ok(_) => assert!(!is_refused, "{own} {helper}"),
            Err(error) => {
                let message = fault::message(&error);
                assert!(is_refused && message.contains("make it `pub`"), "{helper}: {message}");
            }
        }
    }
}

#[test]
fn a_private_method_in_a_block_stays_visible_to_the_module() {
    let others = "mod p; struct Bag; const _: () = { impl Bag { fn size(&self) {} } };";
    let bundle = text("fn f() { crate::Bag.size() }", others);
    assert!(bundle.contains("pub(crate) fn size"), "{bundle}");
}

#[test]
fn a_super_or_a_crate_that_a_macro_decides_is_refused() {
    let root = "macro_rules! up { () => { super::N } }
        macro_rules! get { ($m:tt) => { $m::N } }
        macro_rules! wrap { ($e:expr) => { mod w { use super::*; const M: u8 = $e; } } }
        mod p; const N: u8 = 7; fn g() { get!(crate); } mod a { pub fn g() { up!(); } }";
    for (solution, place) in [
        ("macro_rules! own { () => { super::N } } fn f() { own!(); }", Some("p.rs:1:28")),
        ("macro_rules! own { () => { use super::N; } } own!();", Some("p.rs:1:32")),
        ("fn f() { up!(); }", Some("root.rs:1:27")),
        ("macro_rules! own { () => { up!() } } fn f() { own!(); }", Some("root.rs:1:27")),
        ("fn f() { get!(crate); }", Some("p.rs:1:15")),
        ("mod i { fn f() { get!(super); } }", Some("p.rs:1:23")),
        ("fn f() { crate::g() }", Some("root.rs:4:")),
        ("wrap!(super::N);", Some("p.rs:1:7")),
        ("wrap!(1);", None),
        ("fn f() { crate::a::g(); dbg!(super::N, crate::N); }", None),
        ("macro_rules! own { () => { pub(crate) fn f() { $crate::N; } } } own!();", None),
        ("macro_rules! own { () => { pub(super) fn f() { crate::N; } } } own!();", None),
    ] {
        let error = bundle(solution, root).err().map(|error| fault::message(&error));
        assert_eq!(error.is_some(), place.is_some(), "{solution}: {error:?}");
        if let Some((error, place)) = error.zip(place) {
            assert!(error.contains(place) && error.contains("from `crate::`"), "{error}");
        }
    }
}

#[test]
fn module_path_keeps_its_value() {
    let solution = "fn f() { module_path!(); } mod m { fn g() { module_path!(); } }";
    assert_eq!(
        text(solution, "mod a { #[path = \"../p.rs\"] mod b; }"),
        "fn f() { \"home::a::b\"; } mod m { fn g() { \"home::a::b::m\"; } }"
    );
}
