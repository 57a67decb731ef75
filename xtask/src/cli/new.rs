//! `new`: starts a problem from a starter.

use anyhow::{Result, bail, ensure};

use super::answer_flags::AnswerFlags;
use super::status::Status;
use super::{choose, editor, started, terminal};
use crate::files;
use crate::import::draft::Draft;
use crate::import::own_settings;
use crate::import::starter::{Extra, Starter};
use crate::import::store::{self, Added, Stored};
use crate::scaffold::tidy;
use crate::site::{Address, Api};
use crate::workspace::short_names::{Ambiguous, Match};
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

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let extras = [
        (args.brute, Extra::Brute),
        (args.generator, Extra::Generator),
        (args.checker, Extra::Checker),
        (args.interactor, Extra::Interactor),
    ];
    let extras: Vec<Extra> = extras.iter().filter(|pair| pair.0).map(|pair| pair.1).collect();
    let has_changes = !extras.is_empty() || args.answers.are_given();
    let only_changes = has_changes && args.starter.is_none() && args.site.is_none();
    let takes_start = extras.is_empty() && args.answers.is_more_than_a_tolerance();
    let (problem, started) = match args.wanted.as_deref() {
        Some(wanted) if !(only_changes && exists(&workspace, wanted, takes_start)) => {
            let stored = start(&workspace, wanted, &args)?;
            (has_changes.then(|| workspace.problem(&stored.name)).transpose()?, Some(stored.main))
        }
        wanted => (Some(choose::problem(&workspace, wanted)?), None),
    };
    if let Some(problem) = &problem {
        args.answers.check(problem)?;
        if args.answers.are_given() || args.checker || args.interactor {
            keep_settings_apart(&workspace, problem)?;
        }
        if args.answers.are_given() {
            args.answers.apply(&workspace, problem)?;
        }
        for extra in extras {
            let Added { path, is_new, warnings } = store::add_program(&workspace, problem, extra)?;
            terminal::result(started::headline(&path, is_new))?;
            warnings.iter().for_each(|warning| terminal::warning(warning));
        }
    }
    tidy::stale_warning(&workspace).inspect(|warning| terminal::warning(warning));
    started.inspect(|main| editor::open(&workspace, main));
    Ok(Status::Success)
}

/// Whether `wanted` means a problem that is there. Without `takes_start`, the mere start of a name
/// is a new name.
fn exists(workspace: &Workspace, wanted: &str, takes_start: bool) -> bool {
    match workspace.try_select(wanted) {
        Ok(selection) => selection.is_some_and(|it| takes_start || it.by <= Match::Position),
        Err(error) => {
            error.downcast_ref::<Ambiguous>().is_some_and(|it| takes_start || it.is_letter)
                || workspace.knows(wanted)
        }
    }
}

fn keep_settings_apart(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let Some(own) = own_settings::start(workspace, problem)? else { return Ok(()) };
    terminal::result(format_args!(
        "{}, which {} reads in place of problem.toml",
        started::headline(&own, true),
        files::shown(&problem.entry)
    ))
}

fn start(workspace: &Workspace, wanted: &str, args: &Args) -> Result<Stored> {
    let mut draft = Draft { starter: args.starter.map(Starter::from), ..Draft::default() };
    if let Some(site) = &args.site {
        draft.settings.site = Some(workspace.sites.named(site)?.name.clone());
    }
    let address = Address::parse(wanted);
    let site = workspace.sites.at(wanted);
    let name = match &address {
        Some(address) => {
            let is_page = site.is_none_or(|s| s.pages.is_empty() || s.page(address).is_some());
            ensure!(
                is_page || args.name.is_some(),
                "{address} is not the page of one problem; `listen` receives whole contests, \
                 and --name takes this address as it is"
            );
            draft.settings.url = Some(address.to_string());
            args.name.as_deref()
        }
        None if wanted.contains("://") => bail!("`{wanted}` is not the address of a web page"),
        None if args.name.is_some() => bail!("--name goes with an address, and `{wanted}` is none"),
        None => Some(wanted),
    };
    let namesakes = name.map(|name| workspace.ending_in(name)).unwrap_or_default();
    let started = started::store_one(workspace, draft, name)?;
    started::announce(&started)?;
    let stored = started.stored;
    if let ([other], true) = (&namesakes[..], stored.is_new) {
        terminal::warning(&format!(
            "`{}` now means this problem, and no longer {other}",
            stored.name
        ));
    }
    if stored.is_new && site.is_some_and(|site| site.has_api(Api::LeetcodeQuestions)) {
        terminal::progress("`import` with the same address adds the signature and the examples.");
    }
    Ok(stored)
}
