//! `new`: starts a problem from a starter.

use anyhow::Result;

use super::answer_flags::{self, AnswerFlags};
use super::status::Status;
use super::{choose, editor, started, terminal};
use crate::base::files;
use crate::import::extras::AddedProgram;
use crate::import::new::{NewOptions, NewProblem, ProblemChange};
use crate::import::starter::{Extra, Starter};
use crate::scaffold::tidy;
use crate::workspace::{Problem, Workspace};

/// Start a problem from a starter
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name, which may have folders in it, or the address of the problem's page
    #[arg(value_name = "NAME or URL", required_unless_present_any = ["brute", "generator", "checker", "interactor", "AnswerFlags"])]
    wanted: Option<String>,
    /// What main.rs starts as [default: what suits the site, or else single]
    #[arg(long, short, value_name = "KIND")]
    starter: Option<StarterKind>,
    /// The site, where no address tells
    #[arg(long = "for", visible_alias = "site", value_name = "SITE")]
    site: Option<String>,
    /// The name to use in place of the one that follows from the address
    #[arg(long)]
    name: Option<String>,
    /// Add a brute force for `stress`, also to a problem that exists
    #[arg(long)]
    brute: bool,
    /// Add a generator for `stress`, likewise
    #[arg(long = "gen")]
    generator: bool,
    /// Add a checker, for a problem with several right answers, likewise
    #[arg(long)]
    checker: bool,
    /// Add an interactor, which plays the judge of an interactive problem, likewise
    #[arg(long)]
    interactor: bool,
    #[command(flatten)]
    answers: AnswerFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StarterKind {
    /// One case per input
    Single,
    /// The number of cases, then each case
    Many,
    /// Questions and replies
    Interactive,
    /// A method or a class
    Leetcode,
}

impl From<StarterKind> for Starter {
    fn from(kind: StarterKind) -> Self {
        match kind {
            StarterKind::Single => Starter::Single,
            StarterKind::Many => Starter::Many,
            StarterKind::Interactive => Starter::Interactive,
            StarterKind::Leetcode => Starter::Leetcode,
        }
    }
}

const EXAMPLES: &str = "\
Examples:
  ladle new https://codeforces.com/contest/1543/problem/C --starter many
  ladle new practice/knapsack --for boj
  ladle new 1543c --brute --gen
  ladle new c --tolerance 1e-6
  ladle new c --several-answers
  ladle new two-sum --order any
  ladle new 1543d1 --interactor

The starters are the files in templates/starters, and are yours to edit.";

impl Args {
    fn options(&self) -> NewOptions {
        let extras = [
            self.brute.then_some(Extra::Brute),
            self.generator.then_some(Extra::Generator),
            self.checker.then_some(Extra::Checker),
            self.interactor.then_some(Extra::Interactor),
        ];
        NewOptions {
            starter: self.starter.map(Starter::from),
            site: self.site.clone(),
            name: self.name.clone(),
            extras: extras.into_iter().flatten().collect(),
            answers: self.answers.rules(),
        }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let options = args.options();
    let change = |problem: Problem| {
        options.change(&workspace, &problem, &|change| announce_change(change, &problem))
    };
    let to_edit = match args.wanted.as_deref() {
        Some(wanted) if options.starts(&workspace, wanted) => {
            let new = options.start(&workspace, wanted)?;
            announce_start(&new)?;
            if options.has_changes() {
                change(workspace.problem(&new.started.stored.name)?)?;
            }
            Some(new.started.stored.main)
        }
        wanted => {
            change(choose::problem(&workspace, wanted)?)?;
            None
        }
    };
    if let Some(warning) = tidy::stale_warning(&workspace) {
        terminal::warning(&warning);
    }
    if let Some(main) = to_edit {
        editor::open(&workspace, &main);
    }
    Ok(Status::Success)
}

fn announce_start(new: &NewProblem) -> Result<()> {
    started::announce(&new.started)?;
    if let Some(other) = &new.shadowed {
        let name = &new.started.stored.name;
        terminal::warning(&format!("`{name}` now means this problem, and no longer {other}"));
    }
    if new.can_be_fetched {
        terminal::progress("`import` with the same address adds the signature and the examples.");
    }
    Ok(())
}

fn announce_change(change: ProblemChange, problem: &Problem) -> Result<()> {
    match change {
        ProblemChange::OwnSettings(own) => terminal::result(format_args!(
            "{}, which {} reads in place of problem.toml",
            started::headline(&own, true),
            files::shown(&problem.entry)
        )),
        ProblemChange::Settings(edit) => {
            terminal::result(answer_flags::worded(&edit, &problem.settings_file()))
        }
        ProblemChange::Program(AddedProgram { path, is_new, warning }) => {
            terminal::result(started::headline(&path, is_new))?;
            if let Some(warning) = warning {
                terminal::warning(&warning);
            }
            Ok(())
        }
    }
}
