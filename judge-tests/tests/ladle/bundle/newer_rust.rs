//! What is newer than a site's Rust is found with no old compiler, and nothing else is.

use std::path::PathBuf;
use std::process::Command;

use judge_tests::{Ran, Scratch};

use super::with_library;

const EXAMPLES: &str = include_str!("../../../newer-rust.txt");

/// The release, the edition and the code of each example.
fn examples() -> impl Iterator<Item = (u32, &'static str, &'static str)> {
    EXAMPLES.lines().filter_map(|line| {
        let (label, code) = line.strip_prefix("1.")?.split_once(' ')?;
        let (minor, edition) = label.split_once('/').unwrap_or((label, "2021"));
        Some((minor.parse().unwrap(), edition, code))
    })
}

fn usual_rustc() -> PathBuf {
    let sysroot = Ran::of(Command::new("rustc").arg("--print=sysroot"), b"").exits(0).stdout;
    PathBuf::from(sysroot.trim()).join("bin/rustc").with_extension(std::env::consts::EXE_EXTENSION)
}

/// Runs ladle with this compiler, and out of sight of rustup's other toolchains.
fn ladle_with(rustc: PathBuf, scratch: &Scratch, words: &str) -> Ran {
    let mut ladle = scratch.command();
    ladle.env("RUSTC", rustc).env("RUSTUP_HOME", scratch.root().join("none"));
    Ran::of(ladle.args(words.split(' ')), b"")
}

/// The warnings for a site with Rust 1.`minor`.
fn warnings(source: &str, minor: u32, edition: &str) -> Vec<String> {
    let scratch = Scratch::empty();
    let site = format!("sites.old = {{ rustc = '1.{minor}', editions = [{edition}] }}");
    scratch.write("a.rs", source).write("ladle.toml", site);
    let said = ladle_with(usual_rustc(), &scratch, "bundle a.rs --for old").exits(0).stderr;
    said.lines().filter(|line| line.starts_with("warning")).map(str::to_owned).collect()
}

/// The examples of a release are compiled together, each on a line of its own.
fn assert_dated(release: u32) {
    assert!(examples().any(|(minor, ..)| minor == release), "1.{release} has no example");
    for edition in ["2021", "2024"] {
        let own = Vec::from_iter(examples().filter(|it| (it.0, it.1) == (release, edition)));
        if own.is_empty() {
            continue;
        }
        let functions = own.iter().enumerate().map(|(n, it)| format!("fn f{n}() {{ {} }}\n", it.2));
        let source = functions.collect::<String>() + "fn main() {}";
        assert_eq!(warnings(&source, release, edition), [""; 0]);
        if release == 75 {
            continue;
        }
        let found = warnings(&source, release - 1, edition);
        for (index, (_, _, code)) in own.iter().enumerate() {
            let (place, need) =
                (format!("a.rs:{}:", index + 1), format!("needs Rust 1.{release};"));
            let is_found = found.iter().any(|it| it.contains(&place) && it.contains(&need));
            assert!(is_found, "{code}\nis not among {found:#?}");
        }
    }
}

#[test]
fn old_code_that_looks_newer_passes() {
    assert_dated(75);
}

#[test]
fn what_came_from_1_76_to_1_82_is_found() {
    (76..=82).for_each(assert_dated);
}

#[test]
fn what_came_from_1_83_to_1_89_is_found() {
    (83..=89).for_each(assert_dated);
}

#[test]
#[cfg_attr(not(has = "rust-1.95"), ignore = "needs Rust 1.95")]
fn what_came_from_1_90_to_1_95_is_found() {
    (90..=95).for_each(assert_dated);
}

#[test]
#[cfg_attr(not(has = "rust-1.96"), ignore = "needs Rust 1.96")]
fn what_came_in_1_96_is_found() {
    assert_dated(96);
}

#[test]
#[cfg_attr(not(has = "LADLE_OLD_RUSTC"), ignore = "needs LADLE_OLD_RUSTC")]
fn rust_1_75_compiles_the_old_examples_and_no_other() {
    let scratch = Scratch::empty();
    for (release, edition, code) in examples() {
        let mut rustc = Command::new(std::env::var_os("LADLE_OLD_RUSTC").unwrap());
        rustc.args(["-", "--emit=metadata", "--edition", edition]).current_dir(scratch.root());
        let ran = Ran::of(&mut rustc, format!("fn main() {{ {code} }}").as_bytes());
        assert_eq!(ran.status == Some(0), release == 75, "{code}\n{}", ran.stderr);
    }
}

/// A problem for `site` whose one case wants `1`.
fn problem(site: &str, source: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("problem.toml", format!("site = '{site}'")).write("main.rs", source);
    scratch.write("test/1.in", "").write("test/1.out", "1");
    scratch
}

const SUBMIT: &str = "submit main.rs --no-open";

#[test]
#[cfg_attr(not(has = "rust-1.95"), ignore = "needs Rust 1.95")]
fn codeforces_is_handed_no_guard_and_no_macro_that_it_lacks() {
    for (value, wanted) in [
        ("match 0 { 0 if let Some(x) = Some(1) => x, _ => 0 }", "2:28: an `if let` guard"),
        ("cfg_select! { target_endian = \"big\" => 1, _ => 1 }", "2:13: `cfg_select!`"),
    ] {
        let source = format!("fn main() {{\n    let a = {value};\n    println!(\"{{a}}\");\n}}");
        let refusal = ladle_with(usual_rustc(), &problem("codeforces", &source), SUBMIT).exits(1);
        let wanted =
            format!("main.rs:{wanted} needs Rust 1.95; do without it, as codeforces has Rust 1.89");
        assert!(refusal.stderr.contains(&format!("{wanted}\nnot submitted")), "{refusal:?}");
    }
}

#[test]
fn a_librarys_code_and_macros_are_searched_as_far_as_they_are_kept() {
    let library = "pub fn spare() { let _ = c\"a\"; }\n\
                   #[macro_export] macro_rules! sorted {\n    ($v:expr) => { $v.is_sorted() };\n}\n\
                   pub const fn bump(n: &mut u8) { *n += 1 }";
    let project = with_library("fn main() { lib::sorted!([1]); lib::bump(&mut 1); }", library);
    let ran = ladle_with(usual_rustc(), &project.scratch, "bundle src/main.rs --for cses").exits(0);
    assert_eq!(ran.stderr.matches("needs Rust").count(), 2, "{ran:?}");
    ran.stderr_has("lib.rs:3:23: `is_sorted` needs Rust 1.82")
        .stderr_has("lib.rs:5:19: `&mut` in a constant");
}

#[test]
fn an_imported_main_is_found() {
    let found = warnings("mod m { pub fn main() {} }\nuse m::*;", 78, "2021");
    assert!(found.len() == 1 && found[0].contains("`main` that is imported"), "{found:?}");
}

#[test]
fn a_file_with_no_std_is_searched() {
    let source = "#![no_std]\nextern crate std as s;\nfn main() { size_of::<u8>(); s::iter::repeat_n(1, 1); }";
    let found = warnings(source, 75, "2021").concat();
    assert!(found.contains("`size_of` needs") && found.contains("`repeat_n` needs"), "{found}");
}

#[test]
fn the_code_for_the_sites_platform_is_what_counts() {
    let scratch = problem(
        "codeforces",
        "fn main() {\n#[cfg(windows)] 1u8.isqrt();\n#[cfg(unix)] [1].is_sorted();\n}",
    );
    scratch.write("ladle.toml", "sites.cf.rustc = '1.75'");
    let ran = ladle_with(usual_rustc(), &scratch, "bundle main.rs").exits(0);
    assert!(ran.stderr.contains("`isqrt`") && !ran.stderr.contains("`is_sorted`"), "{ran:?}");
}

/// The usual compiler with no clippy beside it. `edit` is a `sed` script for what `-vV` prints.
fn wrapped_rustc(scratch: &Scratch, edit: &str) -> PathBuf {
    let real = usual_rustc().display().to_string();
    let script = format!("[ \"$1\" = -vV ] || exec '{real}' \"$@\"\n'{real}' -vV | sed '{edit}'");
    scratch.stand_in("rustc", &script)
}

#[test]
#[cfg_attr(not(unix), ignore = "needs a shell")]
fn clippy_is_needed_only_for_releases_that_are_not_listed() {
    let old = problem("cses", "fn main() { println!(\"1\"); }");
    let new = problem("cses", "fn main() { println!(\"{}\", 1u8.isqrt()); }");
    let listed = "s/^release: .*/release: 1.89.0/";
    ladle_with(wrapped_rustc(&old, listed), &old, SUBMIT).exits(0);
    ladle_with(wrapped_rustc(&new, listed), &new, SUBMIT)
        .exits(1)
        .stderr_has("`isqrt` needs Rust 1.84");

    let later = wrapped_rustc(&old, "s/^release: .*/release: 1.200.0/");
    ladle_with(later, &old, SUBMIT)
        .exits(1)
        .stderr_has("cannot tell whether this needs a newer Rust than cses's 1.75")
        .stderr_has("`rustup toolchain install 1.75` or `rustup component add clippy`");
}

#[test]
#[cfg_attr(not(has = "cargo-clippy"), ignore = "needs cargo-clippy")]
fn clippy_dates_what_is_not_listed_and_submit_says_that_it_is_less_sure() {
    let scratch = problem("cses", "fn main() { println!(\"{}\", 1u8.div_ceil(1)); }");
    scratch.write("ladle.toml", "sites.cses.rustc = '1.70'");
    ladle_with(usual_rustc(), &scratch, SUBMIT).exits(1).stderr_has("`div_ceil` needs Rust 1.73");
    scratch.write("main.rs", "fn main() { println!(\"1\"); }");
    ladle_with(usual_rustc(), &scratch, SUBMIT).exits(0).stderr_has("makes the check exact");
}
