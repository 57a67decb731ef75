//! The steps of `submit`, in their order.

use anyhow::{Context, Error, Result};

use super::admission::{self, Admission};
use super::codeforces::Tracker;
use super::cph::{CphProblem, NotTaken};
use super::event::{Awaited, BundleSummary, HandInEvent, HandInSink, ManualStep, Step, Warning};
use super::hand_in::HandIn;
use super::history::{Keeper, SourceSnapshot};
use super::options::{Route, SubmitOptions};
use super::outcome::{Refusal, SentText, SubmitOutcome};
use super::{copy, failed_test, form, handover, launch};
use crate::base::cancel::Cancellation;
use crate::base::fault::{self, Blame, Fault};
use crate::base::process::Schedule;
use crate::extension::job::SubmitJob;
use crate::judge::{self, Pool, ProblemReport, Session};
use crate::prepare::{self, CheckedBundle, PreparedBundle, UncheckedBundle};
use crate::workspace::{Problem, Workspace};

/// Judges the solution, takes its bundle to the site, and waits for the site's verdict.
pub fn run(
    workspace: &Workspace,
    problem: &Problem,
    options: SubmitOptions,
    cancellation: &Cancellation,
    stream: &(dyn Fn(Step) + Sync),
) -> Result<SubmitOutcome> {
    let sink = &|event| stream(Step::HandingIn(event));
    let judging = &|event: judge::Event| stream(Step::Judging(event));
    let candidate = Candidate { workspace, problem, options, cancellation, sink };
    let (hand_in, cph_problem) = match candidate.admit(judging) {
        Ok(admitted) => admitted,
        Err(NotAdmitted::Refused(refusal)) => {
            let refusal = admission::qualified(refusal, |why| candidate.can_be_forced(why));
            return Ok(SubmitOutcome::Refused(refusal));
        }
        Err(NotAdmitted::Failed(error)) => return Err(error),
    };
    let tracker = begin_tracking(&hand_in);
    cancellation.check()?;
    let mut keeper = Keeper::begin(&hand_in);
    let outcome = match cph_problem {
        Some(cph_problem) => through_cph(&hand_in, cph_problem, tracker, &mut keeper)?,
        None => through_form(&hand_in, tracker, &mut keeper)?,
    };
    conclude(&hand_in, &outcome, &keeper);
    Ok(outcome)
}

/// A file that has yet to be admitted.
struct Candidate<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    options: SubmitOptions,
    cancellation: &'a Cancellation,
    sink: HandInSink<'a>,
}

enum NotAdmitted {
    Refused(Refusal),
    Failed(Error),
}

impl From<Error> for NotAdmitted {
    fn from(error: Error) -> Self {
        NotAdmitted::Failed(error)
    }
}

impl<'a> Candidate<'a> {
    /// What can be refused without judging comes first.
    fn admit(&self, judging: judge::Sink) -> Result<(HandIn<'a>, Option<CphProblem>), NotAdmitted> {
        let Candidate { workspace, problem, options, cancellation, sink } = *self;
        self.enforce(admission::of_file(&problem.entry, problem.helper_role(), options.force))?;
        let cph_problem = match options.route {
            Route::Cph => Some(CphProblem::of(problem)?),
            Route::Browser | Route::AddressOnly => None,
        };

        let snapshot = SourceSnapshot::take(&problem.entry);
        let report = self.judge(judging)?;
        let undecided = report.cases.iter().find_map(|case| case.undecided);
        self.enforce(admission::of_verdict(
            report.verdict,
            undecided,
            options.route,
            options.force,
        ))?;

        let PreparedBundle { bundle, checked_by, warnings, caveat, .. } = self.checked_bundle()?;
        let judged = report.bundle.as_ref();
        let bundled = judged.map_or(bundle.solution_text(), |it| &it.solution_text);
        let source = snapshot.into_judged(&problem.entry, bundled);
        let local_verdict = report.verdict;
        let hand_in = HandIn {
            workspace,
            problem,
            bundle,
            source,
            local_verdict,
            options,
            cancellation,
            sink,
        };
        for warning in warnings.into_iter().chain(caveat) {
            if !report.warnings.contains(&warning.clone().into()) {
                hand_in.warn(Warning::Bundling(warning));
            }
        }
        announce(&hand_in, checked_by);
        self.enforce(admission::of_text(&hand_in.bundle.text, judged.map(|it| it.text.as_str())))?;
        Ok((hand_in, cph_problem))
    }

    /// Judges every case, with overflow checks too, and with CRLF where the site may give that.
    fn judge(&self, sink: judge::Sink) -> Result<ProblemReport> {
        let Candidate {
            workspace,
            problem,
            options: SubmitOptions { style, keeps_outputs, .. },
            ..
        } = *self;
        let options = &judge::JudgeOptions {
            checks_overflow: true,
            tries_crlf: problem.site.as_ref().is_some_and(|site| site.may_give_crlf),
            keeps_outputs,
            ..judge::JudgeOptions::default()
        };
        let session = Session { workspace, problem, style, options, lasting_builds: None, sink };
        session.judge(&mut Pool::new(None, self.cancellation)).context("cancelled")
    }

    /// The bundle, once it is known to compile and to suit the site, or that is overruled.
    fn checked_bundle(&self) -> Result<PreparedBundle, NotAdmitted> {
        let Candidate { workspace, problem, options, cancellation, .. } = *self;
        let schedule = &Schedule::until(cancellation);
        match prepare::build(workspace, problem, CheckedBundle(options.style), schedule) {
            Ok(prepared) => {
                if let Err(error) = prepared.ensure_acceptable() {
                    self.overrule(error.into())?;
                }
                Ok(prepared)
            }
            Err(error) => {
                self.overrule(error.into())?;
                let goal = UncheckedBundle(options.style);
                Ok(prepare::build(workspace, problem, goal, schedule).map_err(Error::from)?)
            }
        }
    }

    /// Whether `--force` would get a bundle to hand in.
    fn can_be_forced(&self, refusal: &Refusal) -> bool {
        let Candidate { workspace, problem, options, cancellation, .. } = *self;
        if *refusal == Refusal::NotJudged {
            // What has stopped the judge may stop the check too.
            let options = SubmitOptions { force: true, ..options };
            return Candidate { options, sink: &|_| {}, ..*self }.checked_bundle().is_ok();
        }
        let schedule = &Schedule::until(cancellation);
        (options.route != Route::Cph || CphProblem::of(problem).is_ok())
            && prepare::build(workspace, problem, UncheckedBundle(options.style), schedule).is_ok()
    }

    /// Only a fault of the solution can be overruled.
    fn overrule(&self, error: Error) -> Result<(), NotAdmitted> {
        let fault = Fault::of(&error);
        match fault.blame {
            Blame::Solution => self.enforce(admission::of_unfit_bundle(fault, self.options.force)),
            Blame::Setup => Err(NotAdmitted::Failed(error)),
        }
    }

    fn enforce(&self, admission: Admission) -> Result<(), NotAdmitted> {
        match admission {
            Admission::Admit => {}
            Admission::AdmitWith(warning) => (self.sink)(HandInEvent::Warning(warning)),
            Admission::Refuse(refusal) => return Err(NotAdmitted::Refused(refusal)),
        }
        Ok(())
    }
}

fn announce(hand_in: &HandIn, checked_by: Option<String>) {
    hand_in.report(HandInEvent::HandingIn(BundleSummary {
        source: hand_in.problem.entry.clone(),
        bytes: hand_in.bytes(),
        limit: hand_in.problem.site.as_ref().and_then(|site| site.source_limit),
        language: hand_in.language(),
        checked_by,
    }));
}

/// `None` where the API of Codeforces is not to be asked. An error is held back until the user has
/// the form, as the solution can be handed in all the same.
fn begin_tracking(hand_in: &HandIn) -> Option<Result<Tracker>> {
    if !hand_in.options.follows {
        return None;
    }
    Tracker::begin(hand_in.workspace, hand_in.problem, hand_in.cancellation)
}

fn through_cph(
    hand_in: &HandIn,
    cph_problem: CphProblem,
    tracker: Option<Result<Tracker>>,
    keeper: &mut Keeper,
) -> Result<SubmitOutcome> {
    hand_in.report(HandInEvent::Waiting(Awaited::Cph));
    let patience = hand_in.options.cph_patience();
    match cph_problem.hand_over(&hand_in.bundle, patience, hand_in.cancellation) {
        Ok(()) => keeper.note_claimed(),
        Err(NotTaken::Withdrawn(error)) => {
            keeper.withdraw();
            return Err(error);
        }
        Err(NotTaken::FateUnknown(error)) => return Err(error),
    }
    hand_in.report(HandInEvent::HandedToCph);
    handover::through_api(hand_in, tracker)
}

fn through_form(
    hand_in: &HandIn,
    tracker: Option<Result<Tracker>>,
    keeper: &mut Keeper,
) -> Result<SubmitOutcome> {
    let HandIn { workspace, problem, cancellation, sink, .. } = *hand_in;
    let copied = copy::to_clipboard(workspace, problem, &hand_in.bundle.text, cancellation, sink);
    cancellation.check()?;
    copied.inspect_err(|_| keeper.withdraw())?;
    match open_form(hand_in) {
        Some(job) => handover::through_extension(hand_in, job, tracker.transpose()?),
        None => {
            leave_to_user(hand_in)?;
            handover::through_api(hand_in, tracker)
        }
    }
}

/// Opens the form, or reports its address. Gives the job that the extension may now take.
fn open_form(hand_in: &HandIn) -> Option<SubmitJob> {
    let Some(url) = form::url(hand_in.problem) else {
        hand_in.warn(Warning::NoFormKnown);
        return None;
    };
    if hand_in.options.route == Route::AddressOnly {
        hand_in.report(HandInEvent::Form { url, is_open: false });
        return None;
    }
    let job = offer_job(hand_in).unwrap_or_else(|error| {
        hand_in.warn(Warning::ExtensionUnused { why: fault::message(&error) });
        None
    });
    let opened = launch::browser(job.as_ref().map_or(&url, |job| &job.url));
    if let Err(error) = &opened {
        hand_in.warn(Warning::NoBrowser { why: fault::message(error) });
    }
    let is_open = opened.is_ok();
    hand_in.report(HandInEvent::Form { url, is_open });
    job.filter(|_| is_open)
}

fn offer_job(hand_in: &HandIn) -> Result<Option<SubmitJob>> {
    let HandIn { workspace, problem, bundle, options, .. } = hand_in;
    let Some(address) = problem.address() else { return Ok(None) };
    SubmitJob::offer(workspace, problem, &address, bundle, options.follows)
}

fn leave_to_user(hand_in: &HandIn) -> Result<()> {
    let takes_files = hand_in.problem.site.as_ref().is_some_and(|site| site.upload);
    let step =
        if takes_files { ManualStep::Upload(hand_in.save_bundle()?) } else { ManualStep::Paste };
    hand_in.report(HandInEvent::SubmitByHand { language: hand_in.language(), step });
    Ok(())
}

/// Records and reports the site's verdict, and keeps the test that it names.
fn conclude(hand_in: &HandIn, outcome: &SubmitOutcome, keeper: &Keeper) {
    let SubmitOutcome::Judged { submission, sent } = outcome else { return };
    keeper.note_verdict(submission, *sent);
    hand_in.report(HandInEvent::Submission(submission.clone()));
    if let Some(failure) = &submission.failure {
        let bundle = (*sent == SentText::Bundle).then_some(hand_in.bundle.text.as_str());
        failed_test::save(
            hand_in.workspace,
            hand_in.problem,
            failure,
            bundle,
            hand_in.cancellation,
            hand_in.sink,
        );
    }
}
