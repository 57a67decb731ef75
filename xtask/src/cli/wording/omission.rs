//! The words for what a search with a collection has left out.

use super::cause::{cause, title};
use crate::base::text::counted;
use crate::judge::report::Cause;
use crate::stress::{Omission, Reason, Shortfall};
use crate::workspace::Problem;

pub fn omission(Omission { recipe, reason, count }: &Omission, problem: &Problem) -> String {
    const NO_CLAIM: &str = "so nothing is claimed of it";
    let why = match reason {
        Reason::LacksProgram => "a program that it takes cannot be run".to_owned(),
        Reason::Fault(invalid @ Cause::InvalidInput { .. }) => {
            format!("left out, since {}", cause(invalid))
        }
        Reason::Fault(fault) => cause(fault),
        Reason::Disagreement(one, other) if one == other => {
            format!("the answer of {one} is not accepted by its own second run, {NO_CLAIM}")
        }
        Reason::Disagreement(one, other) => format!("{one} and {other} disagree, {NO_CLAIM}"),
        Reason::OverLimitsToo(reference) => format!(
            "the solution is over the limit, but so is {} here, {NO_CLAIM}",
            title(reference)
        ),
        Reason::NeedsChecker => format!(
            "the output is not the answer, and only a checker can tell if it is right; \
             `{} --checker` starts one",
            problem.command_to_change()
        ),
        Reason::NoVerdict(why @ (Cause::RejectsAnswer(_) | Cause::HelperFailed(_))) => cause(why),
        Reason::NoVerdict(why) => format!("the checker gives no verdict: {}", cause(why)),
    };
    match count - 1 {
        0 => format!("{recipe}: {why}"),
        more => format!("{recipe}, and {} like it: {why}", counted(more, "run")),
    }
}

pub fn shortfall(why: Shortfall, passed: usize, unused: &[String], problem: &Problem) -> String {
    let why = match why {
        Shortfall::NoInputs => {
            "the collection gave no generated input that could be judged".to_owned()
        }
        Shortfall::NoAnswers => format!(
            "no reference solution can be built and trusted, so answers were not checked; \
             `{} --brute` starts your own",
            problem.command_to_change()
        ),
        Shortfall::MostLeftOut => "most inputs got no answer that can be trusted".to_owned(),
        Shortfall::Undecided(count) => {
            format!("nothing can tell whether the solution is right on {}", counted(count, "input"))
        }
    };
    let mut text = format!("{} is undecided: {why}", problem.name);
    if passed > 0 {
        text += &format!("\nno failure was seen on {}", counted(passed, "input"));
    }
    if !unused.is_empty() {
        text += &format!("\nnot used: {}", unused.join(", "));
    }
    text
}
