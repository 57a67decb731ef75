//! Who is blamed when the pruned bundle does not compile, and in which words.

use judge_tests::Project;

use super::with_library;

/// Only type inference could tell that the solution uses `B`, and so the impl.
const PRUNED_WRONGLY: &str = "pub struct A;
#[derive(Default)]
pub struct B(u8);
impl std::ops::Add<B> for A {
    type Output = char;
    fn add(self, _: B) -> char { 'a' }
}";

const SHOWS: &str = "fn main() { println!(\"{}\", lib::A + Default::default()); }";

#[test]
fn a_wrong_cut_gives_the_whole_library_to_every_command() {
    let project = with_library(SHOWS, PRUNED_WRONGLY);
    let ran =
        project.bundle(&[]).exits(0).stderr_has("this is the unpruned one. That is a bug in ladle");
    assert_eq!(ran.stdout, project.bundle(&["--no-prune"]).exits(0).stdout);
    assert_eq!(project.output_of(&ran.stdout), "a\n");
    project.scratch.write("test/1.in", "").write("test/1.out", "a");
    project.scratch.ladle(&["judge", "src/main.rs"]).exits(0).stderr_has("unpruned");
}

#[test]
fn what_cargo_has_not_accepted_is_never_called_a_bug_in_ladle() {
    let orphan = "impl Default for lib::A { fn default() -> Self { lib::A } }";
    let project = with_library(&format!("{SHOWS}\n{orphan}"), PRUNED_WRONGLY);
    let ran = project.bundle(&[]).exits(0).stderr_has("unpruned");
    assert!(!ran.stderr.contains("bug"), "{}", ran.stderr);
    // Only the bundle has `lib` in the crate's root, for a glob to find.
    let main = "mod inner {\n    macro_rules! call { () => { crate::lib::f() } }\n    pub fn f() { call!() }\n}\n\
                fn main() { lib::g(); inner::f() }";
    let ran = with_library(main, "pub fn f() {}\npub fn g() {}").bundle(&[]).exits(1);
    assert!(!ran.stderr_has("src/main.rs:2:").stderr.contains("bug"));
}

#[test]
fn a_library_is_no_module_of_the_solution() {
    for main in [
        "use crate::lib::f;\nfn main() { f() }",
        "fn main() { lib::f(); self::lib::f() }",
        "mod inner { pub use super::lib::f; }\nfn main() { inner::f() }",
    ] {
        with_library(main, "pub fn f() {}")
            .bundle(&[])
            .exits(1)
            .stderr_has("src/main.rs:1:")
            .stderr_has("write `lib::f`");
    }
    with_library("extern crate lib;\nfn main() { crate::lib::f() }", "pub fn f() {}")
        .bundle(&[])
        .exits(0);
}

#[test]
fn a_hint_is_given_in_the_users_own_paths() {
    let library = "pub mod io { pub struct Io; }\npub fn f() {}\n#[macro_export]\nmacro_rules! debug { () => {} }";
    let hint = |project: Project, flags: &[&str], wanted: &str| {
        let stderr = project.bundle(flags).exits(1).stderr_has(wanted).stderr;
        assert!(!["crate::lib", "__", "ladle_"].iter().any(|it| stderr.contains(it)), "{stderr}");
    };
    hint(with_library("fn main() { lib::f(); debug!(); }", library), &[], "`use lib::debug;`");
    hint(with_library("fn main() { lib::f(); let _ = Io; }", library), &[], "`use lib::io::Io;`");
    let class = "impl Solution {\n    pub fn f(n: i32) -> i32 { lib::f(); let _ = Io; n }\n}";
    hint(with_library(class, library), &["--for", "leetcode"], "`use lib::io::Io;`");
    let library = "pub mod io { pub struct Io; }\npub fn f() { let _ = (io::Io, Io); }";
    hint(with_library("fn main() { lib::f(); }", library), &[], "`use crate::io::Io;`");
}
