//! The problems that have a snapshot are judged, and any others are the user's own business.
//! Snapshots show what changes; `cargo snapshot` records.

use std::path::{Path, PathBuf};

use judge_tests::{Ran, ladle_in, repository};
use serde_json::Value;

use super::checkers::{INTERACTOR, dialogue};
use super::stress::{squares, stress};
use super::{PUPPET, problem};

fn ladle(args: &[&str]) -> Ran {
    Ran::of(ladle_in(repository()).args(args), b"")
}

fn snapshots() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots")
}

fn is_recorded(problem: &str) -> bool {
    snapshots().join(format!("{}.output.snap", problem.replace('/', "__"))).exists()
}

fn matches(name: &str, content: String) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(snapshots());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name.replace('/', "__"), content));
}

fn outputs(problem: &Value) -> String {
    let shown = |case: &Value| {
        let text = |key| case[key].as_str().unwrap_or_default();
        let printed = if case["output"].is_null() { text("message") } else { text("output") };
        format!("--- {} {}\n{printed}\n", text("name"), text("verdict"))
    };
    problem["cases"].as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn every_recorded_solution_is_accepted() {
    let is_recording = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    let listed = ladle(&["list", "--names"]).exits(0).stdout;
    let names = Vec::from_iter(listed.lines().filter(|name| is_recording || is_recorded(name)));
    assert!(names.contains(&"soup"), "{names:?}");
    let document = ladle(&[&["judge", "--json", "--verbose"], &names[..]].concat()).json();
    for (name, problem) in names.iter().zip(document["problems"].as_array().unwrap()) {
        // A problem that has no answers yet only runs.
        if problem["verdict"] != "AC" && problem["verdict"] != "RAN" {
            assert!(!is_recorded(name), "{problem:#}");
            eprintln!("{name} gets {}, and so no snapshot", problem["verdict"]);
            continue;
        }
        matches(&format!("{name}.output"), outputs(problem));
        // The examples' bundles would repeat the same library code, and that of other crates.
        if !name.starts_with("examples/") {
            matches(&format!("{name}.bundle"), ladle(&["bundle", name]).exits(0).stdout);
        }
    }
}

fn report_matches(name: &str, ran: &Ran) {
    let mut filters = vec![
        (r" +[\d.]+ ms", " [time]"),
        (r" +[\d.]+ MiB", " [memory]"),
        (r"after [\d.]+s", "after [time]"),
    ];
    if !cfg!(target_os = "linux") {
        // Only Linux tells what a process is waiting for.
        filters.push(("neither side was working", "a deadlock: each side waits for the other"));
    }
    insta::with_settings!({
        filters => filters,
        snapshot_path => "../../../snapshots/reports",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, ran.stdout) });
}

#[test]
fn the_report_on_a_right_solution() {
    let cases = [("1", "echo\n0.5000004\n", "0.5\n"), ("noisy", "chatter echo\n2\n", "2\n")];
    let scratch = problem(PUPPET, "tolerance = 1e-6", &cases);
    report_matches("right", &scratch.ladle(&["judge", "p"]).exits(0));
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn the_report_on_a_wrong_solution() {
    let long = |odd: &str| {
        (1..=500).map(|n| format!("{n} {}\n", if n == 300 { odd } else { "ok" })).collect()
    };
    let (answer, output): (String, String) = (long("ok"), long("\x1b[2Jok"));
    let cases = [
        ("1", "echo\n0.3333\n", "0.333333\n"),
        ("2", &format!("echo\n{output}"), &*answer),
        ("3", "square\n65536\n", "4294967296\n"),
        ("4", "index\n5\n", "1\n"),
        ("5", "echo\n1\n", "1 2\n"),
        ("6", "spin\n", ""),
    ];
    let scratch = problem(PUPPET, "tolerance = 1e-6\ntime_limit = \"300ms\"", &cases);
    report_matches("wrong", &scratch.ladle(&["judge", "p"]).exits(1));
}

#[test]
fn the_report_on_many_cases_is_short() {
    let names: Vec<String> = (1..=200).map(|number| number.to_string()).collect();
    let cases: Vec<_> = names.iter().map(|name| (&**name, "echo\n1\n", "1\n")).collect();
    report_matches("many", &problem(PUPPET, "", &cases).ladle(&["judge", "p"]).exits(0));
}

#[test]
fn the_report_on_a_dialogue() {
    let scratch = dialogue("", "talk.rs", INTERACTOR, &["right", "wrong", "unflushed"]);
    report_matches("dialogue", &scratch.ladle(&["judge", "p", "--jobs", "1"]).exits(1));
}

#[test]
fn the_report_of_stress() {
    let ran = stress(&squares(), "--runs 2 --size 46350");
    report_matches("stress", &ran.exits(1));
}
