//! Nothing outlives its run, and runs do not meet.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, ExitStatus, Stdio};
use std::thread;

use judge_tests::{Scratch, press_ctrl_c, start_in_own_terminal};

use super::{Judged, PUPPET, case, eventually, problem};

/// Adds a case whose solution starts a process, and gives the file that the process locks.
fn forking_case(scratch: &Scratch, name: &str, orders: &str) -> PathBuf {
    let lock = scratch.root().join(format!("{name}.lock"));
    scratch.write(&case(&format!("{name}.in")), format!("{orders}\n{}\n", lock.display()));
    lock
}

fn was_held(lock: &PathBuf) -> bool {
    fs::metadata(lock).is_ok_and(|file| file.len() > 0)
}

fn is_released(lock: &PathBuf) -> bool {
    was_held(lock) && File::open(lock).unwrap().try_lock().is_ok()
}

#[test]
fn no_process_outlives_an_exit_or_a_timeout() {
    let scratch = problem(PUPPET, "time_limit = \"300ms\"", &[]);
    let mut locks = vec![forking_case(&scratch, "exit", "fork")];
    locks.push(forking_case(&scratch, "timeout", "fork spin"));
    if !cfg!(target_os = "macos") {
        locks.push(forking_case(&scratch, "escape", "escape"));
    }
    Judged::of(&scratch, &[]).gave("exit", "RAN", "").gave("timeout", "TLE", "");
    eventually("the end of every process", || locks.iter().all(is_released));
}

fn leaves_nothing_after(interrupt: impl FnOnce(&mut Child)) -> ExitStatus {
    let scratch = problem(PUPPET, "time_limit = \"200s\"", &[]);
    let lock = forking_case(&scratch, "1", "fork sleep");
    let temporary = scratch.root().join("temporary");
    fs::create_dir(&temporary).unwrap();
    let mut command = scratch.command();
    command.args(["judge", "p"]).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("TMPDIR", &temporary).env("TMP", &temporary);
    let mut tool = start_in_own_terminal(&mut command);
    eventually("the run", || was_held(&lock));
    assert!(!is_released(&lock));
    interrupt(&mut tool);
    let status = tool.wait().unwrap();
    eventually("the end of the run", || is_released(&lock));
    eventually("the clean-up", || fs::read_dir(&temporary).unwrap().next().is_none());
    status
}

#[test]
fn killing_the_tool_ends_the_run() {
    assert!(!leaves_nothing_after(|tool| tool.kill().unwrap()).success());
}

#[test]
fn ctrl_c_ends_the_run() {
    let status = leaves_nothing_after(|tool| press_ctrl_c(tool));
    // Wine gives the status 0 to a process that Ctrl-C has ended.
    assert!(!status.success() || cfg!(has = "LADLE_WINE"));
}

#[test]
fn runs_at_once_keep_their_named_files_apart() {
    let main = r#"fn main() {
        let text = std::fs::read_to_string("input.txt").unwrap();
        if text != "0\n" { std::fs::write("output.txt", text).unwrap() } else { println!("0") }
    }"#;
    let scratch = problem(main, "input_file = \"input.txt\"\noutput_file = \"output.txt\"", &[]);
    for (number, extension) in (0..20).flat_map(|number| [(number, "in"), (number, "out")]) {
        scratch.write(&case(&format!("{number}.{extension}")), format!("{number}\n"));
    }
    let judge = || {
        let judged = Judged::of(&scratch, &["--jobs", "4"]);
        judged.gave("0", "WA", "it did not write output.txt");
        assert_eq!(judged.cases().filter(|case| case["verdict"] == "AC").count(), 19);
    };
    thread::scope(|scope| {
        scope.spawn(judge);
        judge();
    });
}
