//! Tells the tests what this machine has, and makes a test of each project in `projects/`.
//!
//! Rust's test runner can skip a test only by an attribute. So a test that needs `g++` says
//! `#[cfg_attr(not(has = "g++"), ignore = "needs g++")]`, and `has` is set here.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const PROGRAMS: [&str; 10] =
    ["bash", "cargo-clippy", "curl", "g++", "gdb", "git", "python3", "script", "xclip", "Xvfb"];
const VARIABLES: [&str; 4] = ["LADLE_CROSS_RUSTC", "LADLE_OLD_RUSTC", "LADLE_SHARED", "LADLE_WINE"];

fn main() {
    println!("cargo::rerun-if-changed=projects");
    println!("cargo::rerun-if-env-changed=PATH");
    for program in PROGRAMS {
        declare(program, is_installed(program));
    }
    for variable in VARIABLES {
        println!("cargo::rerun-if-env-changed={variable}");
        declare(variable, env::var_os(variable).is_some());
    }
    declare("tmpfs", succeeds("unshare", &["-rm", "mount", "-t", "tmpfs", "tmpfs", "."]));
    let toolchains = Command::new("rustup").args(["toolchain", "list"]).output();
    let toolchains = toolchains.map(|output| output.stdout).unwrap_or_default();
    // One with a date, such as `nightly-2026-01-01`, does not answer to `nightly`.
    let is_nightly = |name: &str| name.starts_with("nightly-") && !name.starts_with("nightly-2");
    declare("rustup", String::from_utf8_lossy(&toolchains).contains("default"));
    declare("nightly", String::from_utf8_lossy(&toolchains).lines().any(is_nightly));
    let minor = rust_minor();
    for release in 90..=96 {
        declare(&format!("rust-1.{release}"), minor >= release);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    fs::write(out.join("projects.rs"), project_tests(Path::new("projects"))).unwrap();
}

fn declare(name: &str, is_there: bool) {
    println!("cargo::rustc-check-cfg=cfg(has, values(\"{name}\"))");
    if is_there {
        println!("cargo::rustc-cfg=has=\"{name}\"");
    }
}

/// The 95 of `rustc 1.95.0`.
fn rust_minor() -> u32 {
    let version = Command::new(env::var_os("RUSTC").unwrap()).arg("--version").output().unwrap();
    String::from_utf8_lossy(&version.stdout).split('.').nth(1).unwrap().parse().unwrap()
}

fn is_installed(program: &str) -> bool {
    // Xvfb and xclip do not know `--version`. Others can be on the path and not work, as
    // rustup's proxies and the `python3` that Windows comes with.
    if matches!(program, "Xvfb" | "xclip") {
        let path = env::var_os("PATH").unwrap_or_default();
        return env::split_paths(&path).any(|folder| folder.join(program).is_file());
    }
    let works = |name: &str| succeeds(name, &["--version"]);
    works(program) || program == "python3" && cfg!(windows) && works("python")
}

fn succeeds(program: &str, arguments: &[&str]) -> bool {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    output.is_ok_and(|output| output.status.success())
}

/// `#[test] fn acl_dsu() { check("acl-dsu") }`, and so on.
fn project_tests(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases = paths.filter(|path| path.extension().is_some_and(|ending| ending == "case"));
    let version = Command::new(env::var_os("RUSTC").unwrap()).arg("-V").output().unwrap().stdout;
    let at_hand = minor_version_after("rustc 1.", &String::from_utf8_lossy(&version));
    let mut tests: Vec<String> = cases
        .map(|path| {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let needed = minor_version_after("Needs Rust 1.", &fs::read_to_string(&path).unwrap());
            let ignore = match needed.filter(|_| needed > at_hand) {
                Some(minor) => format!("#[ignore = \"needs Rust 1.{minor}\"]\n"),
                None => String::new(),
            };
            format!("#[test]\n{ignore}fn r#{}() {{ check({name:?}) }}\n", name.replace('-', "_"))
        })
        .collect();
    tests.sort();
    tests.concat()
}

fn minor_version_after(words: &str, text: &str) -> Option<u32> {
    text.split_once(words)?.1.split('.').next()?.parse().ok()
}
