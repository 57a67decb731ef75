use std::fs;

use judge_tests::{Ran, Scratch};
use serde_json::{Value, json};
use xtask::internals::{Problem, Workspace};

use super::stand_ins::{Running, task};

const URL: &str = "https://codeforces.com/contest/9/problem/A";
const CASES: &str = "judge-tests/cases/codeforces/9a";
const TRANSCRIPTS: &str = "solutions/codeforces/9a/transcripts";

fn import(scratch: &Scratch, json: &Value) -> Ran {
    Ran::of(scratch.command().args(["import", "-"]), json.to_string().as_bytes())
}

fn problem(scratch: &Scratch, name: &str) -> Problem {
    Workspace::around(scratch.root()).unwrap().problem(name).unwrap()
}

fn names(scratch: &Scratch) -> Vec<String> {
    Workspace::around(scratch.root()).unwrap().names()
}

fn case_names(scratch: &Scratch) -> Vec<String> {
    problem(scratch, "9a").find_cases().unwrap().cases.into_iter().map(|case| case.name).collect()
}

fn case_files(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.root().join(CASES)).unwrap().count()
}

#[test]
fn samples_and_limits_are_stored_as_sent() {
    let scratch = Scratch::empty();
    import(&scratch, &task("A. Soup", URL)).exits(0).stdout_has("A. Soup  2 samples");
    assert_eq!(scratch.read(&format!("{CASES}/2.in")), " 8 \r\n\n");
    assert_eq!(scratch.read(&format!("{CASES}/2.out")), "8");
    let problem = problem(&scratch, "9a");
    assert_eq!((problem.time_limit().as_millis(), problem.memory_limit()), (1500, 128 << 20));
}

#[test]
fn importing_again_keeps_what_the_user_changed() {
    let scratch = Scratch::empty();
    import(&scratch, &task("A. Soup", URL)).exits(0);
    let edits = [
        ("solutions/codeforces/9a/main.rs".to_owned(), "mine"),
        ("solutions/codeforces/9a/problem.toml".to_owned(), "time_limit = '9s' # slow"),
        (format!("{CASES}/1.out"), "my answer"),
        (format!("{CASES}/2.in"), "my input"),
    ];
    for (path, text) in &edits {
        scratch.write(path, text);
    }
    let again = import(&scratch, &task("A. Суп", URL)).exits(0);
    again
        .stderr_has("kept case `1`")
        .stderr_has("kept case `2`")
        .stderr_has("time_limit = \"1.5s\"");
    for (path, text) in &edits {
        assert_eq!(scratch.read(path), *text);
    }
    assert_eq!(case_files(&scratch), 4);
}

#[test]
fn an_import_completes_what_new_began() {
    let scratch = Scratch::empty();
    scratch.ladle(&["new", URL]).exits(0);
    let settings = "solutions/codeforces/9a/problem.toml";
    scratch.write(settings, scratch.read(settings) + "memory_limit = '1GB' # mine");
    scratch.write(&format!("{CASES}/1.in"), "my own\n");
    let mut talk = task("A. Guess", URL);
    talk["interactive"] = true.into();
    import(&scratch, &talk).exits(0);
    let problem = problem(&scratch, "9a");
    assert!(problem.settings.interactive);
    assert_eq!((problem.time_limit().as_millis(), problem.memory_limit()), (1500, 1 << 30));
    assert!(scratch.read("solutions/codeforces/9a/main.rs").contains("fn ask"));
    assert_eq!(scratch.read(&format!("{CASES}/1.in")), "my own\n");
    assert_eq!(case_files(&scratch), 1);
    assert_eq!(scratch.read(&format!("{TRANSCRIPTS}/1.in")), "7\n");
}

#[test]
fn a_new_interactor_moves_no_case_and_a_failure_hints_at_a_sample() {
    let scratch = Scratch::empty();
    import(&scratch, &task("A. Guess", URL)).exits(0);
    scratch.write(&format!("{CASES}/3.in"), "mine");
    scratch.write("solutions/codeforces/9a/main.rs", "fn main() {}");
    scratch.write("solutions/codeforces/9a/talk.rs", "fn main() { std::process::exit(1) }");
    scratch.ladle(&["new", "9a", "--interactor"]).exits(0);
    assert_eq!(case_names(&scratch), ["1", "2", "3"]);
    let report = scratch.ladle(&["judge", "9a", "--json"]).exits(1).json();
    let has_hint = |case: usize| {
        let message = report["problems"][0]["cases"][case]["message"].as_str().unwrap();
        message.contains("may be a sample's dialogue")
    };
    assert_eq!([0, 1, 2].map(has_hint), [true, true, false]);
}

#[test]
fn importing_again_takes_the_samples_out_of_an_interactors_cases() {
    let scratch = Scratch::empty();
    import(&scratch, &task("A. Guess", URL)).exits(0);
    let settings = "solutions/codeforces/9a/problem.toml";
    scratch.write(settings, scratch.read(settings) + "interactor = 'talk.py'");
    scratch.write(&format!("{CASES}/2.in"), "secret");
    import(&scratch, &task("A. Guess", URL)).exits(0).stderr_has("moved 1 sample from");
    assert_eq!(case_names(&scratch), ["2"]);
    assert_eq!(scratch.read(&format!("{TRANSCRIPTS}/1.in")), "7\n");
}

#[test]
fn a_problem_whose_checker_is_left_behind_has_several_answers() {
    let scratch = Scratch::empty();
    let mut prob = task("A. Soup", URL);
    prob["customCheckerPath"] = "check.py".into();
    import(&scratch, &prob).exits(0).stderr_has("its checker is not imported");
    assert!(
        scratch.read("solutions/codeforces/9a/problem.toml").contains("several_answers = true")
    );
}

#[test]
fn an_interrupted_import_is_unseen_and_can_be_repeated() {
    let scratch = Scratch::with_algo();
    scratch.write(&format!("{CASES}/1.in"), "7\n").write(&format!("{CASES}/.tmpAb12"), "7");
    assert!(names(&scratch).is_empty());
    import(&scratch, &task("A. Soup", URL)).exits(0);
    assert_eq!(scratch.read(&format!("{CASES}/1.out")), "7\n");
    assert_eq!(case_files(&scratch), 5);
}

/// Kills an import of three problems once it has written `file`, and well before its end.
fn killed_after(file: &str) -> Scratch {
    let long = |index| {
        let mut task = task("Soup", &URL.replace('A', index));
        let sample = |n: u32| json!({"input": n.to_string(), "output": n.to_string()});
        task["tests"] = (1..=60).map(sample).collect();
        task
    };
    let contest = Value::from_iter(["A", "B", "C"].map(long));
    // On a busy machine the import may be over before the kill arrives.
    let interrupted = (0..50).find_map(|_| {
        let scratch = Scratch::empty();
        scratch.write("contest.json", contest.to_string());
        let mut import = Running::start(scratch.command().args(["import", "contest.json"]));
        while !scratch.root().join(file).exists() && import.child.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        drop(import);
        assert!(scratch.root().join(file).exists(), "the import never wrote {file}");
        (names(&scratch).len() < 3).then_some(scratch)
    });
    interrupted.unwrap_or_else(|| panic!("no import was interrupted after {file}"))
}

#[test]
fn an_import_that_is_killed_leaves_what_ladle_and_cargo_can_load() {
    for file in [
        "judge-tests/cases/codeforces/9a/1.in",
        "judge-tests/cases/codeforces/9a/30.out",
        "solutions/codeforces/9a/problem.toml",
        "solutions/Cargo.toml",
        "solutions/codeforces/9a/main.rs",
        "solutions/codeforces/9b/main.rs",
    ] {
        let scratch = killed_after(file);
        scratch.ladle(&["list"]).exits(0);
        let manifest = fs::read_to_string(scratch.root().join("solutions/Cargo.toml"));
        assert!(manifest.ok().is_none_or(|manifest| manifest.contains("[[bin]]")));
        scratch.ladle(&["import", "contest.json"]).exits(0);
        assert_eq!(scratch.read("solutions/Cargo.toml").matches("[[bin]]").count(), 3);
        for name in names(&scratch) {
            let cases = problem(&scratch, &name).find_cases().unwrap().cases;
            let whole = cases.iter().filter(|case| case.answer.is_some());
            assert_eq!((cases.len(), whole.count()), (60, 60), "{name}, killed after {file}");
        }
    }
}

#[test]
fn problems_that_share_an_address_get_a_folder_each() {
    let scratch = Scratch::empty();
    let (whole, other) =
        ("https://codeforces.com/gym/7/problems?locale=en", "http://oj.test/c?id=3");
    let tasks = [("A. One", whole), ("B2. Two", whole), ("One", other), ("Two", other)];
    let contest = Value::from_iter(tasks.map(|(title, url)| task(title, url)));
    for _ in 0..2 {
        import(&scratch, &contest).exits(0);
        let wanted = ["codeforces/7a", "codeforces/7b2", "oj-test/c-3", "oj-test/c-3-two"];
        assert_eq!(names(&scratch), wanted);
    }
    let url = problem(&scratch, "7b2").settings.url.unwrap();
    assert_eq!(url, "https://codeforces.com/gym/7/problem/B2");
}

#[test]
fn addresses_that_spell_alike_stay_apart() {
    let scratch = Scratch::empty();
    for id in ["a.b", "a-b"] {
        import(&scratch, &task("Same", &format!("https://open.kattis.com/problems/{id}"))).exits(0);
    }
    assert_eq!(names(&scratch), ["kattis/a-b", "kattis/a-b-same"]);
}

#[test]
fn a_title_stays_text() {
    let title = "../\"수프\" '''\r\nchecker = \"x\"\n\\ \u{1b}[2J */ $(id)";
    let scratch = Scratch::empty();
    let ran = import(&scratch, &json!([task(title, URL), task(title, "")])).exits(0);
    assert!(!ran.stdout.contains('\u{1b}') && ran.stdout.lines().count() == 2, "{ran:?}");
    assert_eq!(names(&scratch), ["codeforces/9a", "spring-round/수프-checker-x-2j-id"]);
    let settings = problem(&scratch, "9a").settings;
    assert_eq!((settings.title.as_deref(), settings.checker), (Some(title), None));
}

#[test]
fn what_cannot_be_used_is_left_out_aloud() {
    let scratch = Scratch::empty();
    let mut odd = task("A. Odd", URL);
    odd["input"] = json!({"type": "regex", "pattern": "odd.*[.]txt"});
    odd["output"] = json!({"type": "file", "fileName": "../../out"});
    odd["timeLimit"] = 0.into();
    odd["tests"] = json!([]);
    let ran = import(&scratch, &odd).exits(0).stdout_has("no samples");
    ran.stderr_has("set input_file").stderr_has("set output_file").stderr_has("set time_limit");
    let settings = problem(&scratch, "9a").settings;
    assert_eq!(
        (settings.input_file, settings.output_file, settings.time_limit),
        (None, None, None)
    );
}

#[test]
fn a_prob_file_saved_on_windows_is_read() {
    let scratch = Scratch::empty();
    let prob = json!({
        "name": "수프", "url": r"c:\cp\a.rs", "srcPath": r"c:\cp\a.rs", "local": true,
        "tests": [{"id": 1, "input": "1", "output": ""}], "testType": "multiNumber",
    });
    let text = format!("\u{feff}{prob:#}").replace('\n', "\r\n");
    scratch.write(".a.prob", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.ladle(&["import", ".a.prob"]).exits(0);
    assert!(scratch.read("solutions/수프/main.rs").contains("fn solve"));
    assert_eq!(scratch.read("judge-tests/cases/수프/1.in"), "1");
    assert!(!scratch.root().join("judge-tests/cases/수프/1.out").exists());
}

#[test]
fn other_json_is_refused_with_its_place() {
    let scratch = Scratch::empty();
    for (json, wanted) in [
        ("{\"name\": \"a\",\n\"tests\": [{\"input\": 5}]}", "a.json:2:"),
        ("{\"name\": \"a\"}", "missing field `tests`"),
        ("{\"name\": \"a", "a.json:1:"),
        ("[]", "holds no problem"),
    ] {
        scratch.write("a.json", json).ladle(&["import", "a.json"]).exits(2).stderr_has(wanted);
    }
    Ran::of(scratch.command().args(["import", URL]), b"").exits(2).stderr_has("`listen`");
    assert!(names(&scratch).is_empty());
}

#[test]
fn a_mirror_of_codeforces_is_codeforces() {
    let scratch = Scratch::empty();
    for host in ["codeforces.net", "codeforces.ml", "codeforc.es", "m2.codeforces.com"] {
        import(&scratch, &task("A. Soup", &URL.replace("codeforces.com", host))).exits(0);
    }
    import(&scratch, &task("B. Stew", "https://codeforc.es/contest/9/problems")).exits(0);
    assert_eq!(names(&scratch), ["codeforces/9a", "codeforces/9b"]);
    assert_eq!(problem(&scratch, "9b").site.unwrap().name, "codeforces");
}
