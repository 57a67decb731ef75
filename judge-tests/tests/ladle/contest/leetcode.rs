//! `import` with LeetCode's address, against a stand-in for its API.

use judge_tests::{Ran, Scratch};
use serde_json::json;

use super::stand_ins::{Api, bot_check, free_port, unproxied};

const URL: &str = "https://leetcode.com/problems/keep-evens/description/?envType=daily";
const MAIN: &str = "solutions/leetcode/keep-evens/main.rs";
const CASES: &str = "judge-tests/cases/leetcode/keep-evens";
const CODE: &str =
    "impl Solution {\n    pub fn keep_evens(nums: Vec<i32>) -> Vec<i32> {\n\n    }\n}";
const STATEMENT: &str = "Return the even numbers in any order.\n\n\
    Example 1:\nInput: nums = [4,1,2]\nOutput: [2,4]\n\n\
    Example 2:\nInput: nums = [1]\nOutput: Nothing is left\n\nConstraints:\n";

fn question(is_open: bool) -> (u16, String) {
    let content = format!("<pre>{}</pre>", STATEMENT.replace("Input:", "<strong>Input:</strong>"));
    let question = json!({
        "questionFrontendId": "9001", "title": "Keep Evens", "isPaidOnly": !is_open,
        "content": is_open.then_some(content),
        "codeSnippets": is_open.then(|| json!([{"langSlug": "rust", "code": CODE}])),
        "exampleTestcaseList": ["[4,1,2]", "[1]"], "metaData": r#"{"name": "keepEvens"}"#,
    });
    (200, json!({"data": {"question": question}}).to_string())
}

fn import(scratch: &Scratch, api: &str, seconds: &str) -> Ran {
    let mut command = unproxied(scratch);
    command.env("LADLE_LEETCODE_URL", api).env("LADLE_HTTP_TIMEOUT", seconds);
    Ran::of(command.args(["import", URL]), b"")
}

#[track_caller]
fn assert_imported(scratch: &Scratch, ran: Ran) {
    ran.exits(0).stderr_has("any order").stderr_has("example 2 is stored without an answer");
    assert_eq!(scratch.read(&format!("{CASES}/1.in")), "[4,1,2]\n");
    assert_eq!(scratch.read(&format!("{CASES}/1.out")), "[2,4]\n");
    assert!(!scratch.root().join(CASES).join("2.out").exists());
    assert!(scratch.read(MAIN).contains("pub fn keep_evens(nums: Vec<i32>)"));
}

#[test]
#[cfg_attr(not(has = "curl"), ignore = "needs curl")]
fn a_fetched_problem_can_be_solved_and_fetched_again() {
    let fuller =
        question(true).1.replace("Constraints:", "Constraints:<li>nums[i] &lt; 10<sup>5</sup>");
    let (scratch, api) = (Scratch::empty(), Api::giving(vec![question(true), (200, fuller)]));
    scratch.ladle(&["new", URL]).exits(0);
    assert_imported(&scratch, import(&scratch, &api.url, "60"));
    let (_, request) = api.requests.recv().unwrap();
    assert!(request.starts_with("POST /graphql/ ") && request.contains("\"keep-evens\""));
    assert!(!request.to_lowercase().contains("cookie"));
    let evens = "nums.into_iter().filter(|n| n % 2 == 0).collect()";
    let solution = scratch.read(MAIN).replace("todo!()", evens);
    scratch.write(MAIN, &solution).ladle(&["judge", "keep-evens"]).exits(0);
    import(&scratch, &api.url, "60").exits(0).stdout_has("no new samples");
    assert_eq!(scratch.read(MAIN), solution);
    assert_eq!(scratch.read(&MAIN.replace("main.rs", "constraints.txt")), "nums[i] < 10^5\n");
    assert_eq!(scratch.ladle(&["list", "--json"]).json()["problems"][0]["outdated"], false);
}

#[test]
#[cfg_attr(not(has = "curl"), ignore = "needs curl")]
fn each_failure_points_to_pasting() {
    let (scratch, api) = (Scratch::empty(), Api::giving(vec![bot_check(), question(false)]));
    let nobody = format!("http://127.0.0.1:{}", free_port());
    for (api, seconds, cause) in [
        (&api.url, "60", "bot check"),
        (&api.url, "60", "paid problem"),
        (&api.url, "0.2", "did not answer"),
        (&nobody, "60", "check the network"),
    ] {
        let ran = import(&scratch, api, seconds).exits(2).stderr_has(cause);
        ran.stderr_has("ladle import https://leetcode.com/problems/keep-evens/ --paste");
    }
    assert!(!scratch.root().join("solutions").exists());
}

#[test]
fn pasting_needs_no_network() {
    let scratch = Scratch::empty();
    let pasted = format!("\u{feff}{STATEMENT}\n{CODE}").replace('\n', "\r\n");
    let ran = Ran::of(unproxied(&scratch).args(["import", URL, "--paste"]), pasted.as_bytes());
    assert_imported(&scratch, ran);
}

#[test]
fn importing_again_does_not_claim_a_key_that_it_held_back() {
    let scratch = Scratch::empty();
    scratch.write("page.txt", format!("1. Keep Evens\n{STATEMENT}{CODE}"));
    let import = || scratch.ladle(&["import", URL, "--paste", "page.txt"]).exits(0);
    import().stderr_has("is set");
    scratch.ladle(&["new", "keep-evens", "--order", "fixed"]).exits(0);
    let ran = import().stderr_has("kept problem.toml as it is");
    assert!(!ran.stderr.contains("is set"), "{ran:?}");
}

#[test]
fn an_order_that_is_not_plainly_free_is_undecided_until_a_flag_settles_it() {
    let scratch = Scratch::empty();
    let statement = "Given numbers in arbitrary order, return the even ones sorted.\n\
        Input: nums = [4,1,2]\nOutput: [2,4]\nInput: nums = [2]\nOutput: [2]\n";
    scratch.write("page.txt", format!("{statement}{CODE}"));
    scratch.ladle(&["import", URL, "--paste", "page.txt"]).exits(0).stderr_has("cannot tell");
    let evens = "nums.into_iter().filter(|n| n % 2 == 0).collect()";
    scratch.write(MAIN, scratch.read(MAIN).replace("todo!()", evens));
    let judge = || scratch.ladle(&["judge", "keep-evens"]);
    let ran = judge().exits(2).stdout_has("in another order in 1 of 2 cases");
    ran.stdout_has("`ladle new leetcode/keep-evens --order fixed` rejects it");
    for (order, status) in [("fixed", 1), ("any", 0), ("fixed", 1)] {
        scratch.ladle(&["new", "leetcode/keep-evens", "--order", order]).exits(0);
        judge().exits(status);
    }
}
