//! A bundle fits its site: size, compiler version and the crates on offer.

use judge_tests::{Project, Scratch};

use super::{clean_bundle, with_library};

#[test]
fn a_bundle_past_the_limit_names_its_heaviest_modules() {
    let library = format!("pub mod table {{ pub const T: &str = \"{}\"; }}", "x".repeat(70_000));
    let project = with_library("fn main() { println!(\"{}\", lib::table::T); }", &library);
    let ran = project.bundle(&["--for", "cf"]).exits(1).says("at most 65,536").says("lib::table");
    assert_eq!(ran.stdout, "");
    project.bundle(&["--for", "boj"]).exits(0).says("of 524,288 bytes");
}

#[test]
#[cfg_attr(not(has = "cargo-clippy"), ignore = "needs cargo-clippy")]
fn a_function_newer_than_the_site_is_found() {
    let library =
        "pub fn spare() -> u8 { 4u8.isqrt() }\npub fn f() -> bool {\n    [1].is_sorted()\n}";
    let project = with_library("fn main() { lib::f(); }", library);
    project.scratch.write("ladle.toml", "[sites.old]\nrustc = \"1.81\"\n");
    let ran = project.bundle(&["--for", "old"]).says("lib/src/lib.rs:3:9").says("is_sorted");
    assert!(!ran.stderr.contains("isqrt"), "{}", ran.stderr);
}

#[test]
fn a_missing_toolchain_says_how_to_install_it() {
    let project = with_library("fn main() {}", "");
    project.scratch.write("ladle.toml", "sites.cses.toolchain = \"1.1.0\"");
    project.bundle(&["--for", "cses"]).exits(2).says("rustup toolchain install 1.1.0");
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
    scratch.ladle(&["bundle", "old"]).exits(0).says("checked by rustc 1.75.0");
    scratch.ladle(&["bundle", "new"]).exits(1).says("solutions/new/main.rs:2:9");
}

#[test]
fn a_crate_that_the_site_has_stays_an_import_and_is_judged() {
    let project = Project::named("acl-dsu");
    let bundle = clean_bundle(&project, &["--for", "atcoder"]);
    assert_eq!(bundle, project.scratch.read("src/main.rs"));
    project.scratch.write("ladle.toml", "default_site = 'atcoder'");
    project.scratch.write("cases/1.in", "").write("cases/1.out", &project.stdout);
    project.scratch.ladle(&["judge", "src/main.rs", "--cases", "cases"]).exits(0);
    project.scratch.write("src/main.rs", "fn main() {\n    ac_library::Dsu::old(4);\n}");
    project.bundle(&[]).exits(1).says("src/main.rs:2:22");
}

#[test]
fn another_version_than_the_sites_is_bundled() {
    let project = Project::named("acl-dsu");
    project.scratch.write("ladle.toml", "sites.atcoder.crates = { ac-library-rs = '0.1' }");
    assert!(clean_bundle(&project, &["--for", "atcoder"]).contains("pub struct Dsu"));
}
