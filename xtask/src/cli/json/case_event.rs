//! The `case` event: a case as `judge --json` has it, and its cause, hints and files as data.

use serde::Serialize;

use super::difference::{self, DifferenceJson};
use super::judge::Case;
use super::paths::CaseFiles;
use crate::cli::wording;
use crate::judge::CaseReport;
use crate::judge::report::{Cause, CheckedPanic, CodePlace, Evidence, Hint, RunFault};
use crate::workspace::Problem;

#[derive(Serialize)]
pub struct CaseEvent<'e> {
    problem: &'e str,
    #[serde(flatten)]
    case: Case<'e>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    provisional: bool,
    files: CaseFiles,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Note<'e>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hints: Vec<Note<'e>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<DifferenceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test_difference: Option<DifferenceJson>,
}

/// A cause or a hint.
#[derive(Default, Serialize)]
struct Note<'e> {
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<SourcePlace<'e>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caller: Option<SourcePlace<'e>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    settings: Vec<Setting>,
}

#[derive(Serialize)]
struct SourcePlace<'e> {
    file: &'e str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

#[derive(Serialize)]
struct Setting {
    key: &'static str,
    value: String,
}

impl<'e> CaseEvent<'e> {
    pub fn of(
        name: &'e str,
        report: &'e CaseReport,
        problem: &'e Problem,
        provisional: bool,
    ) -> Self {
        let difference_in =
            |evidence: &Evidence| evidence.difference.as_deref().map(difference::difference);
        CaseEvent {
            problem: name,
            case: Case::of(report, problem),
            provisional,
            files: CaseFiles::of(&report.case, report.output_file.as_deref()),
            cause: report.cause.as_ref().map(Note::of_cause),
            hints: report.hints.iter().map(|hint| Note::of_hint(hint, problem)).collect(),
            difference: difference_in(&report.evidence),
            test_difference: report.test.as_ref().and_then(|test| difference_in(&test.evidence)),
        }
    }
}

impl<'e> Note<'e> {
    fn of_cause(cause: &'e Cause) -> Self {
        let note =
            Note { kind: cause_kind(cause), message: wording::cause(cause), ..Note::default() };
        let fault = match cause {
            Cause::PanicsWhenChecked(found) => return note.at_panic(found),
            Cause::Run(fault) => Some(fault),
            Cause::HelperFailed(failure) => failure.fault.as_ref(),
            _ => None,
        };
        match fault {
            Some(RunFault::Panic(panic)) => note.at(Some(&panic.place)),
            _ => note,
        }
    }

    fn of_hint(hint: &'e Hint, problem: &Problem) -> Self {
        let arguments = |flags: Vec<&str>| {
            let command = ["new".to_owned(), problem.word()];
            command.into_iter().chain(flags.into_iter().map(str::to_owned)).collect()
        };
        let note = Note {
            kind: hint_kind(hint),
            message: wording::hint(hint, problem),
            fixes: wording::fixes(hint).into_iter().map(arguments).collect(),
            ..Note::default()
        };
        match hint {
            Hint::Advice(advice) => {
                let settings = difference::settings(advice).into_iter();
                Note {
                    settings: settings.map(|(key, value)| Setting { key, value }).collect(),
                    ..note
                }
            }
            Hint::PanicsWhenChecked(found) => note.at_panic(found),
            Hint::CalledFrom(place) | Hint::MayExitEarly(place) => note.at(Some(place)),
            Hint::LosesOutput { exit: place, .. } | Hint::ReordersOutput { print: place, .. } => {
                note.at(place.as_ref())
            }
            _ => note,
        }
    }

    fn at(self, place: Option<&'e CodePlace>) -> Self {
        Note { place: place.map(SourcePlace::of), ..self }
    }

    fn at_panic(self, found: &'e CheckedPanic) -> Self {
        Note {
            caller: found.caller.as_ref().map(SourcePlace::of),
            ..self.at(Some(&found.panic.place))
        }
    }
}

impl<'e> SourcePlace<'e> {
    fn of(place: &'e CodePlace) -> Self {
        SourcePlace { file: &place.file, line: place.line, column: place.column }
    }
}

fn checked_panic_kind(found: &CheckedPanic) -> &'static str {
    if found.is_overflow() { "overflow" } else { "debug_panic" }
}

fn cause_kind(cause: &Cause) -> &'static str {
    match cause {
        Cause::Run(RunFault::CpuTime { .. }) => "cpu_time",
        Cause::Run(RunFault::Waiting { .. }) => "waiting",
        Cause::Run(RunFault::Memory { .. }) => "memory",
        Cause::Run(RunFault::Output { .. }) => "output_size",
        Cause::Run(RunFault::StackOverflow { .. } | RunFault::ThreadStackOverflow) => {
            "stack_overflow"
        }
        Cause::Run(RunFault::Killed(_)) => "killed",
        Cause::Run(RunFault::Panic(_)) => "panic",
        Cause::Run(RunFault::ExitStatus(_)) => "exit_status",
        Cause::PanicsWhenChecked(found) => checked_panic_kind(found),
        Cause::NoOutputFile(_) => "no_output_file",
        Cause::Differs(_) => "difference",
        Cause::NoAnswer | Cause::CheckerNeedsAnswer => "no_answer",
        Cause::OtherOutputWithCrlf | Cause::OtherAnswerAlone(_) => "unsteady_output",
        Cause::RejectedBySite { .. } => "rejected_by_site",
        Cause::CheckerSays { .. } | Cause::RejectedSilently(_) => "checker",
        Cause::AnswerScoresZero => "scores_zero",
        Cause::HelperFailed(_)
        | Cause::RejectsAnswer(_)
        | Cause::OnlyPrintsUsage(_)
        | Cause::WantsAnotherPass(_)
        | Cause::EndedEarly(_) => "checker_failed",
        Cause::AcceptsAnything(_) => "checker_accepts_anything",
        Cause::InvalidInput { .. } | Cause::Error(_) => "error",
    }
}

fn hint_kind(hint: &Hint) -> &'static str {
    match hint {
        Hint::Advice(_) => "near_miss",
        Hint::MayIgnoreCase => "letter_case",
        Hint::MayAllowAnyOrder(_) | Hint::OrderUndecided(_) => "order",
        Hint::MayBeAnotherAnswer | Hint::NeedsChecker | Hint::MayHaveOneAnswer => "several_answers",
        Hint::MayBeTooLax { .. } | Hint::Overruled(_) | Hint::CheckerResult(_) => "overruled",
        Hint::Late { .. } => "late",
        Hint::PartlyRead { .. } | Hint::SystemTime { .. } | Hint::BruteForceMayBeSlow => "time_use",
        Hint::Stalled(_) => "stall",
        Hint::StatusAccepts(_)
        | Hint::StatusIsKattis
        | Hint::StatusIsNotKattis
        | Hint::StatusNeedsPoints => "checker_status",
        Hint::MayBeDialogue => "sample_dialogue",
        Hint::MayBeInvalidInput | Hint::MendGenerator(_) | Hint::ValidatorRejectsCase(_) => {
            "may_be_invalid"
        }
        Hint::OnlyWithCrlf => "crlf",
        Hint::OnlyAfterAnotherCase => "shared_state",
        Hint::OnlyInSomeRuns => "chance",
        Hint::PanicsWhenChecked(found) => checked_panic_kind(found),
        Hint::CalledFrom(_) => "caller",
        Hint::MayMeanToWrap => "wrapping",
        Hint::MayExitEarly(_)
        | Hint::LosesOutput { .. }
        | Hint::ReordersOutput { .. }
        | Hint::WrongWithoutBuffersToo => "buffer",
        Hint::FailingTest { .. } => "failing_test",
        Hint::SearchTimedOut { .. } => "search_timed_out",
        Hint::InputLine { .. } => "input_line",
    }
}
