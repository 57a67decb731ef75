//! The test cases of Kattis's default validator, which are kept outside the repository.

use std::path::PathBuf;
use std::{env, fs};

use super::{Judged, PUPPET, case, problem};

/// The settings that stand for the validator's flags.
fn settings(flags: &str) -> String {
    let mut settings = format!("ignore_case = {}\n", !flags.contains("case_sensitive"));
    let mut flags = flags.split_whitespace();
    while let Some(flag) = flags.next() {
        let (key, value) = match flag {
            "case_sensitive" => continue,
            "space_change_sensitive" => ("compare", Some("\"exact\"")),
            "float_tolerance" => ("tolerance", flags.next()),
            "float_absolute_tolerance" => ("abs_tolerance", flags.next()),
            "float_relative_tolerance" => ("rel_tolerance", flags.next()),
            _ => panic!("unknown flag {flag}"),
        };
        settings += &format!("{key} = {}\n", value.unwrap());
    }
    settings
}

#[test]
#[cfg_attr(not(has = "LADLE_SHARED"), ignore = "needs LADLE_SHARED")]
fn every_case_gets_kattiss_verdict() {
    let shared = env::var_os("LADLE_SHARED").unwrap();
    let mut count = 0;
    for folder in fs::read_dir(PathBuf::from(shared).join("data/kattis-validator")).unwrap() {
        let folder = folder.unwrap().path();
        let read = |name| fs::read(folder.join(name));
        let text = |name| String::from_utf8(read(name).unwrap_or_default()).unwrap();
        let scratch = problem(PUPPET, &settings(&text("args.txt")), &[]);
        let output: String =
            read("user.out").unwrap().iter().map(|it| format!("{it:x} ")).collect();
        scratch.write(&case("1.in"), format!("hex\n{output}\n"));
        scratch.write(&case("1.ans"), read("judge.ans").unwrap());
        let expected = if text("expected_exit_code.txt").trim() == "42" { "AC" } else { "WA" };
        assert_eq!(Judged::of(&scratch, &[]).0["verdict"], expected, "{}", folder.display());
        count += 1;
    }
    assert_eq!(count, 24);
}
