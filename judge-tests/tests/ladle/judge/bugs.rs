//! Panics and overflows are shown where the user wrote them.

use judge_tests::Scratch;

use super::{Judged, PUPPET, fill, problem};

fn line_of(code: &str) -> String {
    let line = PUPPET.lines().position(|line| line.contains(code)).unwrap() + 1;
    format!("at solutions/p/main.rs:{line}:")
}

#[test]
fn a_wrong_answer_is_traced_to_its_overflow() {
    let cases = [
        ("panic", "index\n5\n", ""),
        ("wraps", "square\n65536\n", "4294967296\n"),
        ("wrong", "square\n2\n", "5\n"),
    ];
    let judged = Judged::of(&problem(PUPPET, "", &cases), &[]);
    judged.gave("panic", "RE", &format!("panicked {}", line_of("\"index\" =>")));
    judged.gave("wraps", "WA", &format!("overflow {}", line_of("\"square\" =>")));
    assert_eq!(judged.case("wrong")["message"], "line 1, column 1: expected `5`, got `4`");
}

#[test]
fn debug_finds_overflow_behind_a_right_answer() {
    let scratch =
        problem(PUPPET, "", &[("1", "square\n65536\n", "0\n"), ("2", "square\n2\n", "4")]);
    Judged::of(&scratch, &[]).gave("1", "AC", "");
    Judged::of(&scratch, &["--debug"]).gave("1", "RE", "overflow at").gave("2", "AC", "");
}

fn with_a_faulty_library() -> Judged {
    let main = "fn main() {
    let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"{}\", mine::share(n));
    println!(\"{}\", 2u8.pow(n.into()));
}";
    let library =
        "/// Unused.\npub fn unused() {}\n\npub fn share(n: u8) -> u8 {\n    100 / n + 200\n}\n";
    let package = |name| format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n");
    let uses =
        "[[bin]]\nname = \"p\"\npath = \"p/main.rs\"\n[dependencies]\nmine.path = \"../mine\"";
    let scratch = Scratch::empty();
    scratch.write("solutions/Cargo.toml", package("solutions") + uses);
    scratch.write("mine/Cargo.toml", package("mine")).write("mine/src/lib.rs", library);
    let cases = [("zero", "0", ""), ("one", "1", "300 2"), ("ten", "10", "210 1024")];
    fill(&scratch, main, "", &cases);
    Judged::of(&scratch, &[])
}

#[test]
fn a_fault_in_a_library_is_shown_there() {
    with_a_faulty_library().gave("zero", "RE", "panicked at mine/src/lib.rs:5:").gave(
        "one",
        "WA",
        "overflow at mine/src/lib.rs:5:",
    );
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine's backtraces have no lines")]
fn a_fault_in_a_library_or_in_std_is_traced_to_its_caller() {
    with_a_faulty_library().gave("zero", "RE", "called from solutions/p/main.rs:3").gave(
        "ten",
        "WA",
        "overflow at solutions/p/main.rs:4",
    );
}

#[test]
fn an_endless_run_that_only_prints_like_a_panic_is_not_repeated_for_a_backtrace() {
    let scratch = Scratch::empty();
    let mark = scratch.root().join("traced");
    let main = format!(
        r#"fn main() {{
            if std::env::var_os("RUST_BACKTRACE").is_some() {{
                std::fs::write({mark:?}, "").unwrap();
            }}
            loop {{ eprintln!("thread 'main' panicked at main.rs:1:1:"); }}
        }}"#
    );
    fill(&scratch, &main, "time_limit = '300ms'", &[("1", "1", "1")]);
    Judged::of(&scratch, &[]).gave("1", "TLE", "");
    assert!(!mark.exists());
}

#[test]
fn debug_reports_a_false_debug_assert_and_leaves_debug_code_off() {
    let main = "fn main() {
    let n = std::io::read_to_string(std::io::stdin()).unwrap().trim().len();
    debug_assert!(n < 3, \"n is out of range\");
    if cfg!(debug_assertions) { std::fs::read(\"local.txt\").unwrap(); }
}";
    let scratch = problem(main, "", &[("short", "a", ""), ("long", "abc", "")]);
    Judged::of(&scratch, &[]).gave("long", "AC", "");
    let judged = Judged::of(&scratch, &["--debug"]);
    judged.gave("short", "AC", "").gave("long", "RE", "solutions/p/main.rs:3:5: n is out of range");
}
