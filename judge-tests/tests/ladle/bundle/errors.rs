//! What cannot be bundled is refused with its place in the original files.

use super::with_library;

const CALL: &str = "fn main() { lib::f(); }";

#[test]
fn a_syntax_error_has_its_line() {
    for (library, place) in [
        ("pub fn f() {\n    let x = ;\n}", "lib/src/lib.rs:2:13"),
        ("pub fn f() {}\nfn unused() {\n    1 +\n}", "lib/src/lib.rs:4:1"),
        ("pub fn f() {\n    (1, 2];\n}", "lib/src/lib.rs:2:"),
        ("pub fn f() {}\nconst S: &str = \"open;", "lib/src/lib.rs:2:17"),
        ("pub fn f() {\n    loop {\n        if true {\n    }\n}\nfn g() {\n}", "lib.rs:3:17"),
        ("pub fn f() {}\n\n/* open", "lib/src/lib.rs:3:1"),
        ("pub fn f() {\n    let 이름 = “곱”;\n}", "lib/src/lib.rs:2:14"),
    ] {
        with_library(CALL, library).bundle(&["--no-check"]).exits(1).stderr_has(place);
    }
}

#[test]
fn a_type_error_has_its_original_line() {
    let library = "/// Doc.\npub fn spare() {}\n\n// Comment.\npub fn f() -> u8 {\n    \"1\"\n}";
    with_library(CALL, library)
        .bundle(&[])
        .exits(1)
        .stderr_has("lib/src/lib.rs:6:5: mismatched types");
    let main = "#[test]\nfn t() {}\n\nfn main() {\n    let 값: u8 = lib::f();\n}";
    with_library(main, "pub fn f() {}").bundle(&[]).exits(1).stderr_has("src/main.rs:5:17");
}

#[test]
fn hints_keep_their_places_and_their_code() {
    let library = "/// Doc.\npub fn spare() {}\n\n// Comment.\npub fn f(_: usize) {}";
    let main = "// 풀이
fn frozen() { let 값 = vec![1]; 값.push(2); }
fn moved(v: Vec<u8>) {
    lib::f(v.into_iter().count());
    drop(v);
}
fn mismatched(a: usize) -> i64 {
    a
        + 1
}
mod inner { #![allow(unused)] pub fn unknown(_: Rc<u8>) { lib::f(1) } }
fn main() { frozen(); lib::f(true); moved(vec![]); mismatched(1); inner::unknown(todo!()) }";
    let project = with_library(main, library);
    let ran = project.bundle(&["--json"]).exits(1).json();
    let text = ran["error"].as_str().unwrap();
    for (place, words) in [
        ("src/main.rs:2:19", "`fn frozen() { let mut 값 = vec![1]; 값.push(2); }`"),
        ("src/main.rs:4:13", "`lib::f(v.clone().into_iter().count());`"),
        ("src/main.rs:8:5", "`(a` and `+ 1).try_into().unwrap()` at src/main.rs:9:12"),
        ("src/main.rs:11:31", "use std::rc::Rc;"),
        ("lib/src/lib.rs:5:8", "function defined here"),
    ] {
        let is_hint = |line: &str| line.contains(&format!("= {place}: ")) && line.contains(words);
        assert!(text.lines().any(is_hint), "no {words} at {place} in:\n{text}");
    }
    let errors = ran["diagnostics"].as_array().unwrap();
    let frozen = &errors.iter().find(|error| error["line"] == 2).unwrap()["hints"][0];
    assert_eq!((&frozen["level"], &frozen["column"]), (&"help".into(), &19.into()));
    assert!(frozen["suggestions"][0][0]["code"].as_str().unwrap().contains("let mut 값"));
}

#[test]
fn a_mistyped_helper_suggests_one_that_was_pruned() {
    let project =
        with_library("fn main() { lib::factorise(); }", "pub fn factorize() {}\npub fn g() {}");
    project.bundle(&[]).exits(1).stderr_has("src/main.rs:1:18").stderr_has("`factorize`");
}

#[test]
fn a_glob_of_nothing_is_the_compilers_to_refuse() {
    with_library("use ::*;\nfn main() {}", "").bundle(&[]).exits(1).stderr_has("src/main.rs:1:");
}

#[test]
fn a_missing_module_names_the_files_it_could_be() {
    let ran = with_library(CALL, "pub fn f() {}\nmod gone;").bundle(&[]).exits(1);
    ran.stderr_has("lib/src/lib.rs:2:").stderr_has("gone.rs");
}

#[test]
fn a_circular_module_or_include_is_refused() {
    for library in ["#[path = \"lib.rs\"]\nmod again;", "\ninclude!(\"lib.rs\");"] {
        let ran = with_library(CALL, &format!("{library}\npub fn f() {{}}")).bundle(&[]).exits(1);
        ran.stderr_has("lib/src/lib.rs:2:").stderr_has("contains itself");
    }
}

#[test]
fn deep_nesting_is_refused_or_bundled_and_never_crashes() {
    let nested = |open: &str, middle: &str, close: &str, depth| {
        let body = format!("{}{middle}{}", open.repeat(depth), close.repeat(depth));
        with_library(CALL, &format!("pub fn f() {{\nlet _ = {body}; }}")).bundle(&["--no-check"])
    };
    nested("(", "1", ")", 250).exits(0);
    nested("-", "1", "", 9_000).exits(0);
    for (open, middle, close) in [
        ("(", "1", ")"),
        ("-", "1", ""),
        ("|| ", "1", ""),
        ("", "1", " + 1"),
        ("", "x", ".f()"),
        ("None::<", "u8", ">"),
        ("if a {} else ", "{}", ""),
    ] {
        nested(open, middle, close, 100_000).exits(1).stderr_has("lib/src/lib.rs:2:");
    }
}

#[test]
fn a_deep_signature_never_crashes() {
    let deep = format!("{}i32{}", "Vec<".repeat(3000), ">".repeat(3000));
    let project = with_library(&format!("impl Solution {{\n pub fn f(a: {deep}) {{}}\n}}"), "");
    project.bundle(&["--for", "leetcode", "--no-check"]).exits(0).stderr_has("src/main.rs:2");
}

#[test]
fn a_macro_that_never_ends_is_left_to_the_compiler() {
    for rule in ["m!($($t)*)", "m!($($t)* $($t)*)", "{ m!($($t)*); m!($($t)*) }"] {
        let library =
            format!("macro_rules! m {{ ($($t:tt)*) => {{ {rule} }} }}\npub fn f() {{ m!(x) }}");
        with_library(CALL, &library).bundle(&["--no-check"]).exits(0).stdout_has("macro_rules! m");
    }
}

#[test]
fn a_broken_manifest_is_the_set_ups_fault() {
    let project = with_library(CALL, "pub fn f() {}");
    project.scratch.write("lib/Cargo.toml", "[package]\nname = lib\n");
    project.bundle(&[]).exits(2).stderr_has("Cargo.toml:2");
}

#[test]
#[cfg(target_os = "linux")]
fn a_gigabyte_of_address_space_is_enough_even_at_the_limits() {
    let doubling = "macro_rules! m { ($($t:tt)*) => { { m!($($t)* $($t)*); m!($($t)*) } } }";
    let library = format!(
        "{doubling}\npub fn f() {{ let _ = {}1; {} }}",
        "-".repeat(9_000),
        "m!(x);".repeat(20)
    );
    let scratch = with_library(CALL, &library).scratch;
    let mut limited = scratch.command_through("sh");
    limited.args(["-c", "ulimit -v 1000000 && exec \"$0\" bundle src/main.rs --no-check"]);
    judge_tests::Ran::of(limited.arg(scratch.command().get_program()), b"").exits(0);
}
