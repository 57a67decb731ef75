//! `submit`: judges a solution, and takes it to the site's form.

use std::time::Duration;

use anyhow::{Result, bail};

use super::bundle_options::BundleOptions;
use super::report::{Detail, ProblemView};
use super::status::Status;
use super::terminal::{self, FirstError};
use super::wording::submit::{self as wording, EventLine};
use super::{choose, event_stream, json};
use crate::base::cancel::Cancellation;
use crate::base::fault::Fault;
use crate::extension::job::SubmissionState;
use crate::submit::{self, HandInEvent, Route, Step, SubmitOptions, SubmitOutcome};
use crate::workspace::{Problem, Workspace};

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
    /// Print one JSON object a line, as things happen
    #[arg(long)]
    events: bool,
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
    if args.events {
        return event_stream::run(|stream| {
            submit(&args, stream.cancellation(), &|problem, step| match step {
                Step::Judging(event) => stream.send_judging(problem, event),
                Step::HandingIn(event) => stream.send(&json::submit::event(&event, &problem.name)),
            })
        });
    }
    let view = ProblemView::new(Detail::Usual);
    let (cancellation, failure) = (&Cancellation::default(), FirstError::default());
    let status = submit(&args, cancellation, &|problem, step| {
        let rendered = match step {
            Step::Judging(event) => view.render(problem, event),
            Step::HandingIn(event) => print(&event),
        };
        failure.note(rendered, cancellation);
    });
    failure.or(status)
}

fn submit(
    args: &Args,
    cancellation: &Cancellation,
    render: &(dyn Fn(&Problem, Step) + Sync),
) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = choose::problem(&workspace, args.problem.as_deref())?;
    let (problem, style) = args.bundle_options.overrides().apply(&workspace, problem)?;
    let options = SubmitOptions {
        style,
        force: args.force,
        route: args.route(),
        follows: !args.no_follow,
        keeps_outputs: args.events,
        wait: args.wait.map(Duration::from_secs),
    };
    status(submit::run(&workspace, &problem, options, cancellation, &|step| {
        render(&problem, step)
    })?)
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

pub fn print(event: &HandInEvent) -> Result<()> {
    match wording::line(event) {
        EventLine::Result(text) => terminal::result(text)?,
        EventLine::Progress(text) => terminal::progress(text),
        EventLine::Warning(text) => terminal::warning(&text),
    }
    Ok(())
}

/// An outcome that no event has told of becomes an error.
fn status(outcome: SubmitOutcome) -> Result<Status> {
    match outcome {
        SubmitOutcome::Refused(refusal) => bail!(Fault {
            blame: refusal.blame(),
            message: wording::refusal(&refusal),
            diagnostics: refusal.diagnostics().to_vec(),
        }),
        SubmitOutcome::NotAwaited => Ok(Status::Success),
        SubmitOutcome::Unknown(why) => bail!(wording::no_verdict(&why)),
        SubmitOutcome::Judged { submission, .. } => match submission.state {
            SubmissionState::Accepted => Ok(Status::Success),
            SubmissionState::Rejected => Ok(Status::SolutionAtFault),
            SubmissionState::Pending | SubmissionState::Unjudged => {
                bail!("the site is done with it, and gave no verdict that ladle knows")
            }
        },
    }
}
