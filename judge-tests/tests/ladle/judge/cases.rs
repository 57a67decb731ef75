//! Case files as people save them, where they are found, and how answers are compared.

use super::{Judged, PUPPET, case, problem};

fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_saved_on_windows_work_like_clean_ones() {
    let scratch = problem(PUPPET, "\u{feff}compare = \"exact\"\r\n", &[]);
    // The length shows the input's very bytes.
    let (input, answer) = ("length echo\n한 1\n", "6\n한 1\n");
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| wide(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        |text| text.trim_end().into(),
    ];
    for (number, saved) in ways.iter().enumerate() {
        scratch.write(&case(&format!("예제 {number}.in")), saved(input));
        scratch.write(&case(&format!("예제 {number}.ans")), saved(answer));
    }
    let judged = Judged::of(&scratch, &[]);
    assert_eq!(judged.cases().filter(|case| case["verdict"] == "AC").count(), 4, "{judged:#?}");
}

#[test]
fn nothing_is_accepted_that_was_not_compared() {
    let scratch = problem(PUPPET, "", &[]);
    scratch.ladle(&["judge", "p"]).exits(2).stdout_has("RAN").stdout_has("has no cases");
    scratch.write(&case("10.in"), "echo\nten\n").write(&case("3.out"), "three\n");
    let ran = scratch.ladle(&["judge", "p"]).exits(2).stdout_has("RAN  p").stdout_has("ten");
    ran.stderr_has("cases/p/3.out is an answer with no input");
    scratch.write(&case("2.in"), "echo\ntwo\n").write(&case("2.out"), "two\n");
    let judged = Judged::of(&scratch, &[]);
    assert_eq!(judged.0["verdict"], "AC");
    assert_eq!(Vec::from_iter(judged.cases().map(|case| &case["name"])), ["2", "10"]);
}

#[test]
fn cases_can_be_picked_by_name_or_by_folder() {
    let scratch = problem(PUPPET, "", &[("good", "echo\n1\n", "1\n"), ("bad", "echo\n1\n", "2\n")]);
    assert_eq!(Judged::of(&scratch, &["--case", "good"]).0["verdict"], "AC");
    scratch.ladle(&["judge", "p", "--case", "god"]).exits(2).stderr_has("did you mean `good`?");
    scratch
        .ladle(&["judge", "p", "--cases", "nowhere"])
        .exits(2)
        .stderr_has("nowhere is not a folder");
    let layouts = [
        ("oj", "sample-1.in", "sample-1.out", "sample-1"),
        ("kattis", "secret/1.in", "secret/1.ans", "secret/1"),
        ("library checker", "in/example_00.in", "out/example_00.out", "example_00"),
    ];
    for (folder, input, answer, name) in layouts {
        scratch.write(&format!("{folder}/{input}"), "echo\n7\n");
        scratch.write(&format!("{folder}/{answer}"), "7\n");
        Judged::of(&scratch, &["--cases", folder]).gave(name, "AC", "");
    }
}

#[test]
fn the_setting_that_is_advised_accepts_the_output() {
    let near_misses = [
        ("", "7.0", "7", "tolerance = 1e-9"),
        ("", "Yes", "YES", "ignore_case = true"),
        ("", "b\na", "a\nb", "compare = \"unordered\""),
        ("compare = \"lines\"", "1\n2", "1 2", "compare = \"tokens\""),
    ];
    for (settings, output, answer, advised) in near_misses {
        let scratch = problem(PUPPET, settings, &[("1", &format!("echo\n{output}\n"), answer)]);
        Judged::of(&scratch, &[]).gave("1", "WA", &format!("`{advised}` in problem.toml"));
        scratch.write("solutions/p/problem.toml", advised);
        Judged::of(&scratch, &[]).gave("1", "AC", "");
    }
}

#[test]
fn list_knows_the_last_verdict_on_all_the_cases() {
    let scratch = problem(PUPPET, "", &[("1", "echo\n1\n", "1\n"), ("2", "echo\n1\n", "2\n")]);
    scratch.ladle(&["judge", "p"]).exits(1);
    scratch.ladle(&["judge", "p", "--case", "1"]).exits(0);
    scratch.ladle(&["list"]).exits(0).stdout_has("WA");
}

#[test]
fn no_file_of_a_case_folder_is_passed_over_in_silence() {
    let scratch = problem(PUPPET, "", &[("1", "echo\n1\n", "1\n")]);
    for (input, answer) in [("2.in", "2.a"), ("3.in", "3.sol"), ("04", "04.a")] {
        scratch.write(&case(input), "echo\n1\n").write(&case(answer), "7\n");
    }
    let judged = Judged::of(scratch.write(&case("5.in.rtf"), ""), &[]);
    judged.gave("2", "WA", "`7`").gave("3", "WA", "`7`").gave("04", "WA", "`7`");
    assert!(
        judged.0["warnings"].to_string().contains(&format!("passed over {}", case("5.in.rtf")))
    );
}

#[test]
fn a_folder_of_inputs_alone_is_run() {
    let scratch = problem(PUPPET, "", &[]);
    scratch.write("in/0000.txt", "echo\n1\n").write("in/0001.txt", "abort\n");
    Judged::of(&scratch, &["--cases", "in"]).gave("0000", "RAN", "").gave("0001", "RE", "");
}
