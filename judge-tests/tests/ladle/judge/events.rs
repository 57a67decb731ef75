//! `--events`, as `docs/events.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStdout, Stdio};

use judge_tests::{Background, Scratch, eventually, repository};
use serde_json::{Value, json};

use super::{Judged, PUPPET, case, problem};
use crate::json::fields;

/// Its inputs make the puppet panic from size 4 on.
const GENERATOR: &str = r#"fn main() {
    let size: u64 = std::env::args().nth(2).unwrap().parse().unwrap();
    println!("index\n{}", size - 1);
}"#;

/// The events of a command, which must start with `start` and end with its exit status.
#[track_caller]
fn events(scratch: &Scratch, arguments: &[&str]) -> Vec<Value> {
    let ran = scratch.ladle(&[arguments, &["--events"]].concat());
    let parse = |line: &str| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}"));
    let events: Vec<Value> = ran.stdout.lines().map(parse).collect();
    assert_eq!(events[0]["event"], "start");
    assert_eq!(events.last().unwrap(), &json!({"event": "done", "status": ran.status}), "{ran:?}");
    events
}

fn of_kind<'e>(events: &'e [Value], kind: &str) -> Vec<&'e Value> {
    events.iter().filter(|event| event["event"] == kind).collect()
}

#[track_caller]
fn last_case<'e>(events: &'e [Value], name: &str) -> &'e Value {
    of_kind(events, "case").into_iter().rfind(|case| case["name"] == name).unwrap()
}

/// The line of the puppet that carries out `order`.
fn line_of(order: &str) -> usize {
    1 + PUPPET.lines().position(|line| line.contains(&format!("\"{order}\" =>"))).unwrap()
}

fn with_failures() -> Scratch {
    let settings =
        "title = '수프'\nurl = 'https://example.org/p'\nsite = 'kattis'\nignore_case = false";
    let cases = [
        ("1", "echo\n한글\n", "한글\n"),
        ("2", "echo\n1 2\n3 yes\n", "1 2\n3 YES\n"),
        ("3", "index\n7\n", "0\n"),
        ("4", "square\n50000\n", "2500000000\n"),
    ];
    problem(PUPPET, settings, &cases)
}

#[test]
fn a_case_ends_as_in_the_json_document_and_says_where_it_went_wrong() {
    let scratch = with_failures();
    let events = events(&scratch, &["judge", "p"]);
    let listed = &of_kind(&events, "problem")[0]["cases"];
    assert_eq!(listed[0]["files"]["answer"]["excerpt"], "한글");
    let position = |kind: &str| events.iter().position(|event| event["event"] == kind).unwrap();
    assert!(position("problem") < position("case") && position("case") < position("verdict"));

    for in_document in Judged::of(&scratch, &[]).cases() {
        let event = last_case(&events, in_document["name"].as_str().unwrap());
        let is_measured = |key: &str| key.ends_with("_ms") || key == "peak_kib";
        for (key, value) in in_document.as_object().unwrap() {
            assert!(event[key] == *value || is_measured(key) && event[key].is_number(), "{key}");
        }
        assert_eq!((&event["problem"], &event["provisional"]), (&json!("p"), &Value::Null));
    }

    let wrong = last_case(&events, "2");
    let read = |file: &str| fs::read_to_string(wrong["files"][file]["path"].as_str().unwrap());
    assert_eq!(
        [read("output").unwrap(), read("answer").unwrap()],
        ["1 2\n3 yes\n", "1 2\n3 YES\n"]
    );
    let place = &wrong["difference"]["output"];
    assert_eq!((&place["line"], &place["column"]), (&json!(2), &json!(3)));
    assert_eq!(wrong["hints"][0]["settings"], json!([{"key": "ignore_case", "value": "true"}]));
    assert_eq!(wrong["hints"][1]["fixes"], json!([["new", "p", "--ignore-case"]]));

    let (panic, overflow) =
        (&last_case(&events, "3")["cause"], &last_case(&events, "4")["hints"][0]);
    for (note, kind, order) in [(panic, "panic", "index"), (overflow, "overflow", "square")] {
        assert_eq!((&note["kind"], &note["place"]["line"]), (&json!(kind), &json!(line_of(order))));
        assert_eq!(note["place"]["file"], "solutions/p/main.rs");
    }
}

#[test]
fn an_error_before_any_problem_is_an_event_too() {
    for command in ["judge", "stress", "scale", "submit"] {
        let events = events(&Scratch::empty(), &[command, "nothing"]);
        assert_eq!((events.len(), &events[1]["blame"]), (3, &json!("setup")), "{events:?}");
    }
}

#[test]
fn a_file_that_is_named_twice_is_judged_once() {
    let scratch = problem(PUPPET, "", &[("1", "echo\n1\n", "1\n")]);
    let events = events(&scratch, &["judge", "p", "p", "./solutions/p/main.rs"]);
    assert_eq!(of_kind(&events, "verdict").len(), 1);
}

#[test]
fn two_files_of_one_name_are_told_apart() {
    let scratch = Scratch::empty();
    for (round, answer) in [("r1", "2\n"), ("r2", "1\n")] {
        scratch.write(&format!("{round}/a.rs"), PUPPET);
        scratch.write(&format!("{round}/test/1.in"), "echo\n1\n");
        scratch.write(&format!("{round}/test/1.out"), answer);
    }
    let events = events(&scratch, &["judge", "r1/a.rs", "r2/a.rs"]);
    for kind in ["case", "verdict"] {
        let results =
            of_kind(&events, kind).into_iter().map(|it| json!([it["problem"], it["verdict"]]));
        assert_eq!(Vec::from_iter(results), [json!(["a", "WA"]), json!(["r2/a.rs", "AC"])]);
    }
}

#[test]
fn a_problem_with_broken_settings_is_named_as_it_would_be_without() {
    let scratch = Scratch::empty();
    for round in ["r1", "r2"] {
        scratch.write(&format!("{round}/a.rs"), "").write(&format!("{round}/problem.toml"), "zz");
    }
    let events = events(&scratch, &["judge", "r1/a.rs", "./r2/a.rs"]);
    let names = Vec::from_iter(of_kind(&events, "verdict").into_iter().map(|it| &it["problem"]));
    assert_eq!(names, ["a", "r2/a.rs"]);
}

/// The fields that the table under the heading `### <title>` lists, with their types.
fn documented(page: &str, title: &str) -> BTreeSet<String> {
    let section = page.split("\n### ").find(|section| section.starts_with(title));
    let section = section.unwrap_or_else(|| panic!("{title} is not documented"));
    let rows = section.lines().filter_map(|row| row.strip_prefix("| `")?.split_once("` | "));
    rows.map(|(path, rest)| format!("{path}: {}", rest.split(" |").next().unwrap())).collect()
}

/// The fields that have been seen, by the heading under which they belong.
#[derive(Default)]
struct Seen(BTreeMap<String, BTreeSet<String>>);

impl Seen {
    fn add_event(&mut self, mut event: Value) {
        let object = event.as_object_mut().unwrap();
        let heading = format!("`{}`", object.remove("event").unwrap().as_str().unwrap());
        object.remove("problem");
        let listed = object.get_mut("cases").and_then(Value::as_array_mut);
        for listed_case in listed.into_iter().flatten() {
            self.take_parts(&heading, "cases[].", listed_case);
        }
        self.take_parts(&heading, "", &mut event);
        self.add(&heading, &event);
    }

    /// Takes out the fields whose insides have a table of their own.
    fn take_parts(&mut self, heading: &str, prefix: &str, holder: &mut Value) {
        for key in [
            "files",
            "cause",
            "hints",
            "difference",
            "test_difference",
            "diagnostics",
            "earlier",
            "unused",
        ] {
            let Some(part) = holder.as_object_mut().unwrap().remove(key) else { continue };
            let kind = if part.is_array() { "list" } else { "object" };
            self.0.entry(heading.to_owned()).or_default().insert(format!("{prefix}{key}: {kind}"));
            match (key, &part) {
                ("files", Value::Object(files)) => {
                    files.values().for_each(|it| self.add("Files", it))
                }
                ("hints", Value::Array(hints)) => {
                    hints.iter().for_each(|it| self.add("Causes", it))
                }
                ("cause", _) => self.add("Causes", &part),
                _ => {}
            }
        }
    }

    fn add(&mut self, heading: &str, value: &Value) {
        fields(value, "", self.0.entry(heading.to_owned()).or_default());
    }
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine's backtraces have no lines")]
fn the_events_have_just_the_documented_fields() {
    let scratch = with_failures();
    scratch.write("solutions/p/gen.rs", GENERATOR).write(&case("stray.out"), "");
    let sums = "fn main() { for line in std::io::stdin().lines().skip(1) {\n\
        println!(\"{}\", line.unwrap().split(' ').map(|it| it.parse::<u8>().unwrap()).sum::<u8>()) } }";
    let scored = "checker = 'score.rs'\nbetter = 'higher'";
    for (name, settings) in [("many", "multi_test = true"), ("scored", scored)] {
        scratch.write(&format!("solutions/{name}/main.rs"), sums);
        scratch.write(&format!("solutions/{name}/problem.toml"), settings);
        scratch.write(&format!("judge-tests/cases/{name}/1.in"), "2\n1 2\n200 100\n");
        scratch.write(&format!("judge-tests/cases/{name}/1.out"), "3\n300\n");
    }
    scratch.write("solutions/scored/score.rs", r#"fn main() { println!("Score = 3"); }"#);
    scratch
        .write("solutions/scored/other.rs", sums)
        .write("solutions/broken/main.rs", "fn main() { n }");

    scratch.write("ladle.toml", "collections = ['clone']");
    for (number, input) in [(1000, "index\n1\n"), (1001, "index\n9\n")] {
        let url = format!("url = 'https://www.acmicpc.net/problem/{number}'");
        scratch.write(&format!("solutions/{number}/main.rs"), PUPPET);
        scratch.write(&format!("solutions/{number}/problem.toml"), url);
        scratch.write(&format!("clone/testcase/boj/{number}/testcase_1.txt"), input);
    }

    let mut seen = Seen::default();
    for arguments in [
        "judge scored solutions/scored/other.rs",
        "judge",
        "stress p --size 3 --runs 3",
        "stress p --size 9 --runs 3",
        "stress 1000",
        "stress 1001",
        "scale p --size 3",
        "stress nothing",
    ] {
        let arguments = Vec::from_iter(arguments.split(' '));
        events(&scratch, &arguments).into_iter().for_each(|event| seen.add_event(event));
    }
    let on_random = super::draws::workspace("");
    for arguments in ["stress p --runs 20 --size 9", "scale p --size 1"] {
        let arguments = Vec::from_iter(arguments.split(' '));
        events(&on_random, &arguments).into_iter().for_each(|event| seen.add_event(event));
    }

    let read = |name: &str| fs::read_to_string(repository().join("docs").join(name)).unwrap();
    let (page, json_page) = (read("events.md").replace('\r', ""), read("json.md"));
    let is_in_json_document = |field: &String| {
        let (name, kind) = field.split_once(": ").unwrap();
        json_page.contains(&format!("| `cases[].{name}` | {kind} |"))
    };
    // Whether these come depends on timing. `first_look` holds the first.
    let by_chance = [
        "provisional: boolean",
        "time_exponent: number",
        "memory_exponent: number",
        "slowest.shape: string",
    ];
    for (heading, mut fields) in seen.0.clone() {
        let wanted = documented(&page, &heading);
        fields.retain(|field| heading != "`case`" || !is_in_json_document(field));
        fields.extend(by_chance.map(str::to_owned).into_iter().filter(|it| wanted.contains(it)));
        assert_eq!(fields, wanted, "{heading}");
    }
    let kinds =
        page.lines().filter_map(|line| line.strip_prefix("### ").filter(|it| it.starts_with('`')));
    assert_eq!(Vec::from_iter(kinds.filter(|kind| !seen.0.contains_key(*kind))), ["`cancelled`"]);
}

/// A running `judge p --events`.
pub struct Stream {
    running: Background,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Stream {
    pub fn start(mut command: std::process::Command, options: &[&str]) -> Self {
        command.args(["judge", "p", "--events"]).args(options).stdout(Stdio::piped());
        let mut running = Background(command.spawn().unwrap());
        let lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
        Stream { running, lines }
    }

    /// The next event of one of these kinds.
    #[track_caller]
    pub fn next(&mut self, kinds: &[&str]) -> Value {
        let mut events =
            (&mut self.lines).map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        events.find(|event: &Value| kinds.iter().any(|kind| event["event"] == *kind)).unwrap()
    }

    /// Closes the pipe, and waits for ladle to end.
    fn leave(self) {
        let Stream { mut running, lines } = self;
        drop(lines);
        eventually("the end of ladle", || running.0.try_wait().unwrap().is_some());
    }
}

#[test]
fn each_round_of_watch_is_done_or_cancelled_and_the_last_ends_with_the_reader() {
    let scratch = problem(PUPPET, "time_limit = '600s'", &[("1", "echo\n1\n", "2\n")]);
    let mut stream = Stream::start(scratch.command(), &["--watch"]);
    let ends = ["done", "cancelled"];
    assert_eq!(stream.next(&ends), json!({"event": "done", "status": 1}));
    let lock = scratch.root().join("lock");
    // It is saved in one step, so that no round sees half of it.
    scratch.write("endless", format!("fork sleep\n{}\n", lock.display()));
    fs::rename(scratch.root().join("endless"), scratch.root().join(case("1.in"))).unwrap();
    eventually("the endless run", || lock.exists());
    scratch.write(&case("1.in"), "echo\n2\n");
    assert_eq!(stream.next(&ends), json!({"event": "cancelled"}));
    // A save in several steps may be judged half way.
    while stream.next(&["done"])["status"] != 0 {}
    scratch.write("ladle.toml", "zzz = 1");
    while stream.next(&["done"])["status"] != 2 {}
    scratch.write("ladle.toml", "");
    while stream.next(&["done"])["status"] != 0 {}
    stream.leave();
}

#[test]
fn a_save_of_a_library_cancels_the_first_round_too() {
    let scratch = Scratch::empty();
    let lock = scratch.root().join("lock");
    let endless = format!("fork sleep\n{}\n", lock.display());
    super::fill(&scratch, PUPPET, "time_limit = '600s'", &[("1", &endless, "")]);
    scratch.write("templates/own/lib.rs", "");
    let mut stream = Stream::start(scratch.command(), &["--watch"]);
    eventually("the endless run", || lock.exists());
    scratch.write("templates/own/lib.rs", "pub fn new() {}");
    assert_eq!(stream.next(&["done", "cancelled"]), json!({"event": "cancelled"}));
    stream.leave();
}

#[test]
fn a_result_comes_while_a_later_case_runs_and_that_ends_with_the_reader() {
    let scratch = Scratch::empty();
    let lock = scratch.root().join("lock");
    let endless = format!("fork sleep\n{}\n", lock.display());
    super::fill(
        &scratch,
        PUPPET,
        "time_limit = '600s'",
        &[("1", "echo\n1\n", "1\n"), ("2", &endless, "")],
    );
    // With a second problem there is no first look, whose run of the case would take the lock too.
    scratch.write("solutions/q/main.rs", "");
    let mut stream = Stream::start(scratch.command(), &["q"]);
    assert_eq!(stream.next(&["case"])["verdict"], "AC");
    eventually("the second case", || lock.metadata().is_ok_and(|file| file.len() > 0));
    stream.leave();
    eventually("the end of its child", || fs::File::open(&lock).unwrap().try_lock().is_ok());
}
