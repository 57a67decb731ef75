use judge_tests::Scratch;
use serde_json::json;

use super::initialised;

fn import(scratch: &Scratch, answer: &str, options: &[&str]) -> judge_tests::Ran {
    let url = "https://www.acmicpc.net/problem/1008";
    let task = json!({"name": "A/B\n*/ 나누기", "url": url, "tests": [{"input": "1 3", "output": answer}]});
    scratch.write("task.json", task.to_string());
    scratch.ladle(&[&["import", "task.json"], options].concat()).exits(0)
}

#[test]
fn a_starter_can_differ_by_site_and_hold_the_title_the_address_and_the_date() {
    let scratch = Scratch::empty();
    scratch.write("templates/starters/single.rs", "// {{url}}\n// for any site\n");
    scratch.write("templates/starters/boj/single.rs", "/* {{title}} */\n// {{url}}\n// {{date}}\n");
    scratch.ladle(&["new", "plain"]).exits(0);
    assert_eq!(scratch.read("solutions/plain/main.rs"), "// for any site\n");

    // An import after `new` replaces what is still the starter.
    scratch.ladle(&["new", "https://www.acmicpc.net/problem/1008"]).exits(0);
    import(&scratch, "0", &[]);
    let source = scratch.read("solutions/baekjoon/1008/main.rs");
    let start = "/* A/B * / 나누기 */\n// https://www.acmicpc.net/problem/1008\n// ";
    let date = source.strip_prefix(start).expect(&source).trim_end();
    assert_eq!(date.replace(char::is_numeric, "0"), "0000-00-00");
}

#[test]
fn the_three_files_of_a_multi_test_problem_agree() {
    for (scratch, at_once) in [(initialised(), true), (Scratch::empty(), false)] {
        scratch.leave_libraries_unoptimised();
        let extras = if at_once { &["--gen", "--brute"][..] } else { &[] };
        scratch.ladle(&[&["new", "p", "--starter", "many"], extras].concat()).exits(0);
        scratch.ladle(&["new", "p", "--gen", "--brute"]).exits(0);
        scratch
            .ladle(&["stress", "p", "--runs", "30"])
            .exits(0)
            .stdout_has("no failure in 30 runs");
    }
}

#[test]
fn decimal_answers_draw_advice_until_there_is_a_tolerance() {
    let settings = "solutions/baekjoon/1008/problem.toml";
    assert_eq!(import(&Scratch::empty(), "1.2.3 12 a.b", &[]).stderr, "");
    let scratch = Scratch::empty();
    import(&scratch, "0.333", &[]).stderr_has("`new baekjoon/1008 --tolerance 1e-6`");
    scratch.ladle(&["new", "baekjoon/1008", "--tolerance", "0.001"]).exits(0);
    assert!(scratch.read(settings).ends_with("\ntolerance = 1e-3\n"));
    assert_eq!(import(&scratch, "0.333", &["--tolerance", "1e-9"]).stderr, "");
    assert_eq!(scratch.read(settings).matches("tolerance").count(), 1);
    assert!(scratch.read(settings).ends_with("\ntolerance = 1e-9\n"));
    scratch.write("solutions/baekjoon/1008/problem.toml", "# 오차\nrel_tolerance = 1e-1\n");
    scratch
        .ladle(&["new", "baekjoon/1008", "--tolerance", "1e-6"])
        .exits(0)
        .stdout_has("in place of");
    assert_eq!(scratch.read("solutions/baekjoon/1008/problem.toml"), "# 오차\ntolerance = 1e-6\n");
    scratch.ladle(&["new", "q", "--tolerance", "1e6"]).exits(2).stderr_has("from 0 to 1");
}

#[test]
#[cfg_attr(not(all(target_os = "linux", has = "script")), ignore = "needs util-linux's script")]
fn a_terminal_editor_gets_the_terminal_and_is_waited_for() {
    for (name, more) in [("nvim", ""), ("mine", "editor_in_terminal = true")] {
        let scratch = Scratch::empty();
        let script = r#"test -t 0 && test -t 1 && test -f "${1%main.rs}gen.rs" && read -r l && echo "$l" >"$1""#;
        let editor = scratch.stand_in(name, script);
        scratch.write("ladle.toml", format!("editor = ['{}']\n{more}", editor.display()));
        let mut terminal = scratch.command_through("script");
        terminal.env("LADLE", scratch.command().get_program()).env("SHELL", "/bin/sh");
        terminal.args(["-qec", r#""$LADLE" new p --gen"#, "/dev/null"]);
        judge_tests::Ran::of(&mut terminal, b"typed\n").exits(0);
        assert_eq!(scratch.read("solutions/p/main.rs"), "typed\n");
    }
}
