//! Whose time it is when an interactive run is slow, and what is said of one that is stuck.

use super::{Judged, case, problem};

/// Both sides act by the case's name, which the interactor says first.
const SOLUTION: &str = r#"fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    match &*lines.next().unwrap() {
        "asleep" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "flood" | "deaf" => loop { println!("? {:200}", 1) },
        "unflushed" => drop(std::thread::spawn(|| ()).join().map(|()| lines.next())),
        _ => println!("{}", lines.next().unwrap()),
    }
}"#;

const INTERACTOR: &str = r#"use std::time::{Duration, Instant};
fn main() {
    let manner = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    print!("{manner}");
    let (started, long) = (Instant::now(), Duration::from_millis(2500));
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    match manner.trim() {
        "computes" => while started.elapsed() < long {},
        "sleeps" => std::thread::sleep(long),
        "flood" => for _ in lines.by_ref() { std::thread::sleep(Duration::from_millis(200)); println!("0") },
        "deaf" => loop { println!("0") },
        _ => drop(lines.next()),
    }
    println!("5");
    std::process::exit(i32::from(lines.next().as_deref() != Some("5")))
}"#;

fn judged(manners: &[&str]) -> Judged {
    let scratch = problem(SOLUTION, "time_limit = '200ms'\ninteractor = 'talk.rs'", &[]);
    scratch.write("solutions/p/talk.rs", INTERACTOR);
    for manner in manners {
        scratch.write(&case(&format!("{manner}.in")), manner);
    }
    Judged::of(&scratch, &[])
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn an_interactors_computing_is_not_the_solutions_time() {
    judged(&["computes"]).gave("computes", "AC", "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux says what a process waits for")]
fn an_interactors_sleep_is_not_the_solutions_time() {
    judged(&["sleeps"]).gave("sleeps", "AC", "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux says what a process waits for")]
fn only_a_deadlock_is_called_one() {
    let judged = judged(&["asleep", "deaf", "flood", "unflushed"]);
    judged.gave("unflushed", "TLE", "a deadlock: each side waits for the other; is a flush");
    judged.gave("deaf", "TLE", "a deadlock: each side waits for the other to read");
    judged.gave("flood", "TLE", "does not read the replies").gave("asleep", "TLE", "waiting");
    for name in ["asleep", "flood"] {
        assert!(!judged.case(name)["message"].to_string().contains("deadlock"), "{judged:#?}");
    }
}
