//! Calls a checker as CPH or cargo-compete does, and reads its verdict.

use std::path::Path;

use anyhow::Result;

use super::Question;
use super::protocol::CheckerResult;
use crate::base::text::abridged;
use crate::judge::program::Executable;
use crate::judge::report::{Cause, HelperRole, Verdict, preview};
use crate::run::{Exit, Outcome, Runner};
use crate::workspace::ForeignChecker;

/// Both tools take any status but 0 for a wrong answer, so their checkers may reject with an
/// exception. One that dies in the same way on the stored answer, and not of an `assert`, is
/// broken.
pub fn check(
    executable: &Executable,
    foreign: &ForeignChecker,
    runner: &mut Runner,
    question: Question,
) -> Result<CheckerResult> {
    let (outcome, stdout) = run(executable, foreign, runner, question)?;
    let mut is_broken = || match question.answer {
        _ if outcome.stderr.is_empty() || outcome.stderr.contains("AssertionError") => Ok(false),
        Some(answer) => {
            let on_answer = Question { output: answer, ..question };
            let (again, _) = run(executable, foreign, runner, on_answer)?;
            anyhow::Ok(again.exit == outcome.exit && again.stderr == outcome.stderr)
        }
        None => Ok(executable.raised_exception(&outcome)),
    };
    let verdict = match (&outcome.exit, outcome.exceeded) {
        (Exit::Status(0), None) => Verdict::Accepted,
        // With these, the shell could not run a command.
        (Exit::Status(126 | 127), _) if matches!(foreign, ForeignChecker::Bash { .. }) => {
            Verdict::Failed
        }
        (Exit::Status(_), None) if !is_broken()? => Verdict::WrongAnswer,
        _ => Verdict::Failed,
    };
    if verdict == Verdict::Failed {
        let mut failure = executable.failure(HelperRole::Checker, &outcome);
        let parts = [failure.printed.trim_end(), &stdout];
        failure.printed = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("\n");
        return Ok(CheckerResult::new(verdict, Cause::HelperFailed(failure)));
    }
    let words = [abridged(&outcome.stderr), stdout].join("\n");
    Ok(CheckerResult::with_words(verdict, HelperRole::Checker, &words))
}

/// Also gives the start of its stdout.
fn run(
    executable: &Executable,
    foreign: &ForeignChecker,
    runner: &mut Runner,
    question: Question,
) -> Result<(Outcome, String)> {
    let Question { input, output, answer, .. } = question;
    let mut job = executable.job(runner, "checker", Vec::new())?;
    match foreign {
        ForeignChecker::Python(_) => job.arguments.extend([input.into(), output.into()]),
        ForeignChecker::Bash { folder, .. } => {
            job.folder.clone_from(folder);
            let files = [
                ("INPUT", Some(input)),
                ("ACTUAL_OUTPUT", Some(output)),
                ("EXPECTED_OUTPUT", answer),
            ];
            let variable = |(name, path): (&str, Option<&Path>)| {
                Some((name.to_owned(), path?.to_string_lossy().into_owned()))
            };
            job.environment.extend(files.into_iter().filter_map(variable));
        }
    }
    question.limit(&mut job);
    let stdout = job.stdout.clone();
    Ok((runner.run(job)?, preview(&stdout)))
}
