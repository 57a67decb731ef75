//! `--crlf`, which `submit` takes for Codeforces.

use super::{Judged, PUPPET, case, problem};

/// The length of the first line, less one character.
const POPS: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.pop();
    println!("{}", line.len());
}"#;

#[test]
fn a_solution_that_crlf_breaks_is_not_handed_in_to_codeforces() {
    let on =
        |url: &str, main: &str| problem(main, &format!("url = '{url}'"), &[("1", "abc\n", "3\n")]);
    let codeforces = "https://codeforces.com/contest/9001/problem/A";
    let broken = on(codeforces, POPS);
    broken.write(&case("unanswered.in"), "ab\n");
    Judged::of(&broken, &[]).gave("1", "AC", "");
    Judged::of(&broken, &["--crlf"]).gave("1", "WA", "only with CRLF").gave(
        "unanswered",
        "WA",
        "only with CRLF",
    );
    let submit = ["submit", "p", "--no-open"];
    broken.ladle(&submit).exits(1).stdout_has("only with CRLF").stderr_has("not submitted");
    on("https://www.acmicpc.net/problem/1000", POPS).ladle(&submit).exits(0);
    on(codeforces, &POPS.replace("line.pop();", "let line = line.trim_end();"))
        .ladle(&submit)
        .exits(0);
}

#[test]
fn a_failure_with_lf_is_not_put_down_to_crlf() {
    let judged = Judged::of(&problem(PUPPET, "", &[("1", "echo\n1\n", "2\n")]), &["--crlf"]);
    assert!(!judged.gave("1", "WA", "").case("1")["message"].to_string().contains("CRLF"));
}

#[test]
fn an_output_that_varies_by_itself_is_not_put_down_to_crlf() {
    let main = "fn main() { println!(\"{:?}\", std::collections::HashSet::from([1, 2])) }";
    let scratch = problem(main, "", &[]);
    for name in 0..12 {
        scratch.write(&case(&format!("{name}.in")), "1\n");
    }
    assert_eq!(Judged::of(&scratch, &["--crlf"]).0["verdict"], "RAN");
}
