//! A helper program that is saved while it compiles is never cached as what it was before.

use judge_tests::{Ran, Scratch};

use super::problem;

const ONE: &str = "fn main() { print!(\"1\") }";

/// What the checker says when `variable` names a stand-in for `compiler`. The first time that its
/// arguments hold `trigger`, that turns `old` into `new` in `file`, compiles, and puts `file` back
/// with its old time.
fn said_after_an_undone_edit(
    scratch: &Scratch,
    (variable, compiler): (&str, &str),
    trigger: &str,
    file: &str,
) -> String {
    let root = scratch.root().display();
    let script = format!(
        r#"file='{root}/{file}'
        case "$*" in *'{trigger}'*) [ -e "$file.edited" ] || edits=yes;; esac
        [ -n "$edits" ] || exec {compiler} "$@"
        touch "$file.edited" && cp -p "$file" "$file.kept" && sed s/old/new/ "$file.kept" >"$file"
        {compiler} "$@"; status=$?
        cp -p "$file.kept" "$file"; exit $status"#
    );
    let stand_in = scratch.stand_in(compiler, &script);
    let mut judge = scratch.command();
    judge.env(variable, stand_in).env("LADLE_CACHE", scratch.root().join("cache"));
    let judged = Ran::of(judge.args(["judge", "p", "--json"]), b"").exits(0).json();
    assert!(scratch.root().join(format!("{file}.edited")).exists());
    judged["problems"][0]["cases"][0]["message"].as_str().unwrap().to_owned()
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn in_cpp_with_its_headers() {
    let scratch = problem(ONE, "checker = 'check.cpp'", &[("1", "", "1")]);
    let checker = r#"#include <cstdio>
        #include "word.h"
        int main(int, char **files) {
            fputs(WORD, stderr);
            return fgetc(fopen(files[2], "r")) != '1';
        }"#;
    scratch.write("solutions/p/check.cpp", checker);
    scratch.write("solutions/p/word.h", "#define WORD \"old\"\n");
    let said = said_after_an_undone_edit(&scratch, ("CXX", "g++"), "-O2", "solutions/p/word.h");
    assert_eq!(said, "checker: old");
}

#[test]
fn in_rust_with_its_libraries() {
    let scratch = problem(ONE, "checker = 'check.rs'", &[("1", "", "1")]);
    let package = |name| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'");
    let tables = "[workspace]\n[dev-dependencies]\nwords.path = 'words'";
    scratch.write("Cargo.toml", format!("{}\n{tables}", package("contest")));
    scratch.write("src/lib.rs", "").write("words/Cargo.toml", package("words"));
    scratch.write("words/src/lib.rs", "pub const WORD: &str = \"old\";");
    let checker = r#"fn main() {
        eprint!("old {}", words::WORD);
        let output = std::fs::read(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit((output != b"1").into())
    }"#;
    scratch.write("solutions/p/check.rs", checker);
    let rustc = ("RUSTC", "rustc");
    let said = said_after_an_undone_edit(&scratch, rustc, "--crate-name words", "words/src/lib.rs");
    assert_eq!(said, "checker: old old");
    let said = said_after_an_undone_edit(&scratch, rustc, "check.rs", "solutions/p/check.rs");
    assert_eq!(said, "checker: old old");
}
