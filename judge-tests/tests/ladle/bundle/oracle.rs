//! The oracle for cuts sees a wrong cut that no output shows, and passes a right one.

use judge_tests::Project;

/// How `whole` differs once `cut` is gone from it.
fn differences(whole: &str, cut: &str) -> Vec<String> {
    assert!(whole.contains(cut));
    let project = Project::from_text("");
    project.calls_of(&whole.replace(cut, "")).differences_from(&project.calls_of(whole))
}

#[test]
fn a_call_that_has_come_to_mean_another_function_is_seen() {
    let cut = "impl Outer { #[inline(always)] fn size(&self) {} }";
    let whole = format!(
        "struct Outer; struct Inner; {cut}
        impl Inner {{ fn size(&self) {{}} }}
        impl std::ops::Deref for Outer {{ type Target = Inner; fn deref(&self) -> &Inner {{ &Inner }} }}
        fn other() {{ (*Outer).size() }}
        fn main() {{ other(); Outer.size() }}"
    );
    let wanted = [
        "`main::main` has lost `<main::Outer>::size`",
        "`main::main` has gained `<main::Inner>::size`",
        "`main::main` has gained `<main::Outer as core::ops::deref::Deref>::deref`",
    ];
    assert_eq!(differences(&whole, cut), wanted);
}

#[test]
fn a_method_that_only_a_vtable_had_is_not_missed() {
    let whole = "trait Shape { fn area(&self) {} fn unused(&self) {} } impl Shape for u8 {}
        fn main() { (&1u8 as &dyn Shape).area() }";
    assert_eq!(differences(whole, "fn unused(&self) {}"), [""; 0]);
}
