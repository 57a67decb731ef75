//! The flags of `bundle`, and what it does with a solution that needs little.

use judge_tests::Scratch;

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
        assert_eq!(scratch.ladle(&["bundle", file]).exits(0).says("no library code").stdout, kept);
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
    project.bundle(&["--no-prune"]).exits(0).says("spare").says("kept 3 of 3");
    project.bundle(&[]).exits(0).says("kept 2 of 3");
}

#[test]
fn explain_gives_the_chain_of_uses() {
    let ran = with_library(MAIN, LIBRARY).bundle(&["--explain"]).exits(0);
    ran.says("  lib::inner\n").says("main -> lib::outer::f -> lib::inner::g\n");
}

#[test]
fn the_output_file_is_never_a_source() {
    let project = with_library(MAIN, LIBRARY);
    let printed = clean_bundle(&project, &[]);
    assert_eq!(clean_bundle(&project, &["-o", "제출 파일.rs"]), "");
    assert_eq!(project.scratch.read("제출 파일.rs"), printed);
    project.scratch.write("solutions/other/main.rs", "fn main() {}");
    for source in ["src/main.rs", "lib/../lib/src/lib.rs", "solutions/other/main.rs"] {
        let before = project.scratch.read(source);
        project.bundle(&["-o", source]).exits(2).says("give -o another name");
        assert_eq!(project.scratch.read(source), before);
    }
}
