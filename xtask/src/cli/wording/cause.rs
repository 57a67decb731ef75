//! The words for why a case has its verdict.

use super::difference::difference;
use crate::base::settings::{Size, Time};
use crate::base::text::clipped;
use crate::judge::report::{
    Cause, CheckedPanic, Helper, HelperFailure, LaxChecker, Panic, RunFault, WayToReject,
};
use crate::workspace::cases;

pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Run(fault) => run_fault(fault),
        Cause::PanicsWhenChecked(panic) => checked_panic(panic),
        Cause::NoOutputFile(name) => format!("it did not write {name}"),
        Cause::Differs(found) => difference(found),
        Cause::NoAnswer => "no answer file to compare with".to_owned(),
        Cause::OtherOutputWithCrlf => "it gives another output".to_owned(),
        Cause::OtherAnswerAlone(answer) => format!("alone, it gives {}", clipped(answer, 60)),
        Cause::RejectedBySite { is_reproduced } => {
            let what = match is_reproduced {
                true => "code that gives this output here",
                false => "this very output",
            };
            format!("the site has rejected {what} (see {})", cases::REJECTIONS)
        }
        Cause::CheckerSays { role, words } => format!("{role}: {words}"),
        Cause::RejectedSilently(role) => format!("the {role} rejected it"),
        Cause::CheckerNeedsAnswer => {
            "the checker gives no verdict without an answer file".to_owned()
        }
        Cause::AnswerScoresZero => {
            "the stored answer scores 0 too, so the output may be valid or not".to_owned()
        }
        Cause::InvalidInput { validator, words } => {
            let fact = format!("the input is invalid, says {}", title(validator));
            if words.is_empty() { fact } else { format!("{fact}:\n{words}") }
        }
        Cause::HelperFailed(failure) => {
            let HelperFailure { helper, fault, printed } = &**failure;
            let how = run_fault(fault.as_ref().unwrap_or(&RunFault::ExitStatus(0)));
            format!("{} failed: {how}\n{printed}", title(helper)).trim_end().to_owned()
        }
        Cause::RejectsAnswer(checker) => format!(
            "the collection's checker {} does not accept the answer either, so one of the two is \
             wrong; a `checker` or a `compare` in problem.toml takes its place",
            checker.name
        ),
        Cause::OnlyPrintsUsage(helper) => format!("{} only prints its usage", title(helper)),
        Cause::WantsAnotherPass(helper) => format!(
            "{} wrote nextpass.in to ask for another pass, and ladle runs only one; \
             judge this problem with Kattis's problemtools",
            title(helper)
        ),
        Cause::EndedEarly(helper) => format!("{} ended before its method returned", title(helper)),
        Cause::AcceptsAnything(checker) => accepts_anything(checker),
        Cause::Error(fault) => fault.message.clone(),
    }
}

fn run_fault(fault: &RunFault) -> String {
    match fault {
        RunFault::CpuTime { limit } => format!("used more than {} of CPU time", Time(*limit)),
        RunFault::Waiting { waited } => {
            format!("stopped after {:.1}s, mostly spent waiting", waited.as_secs_f64())
        }
        RunFault::Memory { limit } => format!("needed more than {} of memory", Size(*limit)),
        RunFault::Output { limit } => format!("printed more than {}", Size(*limit)),
        RunFault::StackOverflow { stack } => format!(
            "stack overflow (the stack is {}; `stack_limit` in problem.toml sets it)",
            Size(*stack)
        ),
        RunFault::ThreadStackOverflow => {
            "stack overflow in a thread; `thread::Builder::stack_size` sets its stack, and \
             `stack_limit` only that of `main`"
                .to_owned()
        }
        RunFault::Killed(by) => format!("killed by {by}"),
        RunFault::Panic(panic) => format!("panicked at {}: {}", panic.place, panic.message),
        RunFault::ExitStatus(status) => format!("exit status {status}"),
    }
}

pub fn checked_panic(found: &CheckedPanic) -> String {
    let Panic { place, message } = &found.panic;
    if !found.is_overflow() {
        let switches = [(found.with_prints, "`debug!`"), (found.with_asserts, "`debug_assert!`")];
        let on = Vec::from_iter(switches.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| *name));
        return format!("with {} on, it panics at {place}: {message}", on.join(" and "));
    }
    match &found.caller {
        Some(caller) if place.is_in_std() => format!("overflow at {caller}: {message}"),
        Some(caller) => format!("overflow at {place}: {message}, called from {caller}"),
        None => format!("overflow at {place}: {message}"),
    }
}

pub fn accepts_anything(LaxChecker { helper, way_to_reject: way, words }: &LaxChecker) -> String {
    let fact = format!(
        "{} accepts anything, even made-up outputs; {}",
        title(helper),
        way_to_reject(*way)
    );
    if words.is_empty() {
        return fact;
    }
    format!("{fact}\nof one that it accepted, {}: {words}", helper.role)
}

pub fn way_to_reject(way: WayToReject) -> String {
    match way {
        WayToReject::ReturnErr => "to reject, it must return an `Err`".to_owned(),
        WayToReject::ExitWith(status) => format!("to reject, it must exit with {status}"),
    }
}

/// "the checker solutions/a/check.rs"
pub fn title(Helper { role, name }: &Helper) -> String {
    format!("the {role} {name}")
}
