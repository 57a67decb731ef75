//! Calls a checker as CPH or cargo-compete does, and reads its verdict.

use std::path::Path;

use anyhow::Result;

use super::executable::Executable;
use super::protocol::{CheckerResult, is_rejection};
use super::report::{abridged, preview};
use super::verdict::Verdict;
use crate::run::{Exit, Runner};
use crate::workspace::ForeignChecker;

pub fn check(
    executable: &Executable,
    foreign: &ForeignChecker,
    runner: &mut Runner,
    [input, output]: [&Path; 2],
    answer: Option<&Path>,
) -> Result<CheckerResult> {
    let mut job = executable.job(runner, "checker", Vec::new())?;
    match foreign {
        ForeignChecker::Python(_) => job.arguments.extend([input.into(), output.into()]),
        ForeignChecker::Bash { suite, .. } => {
            job.folder = suite.with_file_name("");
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
    let outcome = runner.run(job.clone())?;
    let said = [abridged(&outcome.stderr), preview(&job.stdout)].join("\n");
    let verdict = match (&outcome.exit, outcome.exceeded) {
        (Exit::Status(0), None) if !is_rejection(&said) => Verdict::Accepted,
        // From 126 on, the shell could not run a command, or that was killed.
        (Exit::Status(1..126), None) if !executable.raised_exception(&outcome) => {
            Verdict::WrongAnswer
        }
        _ => {
            let failure = executable.failure("checker", &outcome) + "\n" + &preview(&job.stdout);
            return Ok(CheckerResult::unscored(Verdict::Failed, failure.trim_end().to_owned()));
        }
    };
    let message = match said.trim() {
        "" if verdict == Verdict::Accepted => String::new(),
        "" => "the checker rejected it".to_owned(),
        said => format!("checker: {said}"),
    };
    Ok(CheckerResult::unscored(verdict, message))
}
