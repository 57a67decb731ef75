//! The flags of `bundle`, and what it does with a solution that needs little.

use judge_tests::{Ran, Scratch};

use super::{clean_bundle, with_library};

const MAIN: &str = "fn main() {\n    // 답\n    println!(\"{}\",   lib::outer::f());\n}";
const LIBRARY: &str = "pub mod outer {\n    pub fn f() -> String {\n        crate::inner::g()\n    }\n}\n\
                       mod inner {\n    pub fn g() -> String {\n        \"a  b\n    c\".into()\n    }\n}\n\
                       pub fn spare() {}";

#[test]
fn a_solution_with_no_helper_is_unchanged_less_its_tests() {
    let kept = "//! 풀이\n\nfn unused( ) {}\n\nfn main() { /* 주석 */ }\n";
    let scratch = Scratch::empty();
    scratch.write("a.rs", kept).write("b.rs", format!("{kept}\n#[cfg(test)]\nmod tests {{}}\n"));
    for file in ["a.rs", "b.rs"] {
        assert_eq!(
            scratch.ladle(&["bundle", file]).exits(0).stderr_has("no library code").stdout,
            kept
        );
    }
}

#[test]
fn a_file_saved_as_utf_16_is_bundled_as_utf_8() {
    let source = "fn main() {\n    println!(\"정답\");\n}\n";
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let scratch = Scratch::empty();
    scratch
        .write("풀이.rs", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(scratch.ladle(&["bundle", "풀이.rs"]).exits(0).stdout, source);
}

#[test]
fn minify_squeezes_only_the_library() {
    let project = with_library(MAIN, LIBRARY);
    let bundle = clean_bundle(&project, &["--minify"]);
    assert!(bundle.starts_with(MAIN) && bundle.contains("pub fn f()->String{"), "{bundle}");
    assert_eq!(project.output_of(&bundle), "a  b\n    c\n");
}

#[test]
fn no_prune_keeps_all() {
    let project = with_library(MAIN, LIBRARY);
    project.bundle(&["--no-prune"]).exits(0).stdout_has("spare").stderr_has("kept 3 of 3");
    project.bundle(&[]).exits(0).stderr_has("kept 2 of 3");
}

#[test]
fn explain_gives_the_chain_of_uses() {
    let ran = with_library(MAIN, LIBRARY).bundle(&["--explain"]).exits(0);
    ran.stderr_has("  lib::inner\n").stderr_has("main -> lib::outer::f -> lib::inner::g\n");
}

#[test]
fn minify_keeps_the_positions_that_a_program_reads() {
    let tracked = "#[track_caller]\nfn at() -> String { std::panic::Location::caller().to_string() }\n\
                   macro_rules! at { () => { at() } }";
    for (reader, is_smaller) in [
        ("macro_rules! at { () => { line!() } }", true),
        ("macro_rules! here { () => { line!() } }\nmacro_rules! at { () => { here!() } }", true),
        ("macro_rules! at { () => { column!() } }", false),
        (tracked, false),
    ] {
        let library = format!(
            "{reader}\npub fn f() {{\n    println!(\"{{}}\", at!());\n    println!(\"{{}}\", at!());\n}}"
        );
        let project = with_library("fn main() { lib::f() }", &library);
        let (plain, minified) =
            (clean_bundle(&project, &[]), project.bundle(&["--minify"]).exits(0));
        assert_eq!(project.output_of(&minified.stdout), project.output_of(&plain), "{reader}");
        assert_eq!(minified.stdout.len() < plain.len(), is_smaller, "{reader}");
        assert_eq!(minified.stderr.contains("is not minified"), !is_smaller, "{reader}");
    }
}

#[test]
fn what_fits_only_when_minified_can_be_judged_and_submitted() {
    let library = format!("pub fn f() -> u8 {{\n{}1\n}}", "        let _ = 0;\n".repeat(50));
    let project = with_library("fn main() { println!(\"{}\", lib::f()); }", &library);
    let scratch = project.scratch.write("test/1.in", "").write("test/1.out", "1");
    scratch.write("ladle.toml", "default_site = 'boj'\nsites.boj.source_limit = '700B'");
    let submit = |flags: &[&str]| {
        let mut command = scratch.command();
        Ran::of(command.env("LADLE_DATA", "data").args(["submit", "src/main.rs"]).args(flags), b"")
    };
    submit(&[]).exits(1).stderr_has("`minify = true` in problem.toml");
    assert_eq!(scratch.ladle(&["judge", "src/main.rs", "--minify"]).exits(0).stderr, "");
    let minified = clean_bundle(&project, &["--minify"]);
    submit(&["--minify"]).exits(0);
    assert_eq!(scratch.read("data/saved/submissions/대회 연습.rs"), minified);
    scratch.write("problem.toml", "minify = true");
    assert_eq!(clean_bundle(&project, &[]), minified);
    submit(&[]).exits(0);
}
