//! No cache gives a stale bundle, even for a change that keeps a file's size and time.

use std::fs::{self, File};
use std::process::Command;

use judge_tests::{Project, Ran, Scratch};

use super::{clean_bundle, with_library};

/// Replaces text in a file, and puts its time back.
fn edit(scratch: &Scratch, path: &str, old: &str, new: &str) {
    let full = scratch.root().join(path);
    let saved = fs::metadata(&full).unwrap().modified().unwrap();
    scratch.write(path, scratch.read(path).replace(old, new));
    File::options().write(true).open(full).unwrap().set_modified(saved).unwrap();
}

#[test]
fn every_input_is_read_again() {
    let project = Project::from_text(
        "--- src/main.rs\nfn main() { println!(\"{:?} one\", lib::all()); }\n\
         --- lib/Cargo.toml\n[package]\nname = \"lib\"\nversion = \"1.0.0\"\nedition = \"2021\"\n\
         [features]\ndefault = [\"a\"]\na = []\nb = []\n\
         --- lib/src/text.txt\nred\n\
         --- lib/src/lib.rs\npub fn all() -> (u8, bool, &'static str, &'static str) {\n\
         (7, cfg!(feature = \"a\"), env!(\"CARGO_PKG_VERSION\"), include_str!(\"text.txt\"))\n}\n",
    );
    let output = || {
        // The first run may find the manifests too newly saved to remember the graph.
        assert_eq!(clean_bundle(&project, &[]), clean_bundle(&project, &[]));
        project.output_of(&clean_bundle(&project, &[]))
    };
    assert_eq!(output(), "(7, true, \"1.0.0\", \"red\\n\") one\n");
    edit(&project.scratch, "src/main.rs", "one", "two");
    edit(&project.scratch, "lib/src/lib.rs", "(7", "(8");
    edit(&project.scratch, "lib/src/text.txt", "red", "tan");
    assert_eq!(output(), "(8, true, \"1.0.0\", \"tan\\n\") two\n");
    edit(&project.scratch, "lib/Cargo.toml", "[\"a\"]", "[\"b\"]");
    edit(&project.scratch, "lib/Cargo.toml", "1.0.0", "2.0.0");
    assert_eq!(output(), "(8, false, \"2.0.0\", \"tan\\n\") two\n");
}

#[test]
fn a_passed_check_does_not_cover_a_later_mistake() {
    let project = with_library("fn main() { let _: u8 = lib::N; }", "pub const N: u8 = 1;");
    clean_bundle(&project, &[]);
    edit(&project.scratch, "lib/src/lib.rs", "u8", "i8");
    project.bundle(&[]).exits(1).stderr_has("mismatched types");
}

#[test]
fn the_same_input_gives_the_same_bytes_anywhere() {
    let bundle = || Project::named("itertools").bundle(&["--no-check"]).exits(0).stdout;
    assert_eq!(bundle(), bundle());
}

#[test]
#[cfg_attr(not(has = "git"), ignore = "needs git")]
fn a_git_dependency_follows_the_lock_file() {
    let origin = Project::from_text("--- far/src/lib.rs\npub const N: u8 = 1;\n").scratch;
    let folder = origin.root().join("far");
    let git = |args: &[&str]| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]).args(args);
        Ran::of(git.current_dir(&folder), b"").exits(0);
    };
    git(&["init"]);
    git(&["add", "."]);
    git(&["commit", "-m", "One"]);

    let project = Project::from_text("--- src/main.rs\nfn main() { println!(\"{}\", far::N); }\n");
    let url = format!(
        "file:///{}",
        folder.display().to_string().replace('\\', "/").trim_start_matches('/')
    );
    let manifest = project.scratch.read("Cargo.toml") + &format!("far = {{ git = '{url}' }}\n");
    project.scratch.write("Cargo.toml", manifest);
    let home = origin.root().join("cargo-home");
    let output = || {
        let mut ladle = project.scratch.command();
        ladle.env("CARGO_HOME", &home).args(["bundle", "src/main.rs"]);
        project.output_of(&Ran::of(&mut ladle, b"").exits(0).stdout_has("// far 0.1.0").stdout)
    };
    assert_eq!(output(), "1\n");
    origin.write("far/src/lib.rs", "pub const N: u8 = 2;\n");
    git(&["commit", "-am", "Two"]);
    assert_eq!(output(), "1\n");
    let mut update = Command::new(env!("CARGO"));
    update.arg("update").env("CARGO_HOME", &home).current_dir(project.scratch.root());
    Ran::of(&mut update, b"").exits(0);
    assert_eq!(output(), "2\n");
}

/// A library whose build script passes on a file and a variable.
const WITH_SCRIPT: &str = r#"--- src/main.rs
fn main() { print!("{}", lib::SEEN); }
--- lib/word.txt
red
--- lib/build.rs
fn main() {
    println!("cargo:rerun-if-changed=word.txt");
    println!("cargo:rerun-if-env-changed=SHADE");
    let word = std::fs::read_to_string("word.txt").unwrap();
    println!("cargo:rustc-env=SEEN={} {}", std::env::var("SHADE").unwrap(), word.trim());
}
--- lib/src/lib.rs
pub const SEEN: &str = env!("SEEN");
"#;

#[test]
fn cargo_is_asked_about_a_build_script_only_when_it_might_run_again() {
    assert_a_script_is_remembered(&[]);
}

#[test]
fn a_build_script_is_remembered_in_the_layout_of_cargo_1_100() {
    assert_a_script_is_remembered(&[
        ("RUSTC_BOOTSTRAP", "1"),
        ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
    ]);
}

fn assert_a_script_is_remembered(variables: &[(&str, &str)]) {
    let project = Project::from_text(WITH_SCRIPT);
    let run = |shade: &str, cargo: &str| {
        let mut ladle = project.scratch.command();
        ladle.envs(variables.iter().copied());
        ladle.env("SHADE", shade).env("CARGO", cargo).args(["bundle", "src/main.rs", "--no-check"]);
        Ran::of(&mut ladle, b"").exits(0).stdout
    };
    let bundle = |shade| run(shade, env!("CARGO"));
    // The first run may find the files too newly saved to remember anything.
    assert_eq!(bundle("dark"), bundle("dark"));
    edit(&project.scratch, "src/main.rs", "print!", "println!");
    assert!(run("dark", "no-such-cargo").contains("\"dark red\""));

    assert!(bundle("pale").contains("\"pale red\""));
    project.scratch.write("lib/word.txt", "green");
    assert!(bundle("pale").contains("\"pale green\""));
    project
        .scratch
        .write("lib/build.rs", project.scratch.read("lib/build.rs").replace("{} {}", "{}, {}"));
    assert!(bundle("pale").contains("\"pale, green\""));
}

#[test]
fn the_build_script_of_another_platforms_crate_is_not_asked_for() {
    let project = Project::from_text(
        "--- src/main.rs\nfn main() { print!(\"{}\", lib::f()); }\n\
         --- lib/Cargo.toml\n[package]\nname = \"lib\"\nedition = \"2021\"\n\
         [target.'cfg(target_os = \"haiku\")'.dependencies]\nrare = { path = \"rare\" }\n\
         --- lib/src/lib.rs\n#[cfg(target_os = \"haiku\")]\npub use rare::f;\n\
         #[cfg(not(target_os = \"haiku\"))]\npub fn f() -> u8 { 1 }\n\
         --- lib/rare/Cargo.toml\n[package]\nname = \"rare\"\nedition = \"2021\"\n\
         --- lib/rare/build.rs\nfn main() {}\n\
         --- lib/rare/src/lib.rs\npub fn f() -> u8 { 2 }\n",
    );
    assert_eq!(project.output_of(&clean_bundle(&project, &[])), "1");
}

#[test]
fn a_comment_gives_a_virtual_manifest_no_package() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", "fn main() {}\n");
    for manifest in [
        "# There is no [package] here.\n[workspace]\n",
        "[workspace.metadata]\nexample = '''\n[package]\n[[bin]]\n'''\n",
    ] {
        scratch.write("Cargo.toml", manifest);
        assert_eq!(scratch.ladle(&["bundle", "a.rs"]).exits(0).stdout, "fn main() {}\n");
    }
}
