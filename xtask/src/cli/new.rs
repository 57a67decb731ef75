//! `new`: starts a problem from a starter.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::answer_flags::{self, AnswerFlags};
use super::status::Status;
use super::terminal::{self, CAUTION, FAINT, GOOD};
use super::{choose, editor, started};
use crate::base::files;
use crate::import::extras::AddedProgram;
use crate::import::new::{NewOptions, NewProblem, ProblemChange};
use crate::import::restart::{self, StarterChange};
use crate::import::starter::{Extra, Starter};
use crate::import::store::Stored;
use crate::import::target;
use crate::scaffold::tidy;
use crate::workspace::short_names::{Match, Selection};
use crate::workspace::{Problem, Workspace};

/// Start a problem from a starter
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new name, which may have folders in it, the address of a problem's page, or a problem that
    /// exists [default: the problem whose folder you are in, or else the one edited last]
    #[arg(value_name = "NAME or URL", required_unless_present_any = ["name", "starter", "brute", "generator", "checker", "interactor", "AnswerFlags"])]
    wanted: Option<String>,
    /// What main.rs starts as, also in place of a starter that is untouched [default: what suits the site, or else single]
    #[arg(long, short, value_name = "KIND")]
    starter: Option<StarterKind>,
    /// The site, where no address tells
    #[arg(long = "for", visible_alias = "site", value_name = "SITE")]
    site: Option<String>,
    /// The name to use just as it is: alone, or in place of the one that follows from the address
    #[arg(long)]
    name: Option<String>,
    /// Add a brute force for `stress`, also to a problem that exists
    #[arg(long)]
    brute: bool,
    /// Add a generator for `stress`, written to fit the samples or the signature, likewise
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
  ladle new c --starter many
  ladle new --name a
  ladle new 1543c --brute --gen
  ladle new c --tolerance 1e-6
  ladle new c --several-answers
  ladle new two-sum --order any
  ladle new 1543d1 --interactor

A name that is short for a problem means that problem, as in every command; --name starts a new one.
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
    let to_edit = match args.wanted.as_deref().or(args.name.as_deref()) {
        Some(wanted) if args.name.is_some() || wanted.contains("://") => {
            Some(start(&workspace, &options, wanted)?)
        }
        Some(wanted) => match target::existing(&workspace, wanted, !options.is_empty())? {
            Some(found) => change_named(&workspace, &options, wanted, found)?,
            None => Some(start(&workspace, &options, wanted)?),
        },
        None => change_existing(&workspace, &options, choose::problem(&workspace, None)?)?,
    };
    if let Some(warning) = tidy::stale_warning(&workspace) {
        terminal::warning(&warning);
    }
    if let Some(main) = to_edit {
        editor::open(&workspace, &main);
    }
    Ok(Status::Success)
}

/// Gives the solution's file.
fn start(workspace: &Workspace, options: &NewOptions, wanted: &str) -> Result<PathBuf> {
    let NewProblem { started, can_be_fetched } = options.start(workspace, wanted)?;
    started::announce(&started)?;
    if can_be_fetched {
        terminal::progress("`import` with the same address adds the signature and the examples.");
    }
    let Stored { main, is_new, .. } = started.stored;
    if let Some(starter) = options.starter.filter(|_| !is_new) {
        replace_starter(workspace, &workspace.open(&main)?, starter)?;
    }
    change(workspace, options, &main)?;
    Ok(main)
}

fn change_named(
    workspace: &Workspace,
    options: &NewOptions,
    typed: &str,
    found: Selection,
) -> Result<Option<PathBuf>> {
    let problem = workspace.problem(&found.names[0])?;
    // The end of a name counts as exact, but here the user may have meant a new name by it.
    let is_short = found.by != Match::Exact || found.names[0] != typed;
    if is_short {
        choose::say(&format!("`{typed}` is {}", problem.name));
    }
    let to_edit = change_existing(workspace, options, problem)?;
    if is_short
        && !options.has_changes()
        && options.starter.is_none()
        && let Some(way) = target::way_to_start(typed)
    {
        choose::say(&way);
    }
    Ok(to_edit)
}

/// Gives the solution's file, unless only programs or rules for answers were asked for.
fn change_existing(
    workspace: &Workspace,
    options: &NewOptions,
    problem: Problem,
) -> Result<Option<PathBuf>> {
    let is_about_solution =
        !options.has_changes() || options.starter.is_some() || options.site.is_some();
    let main = problem.entry.clone();
    if is_about_solution {
        let tell = |change| announce_change(change, &problem);
        if let Some(warning) = options.complete(workspace, &problem, &tell)? {
            terminal::warning(&warning);
        }
        match options.starter {
            Some(starter) => replace_starter(workspace, &workspace.open(&main)?, starter)?,
            None => match NewOptions::fill_in(workspace, &workspace.open(&main)?)? {
                Some(filled) => started::announce(&filled)?,
                None => terminal::result(started::headline(&main, false))?,
            },
        }
    }
    change(workspace, options, &main)?;
    Ok(is_about_solution.then_some(main))
}

fn change(workspace: &Workspace, options: &NewOptions, main: &Path) -> Result<()> {
    if !options.has_changes() {
        return Ok(());
    }
    let problem = &workspace.open(main)?;
    options.change(workspace, problem, &|change| announce_change(change, problem))
}

fn replace_starter(workspace: &Workspace, problem: &Problem, starter: Starter) -> Result<()> {
    let (main, new) = (files::shown(&problem.entry), starter.name());
    let change = restart::replace_starter(workspace, problem, starter)?;
    if starter != Starter::Interactive && !matches!(change, StarterChange::Kept) {
        warn_if_interactive(&workspace.open(&problem.entry)?);
    }
    match change {
        StarterChange::Replaced { old, programs } => {
            let old = if old == starter { "its earlier text" } else { old.name() };
            terminal::result(format_args!(
                "{GOOD}Replaced{GOOD:#} {main}  {FAINT}starter {new}, in place of {old}{FAINT:#}"
            ))?;
            programs.iter().try_for_each(|program| {
                terminal::result(format_args!("{GOOD}Replaced{GOOD:#} {}", files::shown(program)))
            })
        }
        StarterChange::Same => terminal::result(format_args!(
            "{GOOD}Kept{GOOD:#} {main}  {FAINT}it is the starter {new} already{FAINT:#}"
        )),
        StarterChange::Kept => {
            let why = match problem.has_driver() {
                true => "it has the site's code, or has been edited",
                false => "it has been edited",
            };
            terminal::result(format_args!("{CAUTION}Kept{CAUTION:#} {main}  {why}"))?;
            terminal::warning(&format!(
                "the starter {new} was not written; it replaces only an untouched one"
            ));
            Ok(())
        }
    }
}

fn warn_if_interactive(problem: &Problem) {
    let keys = match (problem.settings.interactive, &problem.settings.interactor) {
        (false, None) => return,
        (true, None) => "`interactive`",
        (false, Some(_)) => "`interactor`",
        (true, Some(_)) => "`interactive` and `interactor`",
    };
    terminal::warning(&format!(
        "{} is still judged as interactive; if it is not, take {keys} out of {}, after which \
         another import saves its samples as cases",
        problem.name,
        files::shown(&problem.settings_file())
    ));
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
        ProblemChange::Program(AddedProgram { path, is_new, origin, warning }) => {
            terminal::result(started::program_headline(&path, is_new, origin.as_ref()))?;
            if let Some(warning) = warning {
                terminal::warning(&warning);
            }
            Ok(())
        }
    }
}
