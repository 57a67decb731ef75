//! What makes the check of `bundle` quick costs it no error.

use judge_tests::{Ran, Scratch};

/// With a cache of its own, so that the compiler really runs.
fn bundle(source: &str) -> Ran {
    let scratch = Scratch::empty();
    let mut command = scratch.write("a.rs", source).command();
    command.envs([("LADLE_CACHE", "cache"), ("LOCAL", "here")]);
    Ran::of(command.args(["bundle", "a.rs"]), b"")
}

#[test]
fn a_variable_is_hidden_from_a_compiler_that_was_started_early() {
    bundle("fn main() { env!(\"LOCAL\"); }").exits(1).stderr_has("`LOCAL` not defined");
    bundle("fn main() { env!(concat!(\"LO\", \"CAL\")); }")
        .exits(1)
        .stderr_has("`LOCAL` not defined");
}

#[test]
fn errors_of_code_generation_are_found_in_any_module() {
    for (body, wanted) in [
        ("const { assert!(N > 3) }", "N > 3"),
        ("std::hint::black_box(&mut [[0u64; 1 << 62]; N]);", "too big"),
        ("if std::hint::black_box(false) { f::<Option<T>, N>() }", "recursion limit"),
    ] {
        let generic = format!("#[inline(never)] pub fn f<T, const N: usize>() {{ {body} }}");
        let other = "#[inline(never)] pub fn g() { println!(\"g\") }";
        let main = "fn main() { a::g(); b::f::<u8, 1>(); c::g() }";
        let source = format!("mod a {{ {other} }} mod b {{ {generic} }} mod c {{ {other} }}");
        bundle(&format!("{source}\n{main}")).exits(1).stderr_has(wanted);
    }
}
