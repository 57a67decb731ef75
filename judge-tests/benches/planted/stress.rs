//! Measures `stress` on each planted bug, and prints the table and the totals.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::check;
use crate::problems::{Problem, Setup};
use crate::workspace::Workspace;

/// Words count first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct InputSize {
    words: usize,
    bytes: usize,
}

impl InputSize {
    fn of(input: &str) -> Self {
        InputSize { words: input.split_whitespace().count(), bytes: input.len() }
    }
}

struct Found {
    /// The run that failed first. With `algo::Random`, a run has two or three inputs.
    runs: u64,
    to_failure: Duration,
    to_saved_case: Duration,
    saved: InputSize,
    smallest: InputSize,
}

pub fn report(problems: &[&Problem], workspaces: &[Workspace], options: &[String]) -> Result<()> {
    problems.iter().try_for_each(|problem| check::claims(problem))?;
    println!("\n| Bug | Binary | Runs | To a failure | To the saved case | Words | Bytes |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut results = Vec::from_iter(workspaces.iter().map(|_| Vec::new()));
    for (index, problem) in problems.iter().enumerate() {
        for (binary, workspace) in workspaces.iter().enumerate() {
            if index == 0 {
                // The first failure also compiles the debug build, after the search has begun.
                measure(problem, workspace, options)?;
            }
            let found = measure(problem, workspace, options)?;
            let cells = found.as_ref().map_or("not found | | | |".to_owned(), cells);
            println!("| {} | {} | {cells} |", problem.name, binary + 1);
            results[binary].push(found);
        }
    }
    print_totals(&results);
    Ok(())
}

fn measure(problem: &Problem, workspace: &Workspace, options: &[String]) -> Result<Option<Found>> {
    let (name, mut options) = (problem.name, options.to_vec());
    if let Setup::Size(size) = problem.setup {
        options.push(format!("--size={size}"));
    }
    let events = workspace.run("stress", name, &options)?;
    let Some(counterexample) = events.last("counterexample") else {
        ensure!(events.last("survived").is_some(), "{name}: `stress` gave no result");
        return Ok(None);
    };
    let path = events.last("case").and_then(|case| case["files"]["input"]["path"].as_str());
    let input = fs::read_to_string(path.context("the case names no input")?)?;
    let (saved, smallest) = (InputSize::of(&input), InputSize::of(&(problem.smallest)()));
    ensure!(check::shows_bug(problem, &input)?, "{name}: the saved case passes:\n{input}");
    ensure!(saved >= smallest, "{name}: this is invalid, or smaller than the smallest:\n{input}");
    Ok(Some(Found {
        runs: counterexample["first_run"].as_u64().context("no `first_run`")?,
        to_failure: events.time_to("failing")?,
        to_saved_case: events.time_to("counterexample")?,
        saved,
        smallest,
    }))
}

fn cells(Found { runs, to_failure, to_saved_case, saved, smallest }: &Found) -> String {
    format!(
        "{runs} | {:.2} s | {:.2} s | {} / {} | {} / {}",
        to_failure.as_secs_f64(),
        to_saved_case.as_secs_f64(),
        saved.words,
        smallest.words,
        saved.bytes,
        smallest.bytes
    )
}

/// `results` has a list for each binary, with an entry for each problem.
fn print_totals(results: &[Vec<Option<Found>>]) {
    println!("\nA size is the saved case's, and then the smallest failing input's.");
    for (binary, own) in results.iter().enumerate() {
        let found = Vec::from_iter(own.iter().flatten());
        println!("\nBinary {} finds {} of {}.", binary + 1, found.len(), own.len());
        print_figures(&found);
        let is_common = |&index: &usize| results.iter().all(|other| other[index].is_some());
        let common = Vec::from_iter((0..own.len()).filter(is_common).flat_map(|index| &own[index]));
        if common.len() < found.len() {
            println!("Of the {} that every binary finds:", common.len());
            print_figures(&common);
        }
    }
}

fn print_figures(found: &[&Found]) {
    if found.is_empty() {
        return;
    }
    let fewest_words = found.iter().filter(|it| it.saved.words == it.smallest.words).count();
    let smallest = found.iter().filter(|it| it.saved == it.smallest).count();
    println!("- {fewest_words} saved cases have the fewest words, {smallest} the fewest bytes too");
    let spread = |label: &str, figure: fn(&Found) -> f64| {
        let mut all = Vec::from_iter(found.iter().map(|it| figure(it)));
        all.sort_by(f64::total_cmp);
        let median = (all[(all.len() - 1) / 2] + all[all.len() / 2]) / 2.0;
        let mean = all.iter().sum::<f64>() / all.len() as f64;
        println!("- {label}: median {median:.2}, mean {mean:.2}, most {:.2}", all[all.len() - 1]);
    };
    spread("Runs to a failure", |it| it.runs as f64);
    spread("Seconds to a failure", |it| it.to_failure.as_secs_f64());
    spread("Seconds to the saved case", |it| it.to_saved_case.as_secs_f64());
    spread("Words over the smallest's", |it| it.saved.words as f64 / it.smallest.words as f64);
    spread("Bytes over the smallest's", |it| it.saved.bytes as f64 / it.smallest.bytes as f64);
}
