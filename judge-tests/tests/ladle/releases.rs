//! What users stored with a release is judged as it was then, with today's `algo`.

use std::fs;

use judge_tests::{Project, repository};
use serde_json::Value;

/// `soup AC, 1 AC, 2 AC`
fn verdicts(problem: &Value) -> String {
    let named = |it: &Value| format!("{} {}", it["name"], it["verdict"]).replace('"', "");
    let cases = problem["cases"].as_array().unwrap().iter();
    Vec::from_iter([problem].into_iter().chain(cases).map(named)).join(", ") + "\n"
}

#[test]
fn the_workspace_of_68f111a_is_judged_as_before() {
    let stored =
        fs::read_to_string(repository().join("judge-tests/releases/68f111a.case")).unwrap();
    let Project { scratch, stdout: recorded, .. } = Project::from_text(&stored);
    let algo = serde_json::to_string(&repository().join("templates").join("algo")).unwrap();
    let manifest = scratch.read("solutions/Cargo.toml").replace("\"../templates/algo\"", &algo);
    scratch.write("solutions/Cargo.toml", &manifest);

    let judged = scratch.ladle(&["judge", "--json"]).exits(1).json();
    let problems = judged["problems"].as_array().unwrap();
    assert_eq!(String::from_iter(problems.iter().map(verdicts)), recorded);
    assert_eq!(scratch.read("solutions/Cargo.toml"), manifest);
}
