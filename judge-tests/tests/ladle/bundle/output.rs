//! `-o` replaces an earlier bundle, and nothing that the user wrote.

use judge_tests::{Project, Ran, Scratch};

use super::{clean_bundle, with_library};

const MAIN: &str = "fn main() { println!(\"{}\", lib::N); }";

#[track_caller]
fn is_refused(project: &Project, path: &str) {
    let before = project.scratch.read(path);
    project.bundle(&["-o", path]).exits(2).stderr_has("give -o another name");
    assert_eq!(project.scratch.read(path), before, "{path}");
}

#[test]
fn no_file_of_the_users_is_replaced() {
    let project = with_library(MAIN, "pub const N: u8 = 1;");
    let bundle = clean_bundle(&project, &[]);
    for (path, text) in [
        ("problem.toml", "checker = 'verify.rs'"),
        ("ladle.toml", ""),
        ("verify.rs", ""),
        ("other.rs", "fn main() {}"),
        ("메모.txt", "아이디어"),
        ("test/1.in", "1"),
        ("test/1.out", ""),
        ("judge-tests/cases/other/1.out", ""),
        // An old submission that has become a solution, or a brute force.
        ("solutions/other/main.rs", &bundle),
        ("solutions/other/brute.rs", &bundle),
    ] {
        project.scratch.write(path, text);
        is_refused(&project, path);
    }
    for source in ["src/main.rs", "lib/../lib/src/lib.rs", "Cargo.toml"] {
        is_refused(&project, source);
    }
    project.scratch.write("cp949.rs", b"// \xc7\xd1");
    project.bundle(&["-o", "cp949.rs"]).exits(2);
}

#[test]
#[cfg(unix)]
fn a_link_is_no_way_around() {
    let project = with_library(MAIN, "pub const N: u8 = 1;");
    let root = project.scratch.write("other.rs", "fn main() {}").root();
    std::os::unix::fs::symlink("other.rs", root.join("link.rs")).unwrap();
    is_refused(&project, "link.rs");
}

#[test]
fn the_null_device_takes_a_bundle() {
    let scratch = Scratch::empty();
    scratch.write("a.rs", "fn main() {}");
    for device in if cfg!(windows) { &["NUL", "nul", r"\\.\NUL"][..] } else { &["/dev/null"] } {
        assert_eq!(scratch.ladle(&["bundle", "a.rs", "-o", device]).exits(0).stdout, "");
    }
    assert_eq!(std::fs::read_dir(scratch.root()).unwrap().count(), 1);
}

#[test]
#[cfg_attr(target_os = "linux", ignore = "needs a file system that ignores capitals")]
fn other_capitals_are_no_way_around() {
    let project = with_library(MAIN, "pub const N: u8 = 1;");
    project.scratch.write("solutions/other/MAIN.RS", "");
    for path in ["SRC/MAIN.RS", "lib/src/Lib.rs", "solutions/other/main.rs"] {
        is_refused(&project, path);
    }
}

#[test]
fn an_earlier_bundle_is_replaced_until_it_is_edited() {
    let scratch = Scratch::empty();
    // As `mktemp` leaves it.
    scratch.write("제출 파일.rs", "");
    for source in ["fn main() {}\n", "fn main() { /* 2 */ }\n"] {
        scratch.write("a.rs", source).ladle(&["bundle", "a.rs", "-o", "제출 파일.rs"]).exits(0);
        assert_eq!(scratch.read("제출 파일.rs"), source);
    }
    scratch.write("제출 파일.rs", "fn main() { /* mine */ }\n");
    scratch.ladle(&["bundle", "a.rs", "-o", "제출 파일.rs"]).exits(2).stderr_has("has been edited");
}

#[test]
fn a_bundle_with_no_receipt_is_replaced_and_kept() {
    let project = with_library(MAIN, "pub const N: u8 = 1;");
    let earlier = clean_bundle(&project, &[]);
    let scratch =
        project.scratch.write("out.rs", &earlier).write("lib/src/lib.rs", "pub const N: u8 = 2;");
    let mut command = scratch.command();
    command.env("LADLE_DATA", "data").args(["bundle", "src/main.rs", "-o", "out.rs"]);
    let stderr = Ran::of(&mut command, b"").exits(0).stderr;
    assert_eq!(project.output_of(&scratch.read("out.rs")), "2\n");
    let copy = stderr.split_once("a copy of it is in ").unwrap().1.lines().next().unwrap();
    assert_eq!(scratch.read(copy), earlier);
}
