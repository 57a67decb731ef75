//! The words for what may help with a case.

use super::cause::{cause, checked_panic, way_to_reject};
use super::difference::advice;
use crate::base::settings::Time;
use crate::base::text::{counted, grouped};
use crate::compare::Aspects;
use crate::judge::report::{CodePlace, Hint, OutputBuffer, SystemTimeSuspect, TestFailure};
use crate::run::Stall;
use crate::workspace::Problem;

/// The flags of `new` for each change to the settings that the hint offers.
pub fn fixes(hint: &Hint) -> Vec<Vec<&'static str>> {
    let order_flags = |orders: &Aspects, value| {
        let flags = [(orders.order, "--order"), (orders.inner_order, "--inner-order")];
        let meant = flags.into_iter().filter(|(is_meant, _)| *is_meant);
        Vec::from_iter(meant.flat_map(|(_, flag)| [flag, value]))
    };
    match hint {
        Hint::MayIgnoreCase => vec![vec!["--ignore-case"]],
        Hint::MayAllowAnyOrder(orders) => vec![order_flags(orders, "any")],
        Hint::MayBeAnotherAnswer => vec![vec!["--several-answers"]],
        Hint::OrderUndecided(orders) => {
            vec![order_flags(orders, "any"), order_flags(orders, "fixed")]
        }
        Hint::NeedsChecker => vec![vec!["--checker"]],
        Hint::MayHaveOneAnswer => vec![vec!["--one-answer"]],
        _ => Vec::new(),
    }
}

pub fn hint(hint: &Hint, problem: &Problem) -> String {
    let fix =
        |nth: usize| format!("`{} {}`", problem.command_to_change(), fixes(hint)[nth].join(" "));
    match hint {
        Hint::Advice(found) => {
            let file = problem.settings_file();
            advice(found, &file.file_name().unwrap_or_default().to_string_lossy())
        }
        Hint::MayIgnoreCase => format!("if the site takes either case, run {}", fix(0)),
        Hint::MayAllowAnyOrder(_) => format!("if the statement allows any order, run {}", fix(0)),
        Hint::MayBeAnotherAnswer => format!(
            "this may be another valid answer; if the statement allows several, run {}",
            fix(0)
        ),
        Hint::OrderUndecided(orders) => {
            let what = match (orders.order, orders.inner_order) {
                (true, true) => "the order of the list and within its lists",
                (true, false) => "the order of the list",
                (false, _) => "the order within the inner lists",
            };
            format!(
                "it differs only in {what}; see whether the statement allows that\n\
                 {} accepts it, and {} rejects it",
                fix(0),
                fix(1)
            )
        }
        Hint::NeedsChecker => format!("answers may differ, so a checker is needed; {} starts one", fix(0)),
        Hint::MayHaveOneAnswer => format!("if there is only one right answer, run {}", fix(0)),
        Hint::MayBeTooLax { has_checker } => {
            let judge = if *has_checker { "checker" } else { "comparison" };
            format!("the {judge} accepts it, and may be too lax")
        }
        Hint::Overruled(own) => cause(own).lines().next().unwrap_or_default().to_owned(),

        Hint::Late { wall, limit, is_interactive } => {
            let why = match is_interactive {
                true => "that includes the interactor's time, which a site may not count",
                false => "if it sleeps or watches the clock, the site may give TLE; or the machine is busy",
            };
            let (seconds, limit) = (wall.as_secs_f64(), Time(*limit));
            format!(
                "it took {seconds:.2}s by the clock, over the limit of {limit}, but not in CPU time\n{why}"
            )
        }
        Hint::PartlyRead { percent } => format!("it had read {percent}% of the input by then"),
        Hint::SystemTime { percent, suspect } => {
            format!("{percent}% of the time was spent in the system: {}", system_time(*suspect))
        }
        Hint::Stalled(how) => stall(*how).to_owned(),

        Hint::CheckerResult(own) => cause(own),
        Hint::StatusAccepts(way) => format!("yet its exit status accepts; {}", way_to_reject(*way)),
        Hint::StatusIsKattis => "set `checker_protocol = \"kattis\"` for it".to_owned(),
        Hint::StatusIsNotKattis => "by Kattis's convention it must exit with 42 or 43".to_owned(),
        Hint::StatusNeedsPoints => "with this status it must print `points` and a number".to_owned(),
        Hint::MayBeDialogue => "it has an answer file, so it may be a sample's dialogue; if so, \
                                write in its input what the judge knows"
            .to_owned(),
        Hint::BruteForceMayBeSlow => {
            "if it is only slow, give a smaller --size; `scale` times large inputs without it".to_owned()
        }

        Hint::MayBeInvalidInput => {
            "this input may be invalid: you have not edited its generator, and no validator has \
             passed it\ncheck it against the statement; if it breaks a rule, delete any case of it, \
             and mend the generator or add a validator"
                .to_owned()
        }
        Hint::MendGenerator(name) => format!(
            "the generator {name} is at fault; mend it, or give a smaller --size if that is too large"
        ),
        Hint::ValidatorRejectsCase(name) => {
            format!("but the validator rejects case `{name}` too, so it may be wrong itself")
        }

        Hint::OnlyWithCrlf => {
            "this happens only with CRLF at the ends of the input's lines, which Codeforces may give\n\
             `read_line` keeps the `\\r`: use `trim_end()`; `judge --crlf` tries again"
                .to_owned()
        }
        Hint::OnlyAfterAnotherCase => {
            "it passes alone, and not after another case: LeetCode runs all cases in one process\n\
             a `static` or `thread_local!` keeps its value from case to case; reset it at the start \
             of each"
                .to_owned()
        }
        Hint::OnlyInSomeRuns => {
            "it passes in some runs and not in others, as with the order of a `HashMap`".to_owned()
        }
        Hint::PanicsWhenChecked(panic) => checked_panic(panic),
        Hint::CalledFrom(caller) => format!("called from {caller}"),
        Hint::MayMeanToWrap => {
            "the site lets it wrap; if that is meant, use the `wrapping_` methods".to_owned()
        }
        Hint::MayExitEarly(place) => format!(
            "it printed nothing; does `process::exit`, as at {place}, end it before its output is \
             written?"
        ),
        Hint::LosesOutput { bytes, buffer, exit } => lost_output(*bytes, *buffer, exit.as_ref()),
        Hint::ReordersOutput { buffer, print } => reordered_output(*buffer, print.as_ref()),
        Hint::WrongWithoutBuffersToo => {
            "that is not all: with no buffer, the output is wrong too".to_owned()
        }

        Hint::FailingTest { index, count, kind } => failing_test(*index, *count, *kind),
        Hint::SearchTimedOut { time, can_be_longer } => format!(
            "if it holds several tests, {} was too short to find the one that fails{}",
            Time(*time),
            if *can_be_longer { "; `--isolate` looks for longer" } else { "" }
        ),
        Hint::InputLine { count, nth, number, text } => {
            let [count, nth, number] = [count, nth, number].map(|it| grouped(*it as u64));
            format!("of the input's last {count} lines, number {nth} is `{text}`, on line {number}")
        }
    }
}

fn system_time(suspect: SystemTimeSuspect) -> String {
    match suspect {
        SystemTimeSuspect::StderrBytes(bytes) => format!(
            "{} bytes went to stderr, which has no buffer; `debug!` prints nothing on the site",
            grouped(bytes)
        ),
        SystemTimeSuspect::PrintedLines(lines) => format!(
            "it printed {} lines, perhaps each by itself, as `println!` does; `Io` or a \
             `BufWriter` does not",
            grouped(lines)
        ),
        SystemTimeSuspect::Unknown => "that may be reading, writing, or fresh memory".to_owned(),
    }
}

fn stall(stall: Stall) -> &'static str {
    match stall {
        Stall::BothReading => {
            "a deadlock: each side waits for the other; is a flush or a line feed missing?"
        }
        Stall::BothWriting => {
            "a deadlock: each side waits for the other to read; read the replies as they come"
        }
        Stall::NotListening => {
            "it keeps printing faster than the interactor reads, and does not read the replies"
        }
        Stall::BothIdle => "neither side was working; is a flush or a line feed missing?",
    }
}

/// What the buffer is called, and the usual name of its writer.
fn names_of(buffer: OutputBuffer) -> (&'static str, &'static str) {
    match buffer {
        OutputBuffer::Io => ("`Io`'s buffer", "io"),
        OutputBuffer::BufWriter => ("the `BufWriter`", "out"),
        OutputBuffer::OneOfSeveral => ("a buffer", "out"),
    }
}

fn lost_output(bytes: usize, buffer: OutputBuffer, exit: Option<&CodePlace>) -> String {
    let (buffer, writer) = names_of(buffer);
    let why = match exit {
        Some(place) => format!("`process::exit` at {place} does not flush {buffer}"),
        None => format!("{buffer} is never flushed"),
    };
    let lost = counted(bytes, "byte");
    format!("it loses {lost} of output: {why}; call `{writer}.flush()` before it ends")
}

fn reordered_output(buffer: OutputBuffer, print: Option<&CodePlace>) -> String {
    let (buffer, writer) = names_of(buffer);
    match print {
        Some(place) => format!(
            "the output is out of order: `println!`, as at {place}, overtakes what waits in \
             {buffer}; use `writeln!({writer}, …)`"
        ),
        None => format!("the output is out of order: a part of it waits in {buffer}"),
    }
}

fn failing_test(index: usize, count: usize, kind: TestFailure) -> String {
    let number = |index: usize| grouped(index as u64);
    let test = format!("test {} of {}", number(index), number(count));
    match kind {
        TestFailure::Alone => format!("{test} fails, even when run alone"),
        TestFailure::AfterEarlier { example } => {
            let example = example.map_or(String::new(), |it| format!(", such as {}", number(it)));
            format!(
                "{test} fails, but passes when run alone:\n\
                 perhaps state is carried over from an earlier test{example}, or part of one was \
                 left unread"
            )
        }
        TestFailure::LinesMissing => {
            format!("{test} leaves out its last lines, or the next one its first")
        }
        TestFailure::UnlessEarlier => {
            format!("{test} is wrong, unless an earlier one prints too few or too many lines")
        }
    }
}
