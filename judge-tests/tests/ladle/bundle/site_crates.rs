//! A crate that the site provides is built as the site has it, and only a published one is left to
//! it.

use judge_tests::{Project, Ran, Scratch};

use super::{clean_bundle, with_library};

const ATCODER: [&str; 2] = ["--for", "atcoder"];

fn depending(on: &str, main: &str) -> Project {
    let project = Project::from_text(&format!("--- src/main.rs\n{main}\n"));
    project.scratch.write("Cargo.toml", project.scratch.read("Cargo.toml") + on);
    project
}

#[test]
fn a_crate_that_the_site_has_stays_an_import_and_is_judged() {
    let project = Project::named("acl-dsu");
    assert_eq!(clean_bundle(&project, &ATCODER), project.scratch.read("src/main.rs"));
    project.scratch.write("ladle.toml", "default_site = 'atcoder'");
    project.scratch.write("cases/1.in", "").write("cases/1.out", &project.stdout);
    project.scratch.ladle(&["judge", "src/main.rs", "--cases", "cases"]).exits(0);
    project.scratch.write("src/main.rs", "fn main() {\n    ac_library::Dsu::old(4);\n}");
    project.bundle(&[]).exits(1).stderr_has("src/main.rs:2:22");
}

#[test]
fn an_impl_for_a_sites_type_stays_only_where_its_crates_are_used() {
    let library = "pub trait Name { fn name() -> u8; }\n\
        impl Name for u8 { fn name() -> u8 { 1 } }\n\
        impl<M: ac_library::Modulus> Name for ac_library::StaticModInt<M> { fn name() -> u8 { 2 } }\n\
        pub fn name<T: Name>() -> u8 { T::name() }";
    let project = with_library("fn main() { lib::name::<u8>(); }", library);
    for (manifest, table) in [("Cargo.toml", ""), ("lib/Cargo.toml", "[dependencies]\n")] {
        let text = project.scratch.read(manifest) + table + "ac-library-rs = '0.2'";
        project.scratch.write(manifest, text);
    }
    assert!(!clean_bundle(&project, &ATCODER).contains("ac_library"));
    project
        .scratch
        .write("src/main.rs", "fn main() { lib::name::<ac_library::ModInt998244353>(); }");
    assert!(clean_bundle(&project, &ATCODER).contains("Name for ac_library::StaticModInt"));
}

#[test]
fn another_version_than_the_sites_is_bundled() {
    let project = Project::named("acl-dsu");
    project.scratch.write("ladle.toml", "sites.atcoder.crates = { ac-library-rs = '0.1' }");
    assert!(clean_bundle(&project, &ATCODER).contains("pub struct Dsu"));
}

#[test]
fn the_features_are_the_sites_and_not_the_manifests() {
    let main = "use proconio::fastout;\n#[fastout]\nfn main() { println!(\"1\"); }";
    assert!(clean_bundle(&depending("proconio = '0.5'", main), &ATCODER).contains("#[fastout]"));
    let older = depending("proconio = { version = '=0.4.5', features = ['derive'] }", main);
    assert!(clean_bundle(&older, &ATCODER).contains("__proconio_stdout"));
    let main = "fn main() { let _ = rustc_hash::FxRandomState::new(); }";
    let project = depending("rustc-hash = { version = '2', features = ['rand'] }", main);
    project.bundle(&ATCODER).exits(1).stderr_has("FxRandomState");
}

#[test]
fn the_version_is_the_sites_and_not_the_lock_files() {
    let main = "fn main() { indexmap::IndexMap::from([(1, 2)]).pop_if(|_, _| true); }";
    let ran = depending("indexmap = '2.12'", main).bundle(&ATCODER).exits(1);
    ran.stderr_has("`pop_if`").stderr_has("atcoder has indexmap 2.11.0, and your project has 2.");
}

/// A solution that uses `num-integer`, which has a dependency and a build script.
fn with_num_integer() -> Scratch {
    let scratch = Scratch::empty();
    let main = "fn main() { println!(\"{}\", num_integer::gcd(4, 6)); }";
    scratch.write("a.rs", main).write("test/1.in", "").write("test/1.out", "2");
    scratch
}

fn judge_afresh(scratch: &Scratch, variables: &[(&str, &str)]) -> Ran {
    let mut command = scratch.command();
    command.env("LADLE_CACHE", "cache").envs(variables.iter().copied());
    Ran::of(command.args(["judge", "a.rs"]).args(ATCODER), b"")
}

#[test]
fn what_a_crate_uses_is_the_sites_too() {
    let scratch = with_num_integer();
    scratch.write(
        "ladle.toml",
        "sites.atcoder.crates = { num-integer = '0.1.46', num-traits = '0.2.18' }",
    );
    judge_afresh(&scratch, &[]).exits(0);
    // The compiler lists each crate's sources, in folders that are named for their versions.
    let target = std::fs::read_dir(scratch.root().join("cache/crates/target")).unwrap().flatten();
    let built = target.flat_map(|it| std::fs::read_dir(it.path().join("release/deps"))).flatten();
    let lists = built.flatten().map(|file| file.path());
    let lists = lists.filter(|file| file.extension().is_some_and(|ending| ending == "d"));
    let sources: String = lists.flat_map(std::fs::read_to_string).collect();
    assert!(sources.contains("num-traits-0.2.18"), "{sources}");
}

#[test]
fn the_users_cargo_settings_stay_out_of_the_sites_crates() {
    let scratch = with_num_integer();
    // `clamp` has a `debug_assert!` that its bounds are in order.
    scratch.write("a.rs", "fn main() { println!(\"{}\", num_traits::clamp(0, 2, 1)); }");
    let config = "build.target = 'wasm32-unknown-unknown'\n\
                  [profile.release]\npanic = 'abort'\npackage.'*'.debug-assertions = true";
    scratch.write(".cargo/config.toml", config);
    judge_afresh(&scratch, &[("RUSTFLAGS", "-Cdebug-assertions=on")]).exits(0);
}

#[test]
fn crates_are_found_in_the_layout_of_cargo_1_100_and_of_nightly() {
    let folder_each = [("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")];
    let metadata_apart =
        [("CARGO_UNSTABLE_NO_EMBED_METADATA", "true"), ("CARGO_UNSTABLE_EMBED_METADATA", "false")];
    for variables in [folder_each.to_vec(), [folder_each, metadata_apart].concat()] {
        let scratch = with_num_integer();
        judge_afresh(&scratch, &variables).exits(0);
        let build = scratch.root().join("cache/crates/target/release/build");
        assert!(build.join("autocfg").is_dir(), "Cargo kept to its old layout");
    }
}

const FORK: &str = "--- fork/Cargo.toml\n[package]\nname = 'either'\nversion = '1.15.0'\nedition = '2021'\n\
                    [features]\nuse_std = []\n--- fork/src/lib.rs\npub const MINE: u8 = 2;\n";

fn with_fork(manifest: &str, main: &str) -> Project {
    let package = "[package]\nname = 'case'\nedition = \"2021\"\n[workspace]\n[dependencies]";
    Project::from_text(&format!(
        "--- Cargo.toml\n{package}\n{manifest}\n{FORK}--- src/main.rs\n{main}\n"
    ))
}

#[test]
fn a_fork_of_a_sites_crate_is_bundled() {
    for manifest in
        ["either.path = 'fork'", "either = '=1.15.0'\n[patch.crates-io]\neither.path = 'fork'"]
    {
        let project = with_fork(manifest, "fn main() { println!(\"{}\", either::MINE); }");
        assert_eq!(project.output_of(&clean_bundle(&project, &ATCODER)), "2\n");
    }
}

#[test]
fn a_sites_crate_on_top_of_a_fork_is_bundled() {
    let manifest = "itertools = '0.14'\n[patch.crates-io]\neither.path = 'fork'";
    let project = with_fork(manifest, "fn main() { itertools::repeat_n(1, 2); }");
    project.scratch.write(
        "fork/Cargo.toml",
        project.scratch.read("fork/Cargo.toml").replace("1.15.0", "1.99.0"),
    );
    project.bundle(&["--no-check", "--for", "atcoder"]).exits(0).stdout_has("pub mod itertools");
}

#[test]
fn a_name_that_is_ambiguous_with_a_sites_crate_is_caught() {
    let library = "pub mod counter { pub const C: u8 = 3; }\npub mod num { pub fn one() {} }";
    let project = with_library("use lib::*;\nuse counter::C;\nfn main() { let _ = C; }", library);
    clean_bundle(&project, &["--for", "boj"]);
    project
        .bundle(&ATCODER)
        .exits(1)
        .stderr_has("src/main.rs:2:5")
        .stderr_has("a crate that the site provides");
    // Outside an import, the glob wins.
    project.scratch.write("src/main.rs", "use lib::*;\nfn main() { num::one(); }");
    clean_bundle(&project, &ATCODER);
}
