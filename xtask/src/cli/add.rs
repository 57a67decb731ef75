//! `add`: saves one more case.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::status::Status;
use super::terminal::{self, GOOD};
use super::{choose, intake};
use crate::files;
use crate::import::draft::Sample;
use crate::import::leetcode;
use crate::import::samples::{self, Fate};
use crate::text::printable;
use crate::workspace::{Problem, Workspace};

/// Add a case from stdin, files or the clipboard
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    problem: Option<String>,
    /// Read the clipboard. At a terminal, it asks for the input and then for the answer
    #[arg(long, short, visible_alias = "clipboard", conflicts_with = "input")]
    paste: bool,
    /// Read the input from this file [default: stdin]
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Read the answer from this file, or with `-` from stdin
    #[arg(long, short, visible_alias = "output", value_name = "FILE")]
    answer: Option<PathBuf>,
    /// The text holds the input, then this line, then the answer
    #[arg(long, value_name = "LINE", conflicts_with = "answer", allow_hyphen_values = true)]
    split: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  ladle add 1008 --paste
  ladle add 1008 --input big.txt --answer big-answer.txt
  printf '1 2\\n---\\n0.5\\n' | ladle add 1008 --split ---

With no option it reads stdin, and at a terminal asks for the answer too. For LeetCode, one paste of
the result panel's Input, Output and Expected is enough.";

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, args.problem.as_deref())?;
    let sample = sample(&args, &problem)?;
    let fate = samples::add(&problem, &sample)?;
    let folder = files::shown(&problem.cases);
    let (verb, case) = match &fate {
        Fate::Saved(case) => ("Added", case),
        Fate::Answered(case) => ("Added the answer of", case),
        Fate::Present(case) => ("Already there as", case),
        Fate::Differs(case) => {
            bail!("case `{case}` in {folder} has this input with another answer; edit it there")
        }
    };
    terminal::result(format_args!("{GOOD}{verb}{GOOD:#} case {} in {folder}", printable(case)))?;
    let needs_answer = !problem.settings.interactive && problem.settings.interactor.is_none();
    if needs_answer && sample.answer.is_none() && matches!(fate, Fate::Saved(_)) {
        terminal::warning(
            "it has no answer; to give it one, add it again with --answer or --split",
        );
    }
    if let Some(other) = sharer(&workspace, &problem) {
        let own = files::shown(&problem.cases.join(&problem.name));
        terminal::warning(&format!(
            "{other} is judged on {folder} too; to keep them apart, move this file's cases to {own}"
        ));
    }
    Ok(Status::Success)
}

/// Another loose file whose cases are those of this one.
fn sharer(workspace: &Workspace, problem: &Problem) -> Option<String> {
    if problem.entry.ends_with("main.rs") || problem.cases != problem.folder.join("test") {
        return None;
    }
    let shares = |path: &PathBuf| {
        let is_solution =
            |other: Problem| other.cases == problem.cases && other.helper_role().is_none();
        files::is_rust(path)
            && *path != problem.entry
            && workspace.open(path).is_ok_and(is_solution)
    };
    let mut paths = std::fs::read_dir(&problem.folder).ok()?.flatten().map(|entry| entry.path());
    paths.find(shares).map(|path| files::shown(&path))
}

fn sample(args: &Args, problem: &Problem) -> Result<Sample> {
    let source = args.input.as_deref().unwrap_or(Path::new("-"));
    let read = |what| if args.paste { intake::paste(what) } else { intake::read(source, what) };
    let uses_stdin = !args.paste && intake::is_stdin(source);
    let asks = stdin().is_terminal() && intake::is_stdin(source);
    let both_piped = uses_stdin && !asks && args.answer.as_deref().is_some_and(intake::is_stdin);
    ensure!(!both_piped, "to read both the input and the answer from stdin, use --split");
    let text = read("the input")?;
    let has_driver = problem.site.as_ref().is_some_and(|site| site.driver);
    if has_driver
        && args.split.is_none()
        && args.answer.is_none()
        && let Some(sample) = leetcode::pasted_sample(problem, &text)?
    {
        return Ok(sample);
    }
    let (input, answer) = match (&args.split, &args.answer) {
        (Some(mark), _) => split(&text, mark).map(|(input, answer)| (input, Some(answer)))?,
        (None, Some(file)) => (text, Some(intake::read(file, "the answer")?)),
        (None, None) if asks => {
            // A clipboard that was not touched in between still holds the input.
            let is_given = |answer: &String| !(answer.is_empty() || args.paste && *answer == text);
            let answer = Some(read("the answer, if you have one")?).filter(is_given);
            (text, answer)
        }
        (None, None) => (text, None),
    };
    ensure!(!input.trim().is_empty() || answer.is_some(), "the input is empty; nothing was added");
    Ok(Sample { input: ended(input), answer: answer.map(ended) })
}

fn split(text: &str, mark: &str) -> Result<(String, String)> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut marks = (0..lines.len()).filter(|&at| lines[at].trim_end() == mark);
    let at = marks.next().with_context(|| format!("no line is `{mark}`, to split the text at"))?;
    if let Some(second) = marks.next() {
        bail!("lines {} and {} are both `{mark}`; choose another --split", at + 1, second + 1);
    }
    Ok((lines[..at].concat(), lines[at + 1..].concat()))
}

/// Sites end the last line too, but a selection on their pages leaves that out.
fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
