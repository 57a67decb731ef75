//! What is shown beside a failure: prints, assertions, and hints.

use judge_tests::Scratch;

use super::{Judged, fill, problem};

#[test]
fn prints_and_assertions_are_shown_and_other_debug_code_stays_off() {
    let main = r#"use algo::prelude::*;
fn main() {
    let mut io = if cfg!(debug_assertions) { Io::from_file("local.txt") } else { Io::stdio() };
    let n: usize = io.read();
    debug!(n, [0; 9][n]);
    debug_assert!(n != 2, "not two");
    while n == 3 { std::hint::black_box(()); }
    io.println(n);
}"#;
    let scratch = Scratch::with_algo();
    let cases =
        [("asserts", "2", "0"), ("far", "9", "9"), ("loops", "3", "3"), ("right", "1", "1")];
    fill(&scratch, main, "time_limit = '200ms'", &cases);
    let judged = Judged::of(&scratch, &[]);
    judged
        .gave("asserts", "WA", "it panics at solutions/p/main.rs:6:5: not two")
        .gave("loops", "TLE", "");
    let prints = |judged: &Judged, case| judged.case(case)["debug"].as_str().map(str::to_owned);
    assert_eq!(prints(&judged, "asserts").unwrap(), "solutions/p/main.rs:5: n = 2, [0; 9][n] = 0");
    assert!(prints(&judged, "loops").unwrap().contains("n = 3"));
    assert_eq!(prints(&judged, "right"), None);

    // On `far`, only the print is out of bounds, and the site never evaluates it.
    let judged = Judged::of(&scratch, &["--debug", "--case", "far", "--case", "right"]);
    assert_eq!(judged.0["verdict"], "AC");
    assert!(prints(&judged, "right").unwrap().contains("n = 1"));
}

#[test]
fn a_print_that_needs_debug_only_code_does_not_hide_an_overflow() {
    let main = "fn main() {
    #[cfg(debug_assertions)] let start = 1;
    #[cfg(debug_assertions)] eprintln!(\"{start}\");
    println!(\"{}\", std::hint::black_box(255u8) + 1);
}";
    Judged::of(&problem(main, "", &[("1", "", "256")]), &[]).gave(
        "1",
        "WA",
        "overflow at solutions/p/main.rs:4",
    );
}

#[test]
fn an_overflow_inside_a_print_is_not_taken_for_the_solutions() {
    let main = "fn main() {
    let n = std::hint::black_box(255u8);
    #[cfg(debug_assertions)] eprintln!(\"{}\", n + 1);
    println!(\"{n}\");
}";
    let judged = Judged::of(&problem(main, "", &[("1", "", "7")]), &[]);
    judged.gave("1", "WA", "\nwith `debug!` on, it panics at solutions/p/main.rs:3");
}

#[test]
fn println_draws_a_hint_only_where_it_has_overtaken_the_buffer() {
    let main = r#"fn main() {
    let mut io = algo::io::Io::stdio();
    let (a, b): (i32, i32) = io.read();
    io.println(a);
    if b < 0 { println!("negative") } else { io.println(b) }
}"#;
    let scratch = Scratch::with_algo();
    fill(&scratch, main, "", &[("mixed", "1 -2", "1\nnegative"), ("swapped", "1 2", "2\n1")]);
    let judged = Judged::of(&scratch, &[]);
    judged.gave(
        "mixed",
        "WA",
        "`println!`, as at solutions/p/main.rs:5, overtakes what waits in `Io`'s buffer",
    );
    let says = |case, words| judged.case(case)["message"].as_str().unwrap().contains(words);
    assert!(
        !says("mixed", "unordered") && says("swapped", "unordered") && !says("swapped", "println")
    );
}

#[test]
fn output_that_stays_in_a_buffer_is_put_down_to_the_exit_that_was_taken() {
    let main = r#"fn main() {
    let mut io = algo::io::Io::stdio();
    let way: i32 = io.read();
    if way == 0 { std::process::exit(0) }
    io.println(way);
    match way {
        1 => std::process::exit(0),
        _ => std::mem::forget(io),
    }
}"#;
    let scratch = Scratch::with_algo();
    fill(&scratch, main, "", &[("early", "0", "0"), ("exits", "1", "1"), ("leaks", "2", "3")]);
    let judged = Judged::of(&scratch, &[]);
    let cause = |case| judged.case(case)["message"].as_str().unwrap().split_once('\n');
    assert_eq!(cause("early"), None);
    assert_eq!(
        cause("exits").unwrap().1,
        "it loses 2 bytes of output: `process::exit` at solutions/p/main.rs:7 does not flush \
         `Io`'s buffer; call `io.flush()` before it ends"
    );
    assert_eq!(
        cause("leaks").unwrap().1,
        "it loses 2 bytes of output: `Io`'s buffer is never flushed; call `io.flush()` before it \
         ends\nthat is not all: with no buffer, the output is wrong too"
    );
}

#[test]
#[cfg_attr(has = "LADLE_WINE", ignore = "Wine counts no CPU time")]
fn a_timeout_says_how_far_the_input_was_read() {
    let main = "fn main() { std::io::stdin().lines().next(); loop { std::hint::black_box(()); } }";
    let input = "1\n".repeat(500_000);
    let scratch =
        problem(main, "time_limit = '200ms'", &[("big", &input, ""), ("small", "1\n", "")]);
    let judged = Judged::of(&scratch, &[]);
    judged.gave("big", "TLE", "\nit had read 1% of the input");
    assert_eq!(judged.case("small")["message"], "used more than 200ms of CPU time");
}

#[test]
fn an_interactor_on_algo_rejects_a_bad_token_and_lets_the_solution_read_to_the_end() {
    let main =
        "fn main() { for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap()); } }";
    let interactor = "fn main() {
        algo::checker::interact(|input, solution| {
            solution.println(input.line());
            solution.permutation(2);
        });
    }";
    let scratch = Scratch::with_algo();
    let cases =
        [("extra", "2 1 0", ""), ("far", "1 3", ""), ("right", "2 1", ""), ("twice", "1 1", "")];
    fill(&scratch, main, "interactor = 'talk.rs'", &cases);
    Judged::of(scratch.write("solutions/p/talk.rs", interactor), &[])
        .gave("extra", "WA", "token 3: expected nothing more, found \"0\"")
        .gave("far", "WA", "token 2: expected an integer in 1..=2, found \"3\"")
        .gave("twice", "WA", "token 2: 1 comes twice")
        .gave("right", "AC", "");
}
