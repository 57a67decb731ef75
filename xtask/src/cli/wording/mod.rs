//! The words for what the judge finds. The terminal, `--json` and `--events` all use these.

mod cause;
mod difference;
mod hint;
mod omission;
pub mod submit;

use crate::base::fault::Fault;
use crate::base::files;
use crate::base::text::{counted, shell_word};
use crate::judge::report::{Cause, Hint, ProblemCause, Undecided, Warning};
use crate::judge::{Activity, CaseReport, ProblemReport, Progress};
use crate::stress::{Obstacle, Unjudged};
use crate::workspace::Problem;

pub use cause::cause;
pub use hint::{fixes, hint};
pub use omission::omission;

/// What went wrong, and on further lines what may help.
pub fn message(report: &CaseReport, problem: &Problem) -> String {
    cause_and_hints(report.cause.as_ref(), &report.hints, problem)
}

/// As [`message`], with no cause.
pub fn hints(report: &CaseReport, problem: &Problem) -> String {
    cause_and_hints(None, &report.hints, problem)
}

fn cause_and_hints(why: Option<&Cause>, hints: &[Hint], problem: &Problem) -> String {
    let parts = why.map(cause).into_iter().chain(hints.iter().map(|it| hint(it, problem)));
    Vec::from_iter(parts).join("\n")
}

/// Why no case was judged, or why none decides. `problem` is `None` if it could not be loaded.
pub fn problem_message(report: &ProblemReport, problem: Option<&Problem>) -> Option<String> {
    Some(match report.cause.as_ref()? {
        ProblemCause::Error(fault) => fault.message.clone(),
        ProblemCause::NeedsInteractor => needs_interactor(problem?),
        ProblemCause::NoCases { folder, has_interactor } => {
            let files = match has_interactor {
                true => "a 1.in with what the judge knows",
                false => "1.in and 1.out",
            };
            let stress = problem.filter(|it| it.has_collected_inputs).map(|it| {
                format!(
                    "\n`ladle stress {}` tries it on the collection's inputs",
                    shell_word(&it.word())
                )
            });
            let (folder, stress) = (files::shown(folder), stress.unwrap_or_default());
            format!("it compiles, but has no cases; put {files} in {folder}{stress}")
        }
        ProblemCause::Undecided { why, count } => {
            let share = format!("{count} of {}", counted(report.cases.len(), "case"));
            match why {
                Undecided::NeedsChecker => format!(
                    "not the stored answer in {share}; only a checker can tell if it is right"
                ),
                Undecided::ScoresZero => {
                    format!("a score of 0 in {share}, which may be valid or not")
                }
                Undecided::Order(_) => format!(
                    "in another order in {share}; only the statement can tell if that is right"
                ),
            }
        }
    })
}

fn needs_interactor(problem: &Problem) -> String {
    format!(
        "it compiles, but cannot be judged without an interactor; `{} --interactor` starts one",
        problem.command_to_change()
    )
}

pub fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Text(text) => text.clone(),
        Warning::LaxInteractor(interactor) => cause::accepts_anything(interactor),
        Warning::BestsLapsed(count) => format!(
            "the best outputs of {} are no longer accepted, so their scores start anew",
            counted(*count, "case")
        ),
        Warning::NothingScored => {
            "`better` is set, but no case has a score; a checker gives one as `Score = N`"
                .to_owned()
        }
    }
}

pub fn obstacle(obstacle: &Obstacle, problem: &Problem) -> Fault {
    Fault::in_setup(match obstacle {
        Obstacle::Error(error) => return Fault::of(error),
        Obstacle::NeedsInteractor => format!("{}: {}", problem.name, needs_interactor(problem)),
        Obstacle::LaxChecker(checker) => cause::accepts_anything(checker),
        Obstacle::LeftOut(left_out) => omission(left_out, problem),
        Obstacle::TooLittleChecked { why, passed, unused } => {
            omission::shortfall(*why, *passed, unused, problem)
        }
        Obstacle::OnInput(unjudged) => {
            let Unjudged { recipe, cause, hints, input } = &**unjudged;
            let why = cause_and_hints(cause.as_deref(), hints, problem);
            let input = input.as_ref().map(|input| format!("\nthe input was:\n{input}"));
            format!("{recipe}: {why}{}", input.unwrap_or_default()).trim_end().to_owned()
        }
    })
}

/// The warning for a step of `stress` that has ended early.
pub fn interruption(activity: Activity, why: &Obstacle, problem: &Problem) -> String {
    let why = obstacle(why, problem);
    match activity {
        Activity::Shrinking => format!("the search for a smaller input stopped at {why}"),
        Activity::Answering => format!("inputs are saved with no answer from this one on: {why}"),
        _ => format!("the search for one failing test stopped: {why}"),
    }
}

pub fn progress(Progress { activity, done, total }: Progress) -> String {
    let words = match activity {
        Activity::Compiling => "compiling",
        Activity::Judging => "judging",
        Activity::CheckingForOverflow => "checking for overflow",
        Activity::LookingForCause => "looking for the cause",
        Activity::LookingForTest => "looking for the failing test",
        Activity::RunningDebugBuild => "running a debug build",
        Activity::Searching => "running",
        Activity::Shrinking => "looking for a smaller input",
        Activity::Timing => "timing",
        Activity::Generating => "generating",
        Activity::Answering => "answering",
        Activity::Comparing => "comparing bundles",
    };
    if total == 0 { words.to_owned() } else { format!("{words} {done}/{total}") }
}

/// What `debug!` prints on a case. It is empty where that adds nothing to stderr.
pub fn prints(report: &CaseReport) -> String {
    match &report.prints {
        Some(prints) if prints.was_stopped => {
            format!("{}\n… and there it was stopped", prints.text)
        }
        Some(prints) => prints.text.clone(),
        None => String::new(),
    }
}
