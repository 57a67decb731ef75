//! Each verdict on a run, and the figures beside it.

use judge_tests::Ran;

use super::{Judged, PUPPET, case, problem};

#[test]
fn a_sleeper_is_stopped_well_after_the_time_limit() {
    let cases = [("nap", "nap\n400\n", ""), ("sleep", "sleep\n", "")];
    Judged::of(&problem(PUPPET, "time_limit = \"300ms\"", &cases), &[])
        .gave("nap", "AC", "")
        .gave("sleep", "TLE", "waiting");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn time_is_cpu_time() {
    Judged::of(&problem(PUPPET, "time_limit = \"300ms\"", &[("spin", "spin\n", "")]), &[]).gave(
        "spin",
        "TLE",
        "more than 300ms of CPU time",
    );
}

#[test]
fn memory_is_what_was_touched() {
    let cases = [
        ("none", "touch\n0\n", ""),
        ("little", "touch\n10\n", ""),
        ("some", "touch\n50\n", ""),
        ("over", "touch\n66\n", ""),
        ("grow", "grow\n", ""),
        ("reserve", "reserve\n", ""),
    ];
    let judged = Judged::of(&problem(PUPPET, "memory_limit = \"64MB\"", &cases), &[]);
    judged.gave("some", "AC", "").gave("reserve", "AC", "");
    judged.gave("over", "MLE", "more than 64").gave("grow", "MLE", "more than 64");
    let mib = |name| judged.case(name)["peak_kib"].as_f64().unwrap() / 1024.0;
    // Below a few MiB, the figure is that of the unoptimised launcher.
    // Under Wine, it includes Wine's own libraries.
    let least = if cfg!(has = "LADLE_WINE") { 12.0 } else { 6.0 };
    assert!(mib("none") < least && (mib("some") - mib("little") - 40.0).abs() < 2.5, "{judged:#?}");
}

#[test]
fn output_is_capped_and_stderr_is_only_cut_short() {
    let cases = [("flood", "flood\n", ""), ("chatter", "chatter\n30000\n", "")];
    // Each write to a pipe is slow under Wine.
    let time = if cfg!(has = "LADLE_WINE") { "time_limit = '30s'" } else { "" };
    let judged =
        Judged::of(&problem(PUPPET, &format!("output_limit = '1MB'\n{time}"), &cases), &[]);
    judged.gave("flood", "OLE", "printed more than 1").gave("chatter", "AC", "");
    let stderr = judged.case("chatter")["stderr"].as_str().unwrap();
    assert!(stderr.starts_with("line 0 ") && stderr.contains("line 29999 "), "{stderr}");
    assert!(stderr.len() < 2000, "{stderr}");
}

#[test]
fn a_crash_is_named_even_after_a_right_answer() {
    let cases = [("abort", "abort\n", ""), ("exit", "echo exit\n3\n", "3\n")];
    Judged::of(&problem(PUPPET, "memory_limit = \"64MB\"", &cases), &[])
        .gave("abort", "RE", if cfg!(unix) { "SIGABRT" } else { "aborted" })
        .gave("exit", "RE", "exit status 3");
}

#[test]
fn the_stack_is_the_sites() {
    let deep = [("deep", "recurse\n20000\n", "")];
    Judged::of(&problem(PUPPET, "", &deep), &[]).gave("deep", "AC", "");
    let small = problem(PUPPET, "", &deep);
    small.write("ladle.toml", "default_site = \"x\"\n[sites.x]\nhosts = []\nstack = \"8MB\"");
    let stderr = Judged::of(&small, &[]).case("deep")["stderr"].to_string();
    assert!(stderr.contains("has overflowed its stack"), "{stderr}");
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "under Wine a stack overflow exits with 0")]
fn a_stack_overflow_is_named_with_the_stack() {
    let endless = [("endless", "recurse\n99999999\n", "")];
    Judged::of(&problem(PUPPET, "memory_limit = '64MB'", &endless), &[]).gave(
        "endless",
        "RE",
        "stack overflow",
    );
    Judged::of(&problem(PUPPET, "stack_limit = '8MB'", &endless), &[]).gave(
        "endless",
        "RE",
        "the stack is 8MB; `stack_limit` in",
    );
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "its stack stops at 512 MiB")]
fn a_stack_that_is_not_known_reaches_the_memory_limit() {
    let deep = [("deep", "recurse\n300000\n", "")];
    let settings = "site = 'kattis'\nmemory_limit = '1GB'\ntime_limit = '20s'";
    let judged = Judged::of(&problem(PUPPET, settings, &deep), &[]);
    assert!(judged.gave("deep", "AC", "").case("deep")["peak_kib"].as_u64().unwrap() > 256 << 10);
}

#[test]
#[cfg_attr(not(has = "tmpfs"), ignore = "needs the right to mount a small disk with unshare")]
fn a_full_disk_is_not_the_solutions_fault() {
    let quiet = "use std::io::*;\nfn main() { let _ = copy(&mut stdin(), &mut stdout()); }";
    let big = "7\n".repeat(200_000);
    for (main, input) in [(quiet, big.clone()), (PUPPET, format!("echo\n{big}"))] {
        let scratch = problem(main, "", &[("1", &input, &big)]);
        scratch.write("small/.keep", "").ladle(&["judge", "p"]).exits(0);
        let script =
            r#"mount -t tmpfs -o size=256k tmpfs small && TMPDIR=$PWD/small exec "$0" judge p"#;
        let mut unshare = scratch.command_through("unshare");
        unshare.args(["-rm", "sh", "-c", script]).arg(scratch.command().get_program());
        Ran::of(&mut unshare, b"").exits(2).stdout_has("FAIL 1").stdout_has("is full; make room");
    }
}

#[test]
fn code_that_does_not_compile_spoils_no_other_problem() {
    let scratch = problem(PUPPET, "", &[("1", "echo\n1\n", "1\n")]);
    scratch.write("solutions/a/main.rs", "fn main() {\n    let n: u8 = \"\";\n}\n");
    let ran = scratch.ladle(&["judge", "--json"]).exits(1).stderr_has("solutions/a/main.rs:2");
    let problems = &ran.json()["problems"];
    assert_eq!([&problems[0]["verdict"], &problems[1]["verdict"]], ["CE", "AC"]);
    scratch.ladle(&["judge", "pp"]).exits(2).stderr_has("did you mean `p`?");
}

#[test]
fn an_endless_loop_is_not_sat_through_on_every_case() {
    let cases = ["1", "2", "3", "4", "5"].map(|name| (name, "spin\n", ""));
    let scratch = problem(PUPPET, "time_limit = \"50ms\"", &cases);
    scratch
        .ladle(&["judge", "p"])
        .exits(1)
        .stdout_has("2 more cases not run")
        .stdout_has("(3 TLE)");
    scratch.ladle(&["judge", "p", "--verbose"]).exits(1).stdout_has("(5 TLE)");
    Judged::of(&scratch, &[]).gave("5", "TLE", "");
}

#[test]
fn a_case_that_is_late_by_the_clock_runs_again_alone_and_says_so() {
    // Each run leaves a mark, and naps only while there are fewer marks than the input asks for.
    let main = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let (naps, path) = input.trim().split_once(' ').unwrap();
        let marks = std::fs::read_to_string(path).unwrap_or_default() + ".";
        std::fs::write(path, &marks).unwrap();
        if marks.len() <= naps.parse().unwrap() {
            std::thread::sleep(std::time::Duration::from_millis(1100));
        }
    }"#;
    let scratch = problem(main, "time_limit = '1s'", &[]);
    for (name, naps) in [("1", 0), ("2", 1), ("3", 9)] {
        let input = format!("{naps} {}", scratch.root().join(name).display());
        scratch.write(&case(&format!("{name}.in")), input).write(&case(&format!("{name}.out")), "");
    }
    let judged = Judged::of(&scratch, &["--jobs", "3"]);
    judged.gave("2", "AC", "").gave("3", "AC", "by the clock, over the limit of 1s");
    assert_eq!(scratch.read("2"), "..");
}

#[test]
fn words_about_a_full_disk_are_only_words() {
    let main = r#"fn main() { println!("StorageFull"); eprintln!("No space left on device") }"#;
    Judged::of(&problem(main, "", &[("1", "1", "1")]), &[]).gave("1", "WA", "StorageFull");
}
