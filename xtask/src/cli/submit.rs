//! `submit`: judges a solution, and takes it to the site's form.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, bail};

use super::bundle_options::BundleOptions;
use super::status::Status;
use super::wording::submit::{self as wording, Line};
use super::{choose, judge, terminal};
use crate::cancel::Cancellation;
use crate::extension::job::SubmissionState;
use crate::fault::Fault;
use crate::submit::{self, Event, Options, Outcome, Route, Sink};
use crate::workspace::Workspace;

/// Judge a solution, copy its bundle and open the site's form, which ladle's extension fills
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name or a path [default: the problem whose folder you are in]
    problem: Option<String>,
    #[command(flatten)]
    bundle_options: BundleOptions,
    /// Hand it in even if it fails here, or is a problem's brute force, generator or checker
    #[arg(long, short)]
    force: bool,
    /// Have the cph-submit extension fill the form and press Submit (Codeforces and CSES)
    #[arg(long)]
    cph: bool,
    /// Print the form's address, and open no browser
    #[arg(long, conflicts_with = "cph")]
    no_open: bool,
    /// Do not wait for the site's verdict
    #[arg(long)]
    no_follow: bool,
    /// How long to wait for cph-submit [default: 20], for you to press Submit, and for the
    /// submission to show up [default: 180]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    wait: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  ladle submit 1543c
  ladle submit 1543c --cph
  ladle submit soup --for boj --force

The browser does the submitting: ladle holds no password or cookie.
It goes on to show the site's verdict with the extension (see `ladle extension`), and for
Codeforces also with `handle` in ladle.toml. The exit status is then 0 only for an accepted
submission: 1 is any other verdict, and 2 means that none was learnt.";

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, style) = args
        .bundle_options
        .apply(&workspace, choose::problem(&workspace, args.problem.as_deref())?)?;
    let options = Options {
        style,
        force: args.force,
        route: args.route(),
        follows: !args.no_follow,
        wait: args.wait.map(Duration::from_secs),
    };
    let judge = || judge::for_submission(&workspace, &problem, style);
    let outcome = printing_events(|cancellation, sink| {
        submit::run(&workspace, &problem, options, cancellation, sink, judge)
    })?;
    status(outcome)
}

impl Args {
    fn route(&self) -> Route {
        if self.cph {
            Route::Cph
        } else if self.no_open {
            Route::AddressOnly
        } else {
            Route::Browser
        }
    }
}

/// Prints the events of `work`. If one cannot be written, the work is cancelled with that error.
pub fn printing_events<T>(work: impl FnOnce(&Cancellation, Sink) -> Result<T>) -> Result<T> {
    let cancellation = Cancellation::default();
    let write_error = OnceLock::new();
    let result = work(&cancellation, &|event| {
        if let Err(error) = print(&event) {
            write_error.get_or_init(|| error);
            cancellation.cancel();
        }
    });
    match write_error.into_inner() {
        Some(error) => Err(error),
        None => result,
    }
}

fn print(event: &Event) -> Result<()> {
    match wording::line(event) {
        Line::Result(text) => terminal::result(text)?,
        Line::Progress(text) => terminal::progress(text),
        Line::Warning(text) => terminal::warning(&text),
    }
    Ok(())
}

/// An outcome that no event has told of becomes an error.
fn status(outcome: Outcome) -> Result<Status> {
    match outcome {
        Outcome::Refused(refusal) => bail!(Fault {
            blame: refusal.blame(),
            message: wording::refusal(&refusal),
            diagnostics: refusal.diagnostics().to_vec(),
        }),
        Outcome::NotAwaited => Ok(Status::Success),
        Outcome::Unknown(why) => bail!(wording::no_verdict(&why)),
        Outcome::Judged { submission, .. } => match submission.state {
            SubmissionState::Accepted => Ok(Status::Success),
            SubmissionState::Rejected => Ok(Status::SolutionAtFault),
            SubmissionState::Pending | SubmissionState::Unjudged => {
                bail!("the site is done with it, and gave no verdict that ladle knows")
            }
        },
    }
}
