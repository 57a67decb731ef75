//! Competitive Companion's own recordings, where `LADLE_SHARED` names a folder that has them.

use std::path::Path;
use std::{env, fs};

use judge_tests::Scratch;
use serde_json::Value;
use xtask::internals::{Workspace, cases};

#[test]
#[cfg_attr(not(has = "LADLE_SHARED"), ignore = "needs LADLE_SHARED")]
fn every_recording_imports() {
    let shared = env::var_os("LADLE_SHARED").unwrap();
    let files = fs::read_dir(Path::new(&shared).join("data/companion")).unwrap();
    let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 27);
    for file in files {
        let scratch = Scratch::empty();
        let ran = scratch.ladle(&["import", file.to_str().unwrap()]).exits(0);
        // As for Baekjoon's A/B, and Codeforces's Ancient Berland Circus.
        let is_advice = |line: &str| line.contains("its answers are decimals");
        assert!(ran.stderr.lines().all(is_advice), "{}", ran.stderr);
        let recording: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let result = &recording["result"];
        let tasks = result.as_array().map_or(std::slice::from_ref(result), |tasks| tasks);
        let workspace = Workspace::around(scratch.root()).unwrap();
        assert_eq!(workspace.names().len(), tasks.len(), "{file:?}");
        for (name, task) in workspace.names().iter().zip(tasks) {
            assert_stored(&workspace, name, task);
        }
    }
}

fn assert_stored(workspace: &Workspace, name: &str, task: &Value) {
    let problem = workspace.problem(name).unwrap();
    let settings = &problem.settings;
    assert_eq!(settings.title.as_deref(), task["name"].as_str());
    assert_eq!(settings.interactive, task["interactive"]);
    assert_eq!(problem.time_limit().as_millis() as u64, task["timeLimit"]);
    assert_eq!(problem.memory_limit() >> 20, task["memoryLimit"]);
    assert_eq!(settings.input_file.as_deref(), task["input"]["fileName"].as_str());
    assert_eq!(settings.output_file.as_deref(), task["output"]["fileName"].as_str());
    assert_eq!(problem.site.is_none(), name.starts_with("usaco-org/"));
    assert!(!(settings.interactive && problem.cases.exists()));
    let transcripts = problem.folder.join("transcripts");
    let folder = if settings.interactive { &transcripts } else { &problem.cases };
    let cases = cases::find(folder).unwrap().cases;
    let tests = task["tests"].as_array().unwrap();
    assert_eq!(cases.len(), tests.len());
    for (case, test) in cases.into_iter().zip(tests) {
        assert_eq!(fs::read_to_string(case.input).unwrap(), test["input"]);
        assert_eq!(fs::read_to_string(case.answer.unwrap()).unwrap(), test["output"]);
    }
}
