//! A generator, brute force, checker or interactor may use any crate that Cargo can build.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use judge_tests::{Ran, Scratch, native, repository};

use super::watch::Watch;
use super::{Judged, fill};

const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

/// A package whose problem `p` echoes its input. `tables` follow its `[dependencies]` line.
fn package(tables: &str) -> Scratch {
    let scratch = Scratch::empty();
    let start = "[package]\nname = 'contest'\nedition = '2021'\n[workspace]\n[dependencies]";
    scratch.write("Cargo.toml", format!("{start}\n{tables}\n"));
    scratch.write("src/main.rs", "fn main() { half typed");
    fill(&scratch, ECHO, "", &[("1", "1\n", "1\n")]);
    scratch
}

fn library(scratch: &Scratch, name: &str, tables: &str, code: &str) {
    let start = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'");
    scratch.write(&format!("{name}/Cargo.toml"), format!("{start}\n{tables}\n"));
    scratch.write(&format!("{name}/src/lib.rs"), code);
}

/// A package that has a crate `macros`, whose `same!` gives back what it is given.
fn with_macros(tables: &str) -> Scratch {
    let scratch = package(&format!("macros.path = 'macros'\n{tables}"));
    let code = "use proc_macro::TokenStream;
        #[proc_macro] pub fn same(tokens: TokenStream) -> TokenStream { tokens }
        #[proc_macro] pub fn word(_: TokenStream) -> TokenStream { \"words::WORD\".parse().unwrap() }";
    library(&scratch, "macros", "[lib]\nproc-macro = true", code);
    scratch
}

/// Writes a checker that accepts the answer, and prints `expression` as its message.
fn checker(scratch: &Scratch, items: &str, expression: &str) {
    scratch.write("solutions/p/problem.toml", "checker = 'check.rs'");
    let rule = "let read = |at| std::fs::read(std::env::args_os().nth(at).unwrap()).unwrap(); \
        if read(2) != read(3) { std::process::exit(1) }";
    let main = format!("fn main() {{ {rule} eprintln!(\"{{:?}}\", {expression}) }}");
    scratch.write("solutions/p/check.rs", format!("{items}\n{main}\n"));
}

#[track_caller]
fn checker_says(scratch: &Scratch, words: &str) {
    Judged::of(scratch, &[]).gave("1", "AC", &format!("checker: {words}"));
}

fn stress(scratch: &Scratch) -> Ran {
    scratch.ladle(&["stress", "p", "--runs", "3"])
}

#[test]
fn two_versions_of_rand_and_proconios_macros_work_and_nothing_is_written() {
    let scratch = package(
        "rand = { version = '0.8', features = ['small_rng'] }\n\
         proconio = { version = '0.4', features = ['derive'] }\n\
         [dev-dependencies]\nnewer = { package = 'rand', version = '0.9' }",
    );
    let generator = "use rand::{Rng, SeedableRng, rngs::SmallRng};
        fn main() { println!(\"{}\", SmallRng::seed_from_u64(newer::random()).gen::<u32>()) }";
    let brute = "#[proconio::fastout] fn main() { proconio::input!(n: u32); println!(\"{}\", n); }";
    scratch.write("solutions/p/gen.rs", generator).write("solutions/p/brute.rs", brute);
    Judged::of(&scratch, &[]);
    let lock = scratch.read("Cargo.lock");
    stress(&scratch).exits(0).stdout_has("AC   p: no failure in 3 runs");
    assert_eq!(scratch.read("Cargo.lock"), lock);
    assert!(!scratch.root().join("target").exists());
    assert_eq!(fs::read_dir(scratch.root().join("solutions/p")).unwrap().count(), 4);
}

#[test]
fn features_and_patches_are_the_packages_and_an_unused_library_may_be_broken() {
    let scratch = with_macros(
        "words = { path = 'words', optional = true }\nbroken.path = 'broken'\neither = '=1.0.0'\n\
         [features]\ndefault = ['words/a']\n[patch.crates-io]\neither.path = 'either'",
    );
    let features = "[features]\na = []\nb = []\nc = []";
    let word = "pub const WORD: [bool; 3] = [cfg!(feature = \"a\"), cfg!(feature = \"b\"), cfg!(feature = \"c\")];";
    library(&scratch, "words", features, word);
    library(
        &scratch,
        "broken",
        "[dependencies]\nwords = { path = '../words', features = ['b'] }",
        "fn (",
    );
    library(&scratch, "either", "", "pub const FORK: u8 = 7;");
    scratch.write("src/lib.rs", "half typed");
    // Only the macro names `words`.
    checker(&scratch, "", "(macros::word!(), either::FORK, cfg!(feature = \"words\"))");
    checker_says(&scratch, "([true, true, false], 7, true)");

    checker(&scratch, "use broken as _;", "macros::same!(1)");
    scratch
        .ladle(&["judge", "p"])
        .exits(2)
        .stderr_has("cannot be built")
        .stderr_has(&native(" broken/src/lib.rs:1:"));
}

#[test]
fn every_change_is_seen_and_an_unchanged_program_is_not_compiled_again() {
    let scratch = with_macros("words.path = 'words'");
    library(&scratch, "words", "", "pub const WORD: u8 = 1;");
    checker(
        &scratch,
        "mod part;",
        "(words::WORD, part::PART, include_str!(\"data\"), option_env!(\"NOTE\"))",
    );
    let part = |number: u8| format!("pub const PART: u8 = macros::same!({number});");
    scratch.write("solutions/p/part.rs", part(1)).write("solutions/p/data", "a");
    let says = |variables: &[(&str, &str)], words: &str| {
        let mut command = scratch.command();
        command.env("LADLE_CACHE", "cache").envs(variables.iter().copied());
        Ran::of(command.args(["judge", "p", "--verbose"]), b"").exits(0).stdout_has(words);
        fs::read_dir(scratch.root().join("cache/builds")).unwrap().count()
    };
    assert_eq!(says(&[], "(1, 1, \"a\", None)"), says(&[], "(1, 1, \"a\", None)"));
    scratch.write("solutions/p/part.rs", part(2));
    says(&[], "(1, 2, \"a\", None)");
    scratch.write("solutions/p/data", "b");
    says(&[], "(1, 2, \"b\", None)");
    says(&[("NOTE", "x")], "(1, 2, \"b\", Some(\"x\"))");
    scratch.write("words/src/lib.rs", "pub const WORD: u8 = 2;");
    says(&[], "(2, 2,");
    scratch.write("words/src/lib.rs", "pub const WORD: u8 = 3;");
    let restored = File::options().write(true).open(scratch.root().join("words/src/lib.rs"));
    restored.unwrap().set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    says(&[], "(3, 2,");
}

#[test]
fn a_brute_force_has_overflow_checks_a_large_stack_and_its_own_lines() {
    let scratch = with_macros("words.path = 'words'");
    library(&scratch, "words", "", "\npub fn twice(n: u8) -> u8 { n * 2 }");
    scratch.write("solutions/p/gen.rs", "fn main() { println!(\"1\") }");
    let brute = |body: &str| {
        let items = "use {macros::same, std::hint::black_box}; mod part;";
        scratch.write("solutions/p/brute.rs", format!("{items}\nfn main() {{ {body} }}"));
        stress(&scratch)
    };
    scratch.write("solutions/p/part.rs", "pub fn fail() {\n\n    panic!(\"no\") }");
    brute("black_box(&mut [0u8; 100 << 20]); println!(\"1\")").exits(0);
    brute("black_box(255u8) + 1;")
        .exits(2)
        .stderr_has("panicked at solutions/p/brute.rs:2:13: attempt to add");
    brute("words::twice(black_box(200));")
        .exits(2)
        .stderr_has(&native("panicked at words/src/lib.rs:2:29"));
    scratch.write(".cargo/config.toml", "[profile.release.package.words]\noverflow-checks = false");
    stress(&scratch).exits(2).stderr_has(&native("panicked at words/src/lib.rs:2:29"));
    brute("part::fail()").exits(2).stderr_has(&native("panicked at solutions/p/part.rs:3:5: no"));
    brute("same!(oops)")
        .exits(2)
        .stderr_has("cannot be built")
        .stderr_has("--> solutions/p/brute.rs:2:19");
}

#[test]
fn the_sites_cfg_and_its_undeclared_crates_are_there() {
    let scratch = with_macros("");
    checker(&scratch, "", "macros::same!((cfg!(atcoder), num_integer::gcd(4, 6)))");
    scratch.write("ladle.toml", "default_site = 'atcoder'");
    checker_says(&scratch, "(true, 2)");
}

#[test]
fn a_declared_crate_has_those_of_the_sites_features_that_its_version_has() {
    let scratch = package("proconio = '0.4'");
    let site = "[sites.atcoder]\nfeatures = { proconio = ['derive', 'of-a-later-version'] }";
    scratch.write("ladle.toml", format!("default_site = 'atcoder'\n{site}"));
    checker(&scratch, "#[proconio::fastout] fn seven() -> u8 { 7 }", "seven()");
    checker_says(&scratch, "7");
}

#[test]
fn build_scripts_run_and_link_native_libraries() {
    let scratch = package("native.path = 'native'\nouter.path = 'outer'");
    library(&scratch, "outer", "[dependencies]\nnative.path = '../native'", "pub use native::*;");
    // The compiler makes the archive, so that the test needs no C compiler.
    let script = r##"fn main() {
        let variable = |name| std::env::var(name).unwrap();
        let out = variable("OUT_DIR");
        let code = "#![no_std] #[no_mangle] pub extern \"C\" fn seven() -> i32 { 7 }";
        std::fs::write(format!("{out}/seven.rs"), code).unwrap();
        let mut rustc = std::process::Command::new(variable("RUSTC"));
        rustc.args(["seven.rs", "--crate-type=rlib", "-O", "-o", "libseven.a"]).current_dir(&out);
        assert!(rustc.status().unwrap().success());
        println!("cargo:rustc-link-search=native={out}");
        println!("cargo:rustc-link-lib=static:-bundle,+verbatim=libseven.a");
    }"##;
    library(&scratch, "native", "", "extern \"C\" { pub fn seven() -> i32; }");
    scratch.write("native/build.rs", script);
    scratch.write("build.rs", "fn main() { println!(\"cargo:rustc-env=OWN=yes\") }");
    checker(&scratch, "", "(unsafe { native::seven() }, env!(\"OWN\"))");
    checker_says(&scratch, "(7, \"yes\")");

    // This one's bundle is tried first, and does not link.
    checker(&scratch, "", "unsafe { outer::seven() } + 1");
    checker_says(&scratch, "8");
}

#[test]
fn another_tools_package_gets_no_lock_file() {
    let scratch = with_macros("");
    scratch.write("build.rs", "fn main() { println!(\"cargo:rustc-env=OWN=1\") }");
    let generator = "fn main() { println!(\"{}\", macros::same!(env!(\"OWN\"))) }";
    scratch.write("src/main.rs", ECHO).write("gen.rs", generator);
    scratch.ladle(&["scale", "src/main.rs", "--size", "1"]).exits(0);
    assert!(!scratch.root().join("Cargo.lock").exists());
}

#[test]
#[cfg_attr(not(has = "git"), ignore = "needs git")]
fn a_git_crate_is_at_the_commit_of_the_lock_file() {
    let remote = Scratch::empty();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.com"])
            .args(arguments.split(' '));
        Ran::of(git.current_dir(remote.root().join("words")), b"").exits(0);
    };
    library(&remote, "words", "", "pub const WORD: u8 = 1;");
    ["init", "checkout -b my/branch", "add .", "commit -m first"].into_iter().for_each(git);
    let path = remote.root().join("words").to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    let scratch = package(&format!("words = {{ git = '{url}', branch = 'my/branch' }}"));
    let says = |words: &str| {
        let mut command = scratch.command();
        command.env("CARGO_HOME", remote.root().join("cargo"));
        Ran::of(command.args(["judge", "p", "--verbose"]), b"").exits(0).stdout_has(words);
    };
    says("AC");
    remote.write("words/src/lib.rs", "pub const WORD: u8 = 2;");
    git("commit -am second");
    checker(&scratch, "", "words::WORD");
    says("checker: 1");
    fs::remove_file(scratch.root().join("Cargo.lock")).unwrap();
    says("checker: 2");
}

#[test]
fn a_leetcode_brute_force_gets_the_driver() {
    let algo = serde_json::to_string(&repository().join("templates/algo")).unwrap();
    let scratch = with_macros(&format!("algo.path = {algo}"));
    scratch.leave_libraries_unoptimised().write("ladle.toml", "sites.leetcode.opt_level = 0");
    let method = "impl Solution { pub fn first(head: Option<Box<ListNode>>) -> i32 { BODY } }";
    fill(&scratch, &method.replace("BODY", "head.unwrap().val"), "site = 'leetcode'", &[]);
    scratch.write("solutions/p/gen.rs", "fn main() { println!(\"[4,5]\") }");
    scratch.write("solutions/p/part.rs", "pub fn fail() -> i32 {\n    panic!(\"no\") }");
    let brute = |items: &str, body: &str| {
        let method = method.replace("BODY", &format!("macros::same!({body})"));
        scratch.write("solutions/p/brute.rs", format!("#![allow(unused)] {items}\n{method}"));
        stress(&scratch)
    };
    brute("", "head.unwrap().val").exits(0);
    let own =
        "use algo::leetcode::{run, ListNode}; struct Solution; fn main() { run(Solution::first); }";
    brute(own, "head.unwrap().val").exits(0);
    brute(own, "todo!()").exits(2).stderr_has("panicked at solutions/p/brute.rs:2:");
    brute("mod part;", "part::fail()")
        .exits(2)
        .stderr_has(&native("panicked at solutions/p/part.rs:2:5"));
    brute("", "oops").exits(2).stderr_has("--> solutions/p/brute.rs:2:");

    let guessing = "impl Solution { unsafe fn guessNumber(n: i32) -> i32 { \
                    (1..=n).find(|&k| guess(k) == 0).unwrap() } }";
    scratch.write("solutions/p/main.rs", guessing);
    scratch.write("solutions/p/gen.rs", "fn main() { println!(\"10\\n6\") }");
    let imports = "use macros::same; use algo::leetcode::guess;";
    scratch.write("solutions/p/brute.rs", format!("{imports}\n{guessing}"));
    stress(&scratch).exits(0).stdout_has("AC   p");
}

#[test]
fn crates_are_found_in_the_newer_build_layout() {
    let scratch = with_macros("words.path = 'words'");
    library(&scratch, "words", "[dependencies]\ninner.path = '../inner'", "pub use inner::WORD;");
    library(&scratch, "inner", "", "pub static WORD: u8 = 5;");
    checker(&scratch, "", "macros::same!(words::WORD)");
    let mut command = scratch.command();
    command.envs([("LADLE_CACHE", "cache"), ("RUSTC_BOOTSTRAP", "1")]);
    command.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
    command.env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    Ran::of(command.args(["judge", "p", "--verbose"]), b"").exits(0).stdout_has("checker: 5");
    assert!(scratch.root().join("cache/crates/target/release/build/macros").is_dir());
}

#[test]
fn a_save_of_a_checkers_module_or_library_is_judged() {
    let scratch = with_macros("words.path = 'words'");
    library(&scratch, "words", "", "pub const WORD: i32 = 0;");
    checker(
        &scratch,
        "mod part;",
        "std::process::exit(macros::same!(words::WORD ^ part::PART)) as u8",
    );
    scratch.write("solutions/p/part.rs", "pub const PART: i32 = 0;");
    let watch = Watch::start(&scratch);
    watch.ends_in("AC");
    scratch.write("words/src/lib.rs", "pub const WORD: i32 = 1;");
    watch.ends_in("WA");
    scratch.write("solutions/p/part.rs", "pub const PART: i32 = 1;");
    watch.ends_in("AC");
}

#[test]
fn a_program_with_only_local_libraries_needs_no_build_by_cargo() {
    let scratch = with_macros("words.path = 'words'");
    checker(&scratch, "// macros::same!()", "words::WORD");
    for tables in ["", "[dependencies]\nac-library-rs = '0.2'\nmacros.path = '../macros'"] {
        library(&scratch, "words", tables, "pub const WORD: u8 = 1;");
        let mut command = scratch.command();
        command.env("LADLE_CACHE", "cache").args(["judge", "p", "--verbose"]);
        Ran::of(&mut command, b"").exits(0).stdout_has("checker: 1");
        assert!(!scratch.root().join("cache/crates").exists());
    }
}

#[test]
fn a_feature_that_only_a_dev_dependency_turns_on_is_on() {
    let scratch = package(
        "words.path = 'words'\n[dev-dependencies]\nwords = { path = 'words', features = ['a'] }",
    );
    library(
        &scratch,
        "words",
        "[features]\na = []",
        "pub const WORD: bool = cfg!(feature = \"a\");",
    );
    checker(&scratch, "", "words::WORD");
    checker_says(&scratch, "true");
}
