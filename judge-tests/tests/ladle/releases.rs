//! What users stored with a release opens whole, and is judged as it was then with today's `algo`.

use std::fs;

use judge_tests::{Project, Ran, repository};
use serde_json::Value;

fn stored_by(release: &str) -> Project {
    let path = repository().join(format!("judge-tests/releases/{release}.case"));
    Project::from_text(&fs::read_to_string(path).unwrap())
}

/// `soup AC, 1 AC, 2 AC`
fn verdicts(problem: &Value) -> String {
    let named = |it: &Value| format!("{} {}", it["name"], it["verdict"]).replace('"', "");
    let cases = problem["cases"].as_array().unwrap().iter();
    Vec::from_iter([problem].into_iter().chain(cases).map(named)).join(", ") + "\n"
}

#[test]
fn the_workspace_of_68f111a_is_judged_as_before() {
    let Project { scratch, stdout: recorded, .. } = stored_by("68f111a");
    let algo = serde_json::to_string(&repository().join("templates").join("algo")).unwrap();
    let manifest = scratch.read("solutions/Cargo.toml").replace("\"../templates/algo\"", &algo);
    scratch.write("solutions/Cargo.toml", &manifest);

    let judged = scratch.ladle(&["judge", "--json"]).exits(1).json();
    let problems = judged["problems"].as_array().unwrap();
    assert_eq!(String::from_iter(problems.iter().map(verdicts)), recorded);
    assert_eq!(scratch.read("solutions/Cargo.toml"), manifest);
}

#[test]
fn what_cfa4b89_removed_or_left_in_the_cache_is_kept() {
    let scratch = stored_by("cfa4b89").scratch;
    let names = ["submissions/kept.rs", "outputs/p-7a993c/1.txt", "outputs/p-7a993c/.scores.json"];
    let before = names.map(|name| scratch.read(&format!("target/ladle/{name}")));

    let ran = Ran::of(scratch.command().env_remove("LADLE_CACHE").args(["remove", "--undo"]), b"");
    ran.exits(0).stdout_has("Restored 연습/1008").stderr_has("Look in judge-tests/saved");
    fs::remove_dir_all(scratch.root().join("target")).unwrap();
    assert_eq!(names.map(|name| scratch.read(&format!("judge-tests/saved/{name}"))), before);
    assert_eq!(scratch.read("judge-tests/cases/연습/1008/1.out"), "7\n");
    let manifest = scratch.read("solutions/Cargo.toml");
    assert!(manifest.contains("연습/1008/main.rs") && manifest.contains("연습/1008/gen.rs"));
}
