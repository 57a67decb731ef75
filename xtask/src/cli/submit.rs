//! `submit`: judges a solution, and takes it to the site's form.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::bundle_options::BundleOptions;
use super::handover::Narrator;
use super::site_verdict::{Waiting, conclude, through_api, through_extension};
use super::status::Status;
use super::terminal::{self, FAINT, GOOD};
use super::{choose, copy, judge};
use crate::bundle::Bundle;
use crate::extension::job::SubmitJob;
use crate::fault::{self, Fault};
use crate::files;
use crate::judge::{ProblemReport, Undecided, Verdict};
use crate::prepare::{self, Style};
use crate::submit::codeforces::Watch;
use crate::submit::{cph, form, launch};
use crate::text::{grouped, printable};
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

const WAY_OUT: &str = "--force hands it in anyway";

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, style) = args
        .bundle_options
        .apply(&workspace, choose::problem(&workspace, args.problem.as_deref())?)?;
    admit_file(&problem, args.force)?;
    let target = args.cph.then(|| cph::Target::of(&problem)).transpose()?;
    let report = judge::for_submission(&workspace, &problem, style)?;
    admit(&report, &args)?;
    let bundle = checked(&workspace, &problem, style, args.force, &report.warnings)?;
    ensure!(
        report.bundle.is_none_or(|judged| judged == bundle.text),
        "the solution was saved while it was being judged; submit it again"
    );

    let watch = (!args.no_follow).then(|| Watch::begin(&workspace, &problem)).flatten();
    let patience = |usual| Duration::from_secs(args.wait.unwrap_or(usual));
    if let Some(target) = target {
        terminal::progress("Waiting for cph-submit to take the job. Ctrl-C withdraws it.");
        target.hand_over(&bundle, patience(20))?;
        terminal::result(format_args!("{GOOD}Handed{GOOD:#} to cph-submit, which submits it"))?;
        return conclude(&workspace, &problem, &bundle.text, through_api(watch, patience(180)));
    }
    copy::bundle(&workspace, &problem, &bundle.text)?;
    let language = match &problem.site {
        Some(site) => printable(&site.language_for(bundle.edition)),
        None => format!("Rust {}", bundle.edition),
    };
    let waiting = Waiting { patience: patience(180), follows: !args.no_follow };
    let offer = || SubmitJob::offer(&workspace, &problem, &bundle, waiting.follows);
    let outcome = match open_form(&problem, !args.no_open, offer)? {
        Some(job) => {
            let narrator = Narrator::new(&workspace, &problem, &bundle, &language);
            through_extension(job, narrator, watch.transpose()?, waiting)?
        }
        None => {
            advise_pasting(&workspace, &problem, &bundle, &language)?;
            through_api(watch, waiting.patience)
        }
    };
    conclude(&workspace, &problem, &bundle.text, outcome)
}

fn admit_file(problem: &Problem, force: bool) -> Result<()> {
    let Some(role) = problem.helper_role() else { return Ok(()) };
    let fact = format!("{} is the {role}, and not the solution", files::shown(&problem.entry));
    ensure!(force, "not submitted, as {fact}; {WAY_OUT}");
    terminal::warning(&format!("{fact}; handing it in all the same"));
    Ok(())
}

fn admit(report: &ProblemReport, args: &Args) -> Result<()> {
    let verdict = report.verdict;
    let untested = match report.cases.iter().find_map(|case| case.undecided) {
        Some(Undecided::NeedsChecker) => {
            "an output differs from the answer, and only a checker can tell if it is right"
        }
        Some(Undecided::Order(_)) => {
            "an output is in another order than the answer, and that may not be allowed"
        }
        Some(Undecided::ScoresZero) => "an output scores 0, and may be invalid",
        None => "no output was compared with an answer",
    };
    match verdict {
        Verdict::Accepted => {}
        // At the form the user has the last word, whereas cph-submit presses Submit unasked.
        Verdict::Ran if args.force || !args.cph => {
            terminal::warning(&format!("it is untested: {untested}"));
        }
        _ if args.force => terminal::warning(&format!("handing it in despite {verdict}")),
        Verdict::Ran => bail!("not submitted, as {untested}; {WAY_OUT}"),
        Verdict::Failed => bail!("not submitted, as it could not be judged; {WAY_OUT}"),
        _ => bail!(Fault::in_solution(format!(
            "not submitted, as it gets {verdict} here; {WAY_OUT}"
        ))),
    }
    Ok(())
}

/// The bundle, once its size and its compiler version are checked. A site's figures may have
/// changed, so `force` passes these checks too. The warnings that were `given` are not repeated.
fn checked(
    workspace: &Workspace,
    problem: &Problem,
    style: Style,
    force: bool,
    given: &[String],
) -> Result<Bundle> {
    let overrule = |error: anyhow::Error| {
        if !fault::blames_solution(&error) {
            return Err(error);
        }
        let why = fault::message(&error);
        ensure!(force, Fault::in_solution(format!("{why}\nnot submitted; {WAY_OUT}")));
        let why = why.lines().next().unwrap_or_default();
        terminal::warning(&format!("handing it in despite this: {why}"));
        Ok(())
    };
    let submission = prepare::checked(workspace, problem, style).or_else(|error| {
        overrule(error)?;
        prepare::unchecked(workspace, problem, style)
    })?;
    if submission.checked_by.is_some() {
        submission.ensure_acceptable(problem.site.as_ref()).or_else(overrule)?;
    }
    let prepare::Submission { bundle, checked_by, warnings, caveat, .. } = submission;
    let new = warnings.iter().chain(&caveat).filter(|warning| !given.contains(warning));
    new.for_each(|warning| terminal::warning(warning));
    let limit = problem.site.as_ref().and_then(|site| site.source_limit);
    let limit = limit.map_or(String::new(), |limit| format!(" of {}", grouped(limit)));
    let checked_by = checked_by.map_or(String::new(), |rustc| format!(", checked by {rustc}"));
    let (file, size) = (files::shown(&problem.entry), grouped(bundle.text.len() as u64));
    terminal::progress(format_args!(
        "Handing in {file}: {FAINT}{size}{limit} bytes{checked_by}{FAINT:#}"
    ));
    Ok(bundle)
}

/// Opens the form, or prints its address. Gives the job that the extension may now take.
fn open_form(
    problem: &Problem,
    open: bool,
    offer: impl FnOnce() -> Result<Option<SubmitJob>>,
) -> Result<Option<SubmitJob>> {
    let Some(url) = form::url(problem) else {
        terminal::warning("no form is known; give the problem's `url` in problem.toml");
        return Ok(None);
    };
    let job = if open { offer() } else { Ok(None) };
    let job = job.unwrap_or_else(|error| {
        terminal::warning(&format!("the extension is not used: {error:#}"));
        None
    });
    let opened = open.then(|| launch::browser(job.as_ref().map_or(&url, |job| &job.url)));
    if let Some(Err(error)) = &opened {
        terminal::warning(&format!("no browser opened: {error:#}"));
    }
    let is_open = matches!(opened, Some(Ok(())));
    let verb = if is_open { "Opened" } else { "Open" };
    terminal::result(format_args!("{GOOD}{verb}{GOOD:#} {}", printable(&url)))?;
    Ok(job.filter(|_| is_open))
}

fn advise_pasting(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Bundle,
    language: &str,
) -> Result<()> {
    let step = if problem.site.as_ref().is_some_and(|site| site.upload) {
        format!("upload {}", copy::saved(workspace, problem, &bundle.text)?)
    } else {
        "paste".to_owned()
    };
    terminal::result(format_args!("Pick {GOOD}{language}{GOOD:#}, {step}, and submit."))
}
