//! A bundle fits its site: its size, and its compiler's version.

use judge_tests::Scratch;

use super::with_library;

#[test]
fn a_bundle_past_the_limit_names_its_heaviest_modules() {
    let library = format!("pub mod table {{ pub const T: &str = \"{}\"; }}", "x".repeat(70_000));
    let project = with_library("fn main() { println!(\"{}\", lib::table::T); }", &library);
    let ran = project
        .bundle(&["--for", "cf"])
        .exits(1)
        .stderr_has("at most 65,536")
        .stderr_has("lib::table");
    assert_eq!(ran.stdout, "");
    project.bundle(&["--for", "boj"]).exits(0).stderr_has("of 524,288 bytes");
}

#[test]
fn a_function_newer_than_the_site_is_found() {
    let library =
        "pub fn spare() -> u8 { 4u8.isqrt() }\npub fn f() -> bool {\n    [1].is_sorted()\n}";
    let project = with_library("fn main() { lib::f(); }", library);
    project.scratch.write("ladle.toml", "[sites.old]\nrustc = \"1.81\"\n");
    let ran =
        project.bundle(&["--for", "old"]).stderr_has("lib/src/lib.rs:3:9").stderr_has("is_sorted");
    assert!(!ran.stderr.contains("isqrt"), "{}", ran.stderr);
    project
        .scratch
        .ladle(&["judge", "src/main.rs", "--for", "old"])
        .stderr_has("old has Rust 1.81");
}

#[test]
fn a_missing_toolchain_says_how_to_install_it() {
    let project = with_library("fn main() {}", "");
    project.scratch.write("ladle.toml", "sites.cses.toolchain = \"1.1.0\"");
    project.bundle(&["--for", "cses"]).exits(2).stderr_has("rustup toolchain install 1.1.0");
}

/// `LADLE_OLD_RUSTC` is the path of Rust 1.75's compiler.
#[test]
#[cfg_attr(not(has = "LADLE_OLD_RUSTC"), ignore = "needs LADLE_OLD_RUSTC")]
fn the_sites_own_compiler_does_the_check() {
    let rustc = std::env::var("LADLE_OLD_RUSTC").unwrap();
    let scratch = Scratch::with_algo();
    scratch.write("ladle.toml", format!("default_site = 'cses'\nsites.cses.toolchain = '{rustc}'"));
    scratch.write("solutions/old/main.rs", "fn main() { algo::io::Io::stdio().println(1); }");
    scratch.write("solutions/new/main.rs", "fn main() {\n    [1].is_sorted();\n}");
    scratch.ladle(&["bundle", "old"]).exits(0).stderr_has("checked by rustc 1.75.0");
    scratch.ladle(&["bundle", "new"]).exits(1).stderr_has("solutions/new/main.rs:2:9");
}
