//! Gives the verdict on one case.

mod arbiter;
mod best_scores;
mod checking;
mod comparison;
mod hints;
mod interaction;
mod kept_outputs;
mod one_process;
mod rejected;
mod repeats;
mod scores;
mod steady_output;
mod stored_answers;
mod time_use;
mod unvalidated;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::checker::{AnswerUse, Audit, Checker, CheckerResult, Checkers, Question};
use super::program::{Attempt, Clean, Executable, Role, StagedInput, cleaned};
use super::report::{CaseReport, Cause, Hint, RunFault, Score, Undecided, Verdict, preview};
use crate::run::{Job, Outcome, Runner};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};
use interaction::Interactor;
use rejected::RejectedOutputs;
use stored_answers::StoredAnswers;

pub use arbiter::Arbiter;
pub use checking::Laxity;
pub use kept_outputs::KeptOutputs;
pub use scores::Scoreboard;
pub use steady_output::find as steady_output;
pub use unvalidated::UnvalidatedCases;

/// A built solution, and all that is needed to judge it.
pub struct Referee<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub solution: Executable,
    pub checker: Option<Arc<Checker>>,
    interactor: Option<Interactor>,

    /// The start of an accepted output, or its dialogue, is evidence too.
    pub shows_all_output: bool,
    pub kept_outputs: Option<&'a KeptOutputs>,
    pub scoreboard: Option<Scoreboard>,
    /// `stress` wants to know whether its brute force is of any use.
    pub answer_use: Option<AnswerUse>,
    /// The solution gets its input with CRLF.
    pub gives_crlf: bool,
    /// The user watches a dialogue through this file, and the solution has the user's environment.
    pub live_log: Option<PathBuf>,

    audit: Audit,
    stored_answers: OnceLock<StoredAnswers>,
    rejected: RejectedOutputs,
}

impl<'a> Referee<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        solution: Executable,
        checkers: Checkers,
    ) -> Result<Self> {
        let rejected = RejectedOutputs::of(problem, solution.signature())?;
        Ok(Referee {
            rejected,
            ..Self::unaware_of_rejections(workspace, problem, solution, checkers)
        })
    }

    /// One that passes an output which the site has rejected, for runs whose verdicts on outputs
    /// do not count.
    pub fn unaware_of_rejections(
        workspace: &'a Workspace,
        problem: &'a Problem,
        solution: Executable,
        checkers: Checkers,
    ) -> Self {
        Referee {
            workspace,
            problem,
            solution,
            checker: checkers.of_output,
            interactor: checkers.interactor.map(|program| Interactor::new(workspace, program)),
            shows_all_output: false,
            kept_outputs: None,
            scoreboard: None,
            answer_use: None,
            gives_crlf: false,
            live_log: None,
            audit: Audit::default(),
            stored_answers: OnceLock::new(),
            rejected: RejectedOutputs::default(),
        }
    }

    /// Whether no case can be judged, for want of an interactor.
    pub fn lacks_interactor(&self) -> bool {
        self.problem.settings.interactive && self.interactor.is_none()
    }

    /// Judges a case. Whatever keeps it from being judged gives `FAIL`.
    pub fn judge(&self, runner: &mut Runner, case: &Case) -> CaseReport {
        let mut report = CaseReport::new(case);
        let mut judged = self.try_judge(runner, case, &mut report);
        if report.verdict != Verdict::Accepted {
            judged = runner.ensure_room().and(judged);
        }
        if let Err(error) = judged {
            report.set_verdict(Verdict::Failed, Cause::error(&error));
        }
        self.note_lateness(&mut report);
        // A case with no name is one of `stress`'s, which knows where it came from.
        let is_blamed = report.verdict.is_failure() && report.verdict != Verdict::Failed;
        if is_blamed && !case.name.is_empty() && UnvalidatedCases::of(self.problem).has(case) {
            report.hints.push(Hint::MayBeInvalidInput);
        }
        report
    }

    /// CPU time decides, so that a busy machine makes no `TLE`. A site may go by the clock.
    fn note_lateness(&self, report: &mut CaseReport) {
        let limit = self.solution.limits.cpu.max(self.problem.time_limit());
        let wall = Duration::from_secs_f64(report.wall_ms / 1000.0);
        report.is_late = !report.verdict.is_failure() && wall > limit;
        if report.is_late {
            let is_interactive = self.interactor.is_some();
            report.hints.push(Hint::Late { wall, limit, is_interactive });
        }
    }

    /// Makes an input ready for the solution.
    fn stage(&self, runner: &Runner, path: &Path) -> Result<StagedInput> {
        let input =
            StagedInput::stage(runner, &self.solution, path, &self.problem.origin_of(path))?;
        if self.gives_crlf { input.with_crlf(runner) } else { Ok(input) }
    }

    fn try_judge(&self, runner: &mut Runner, case: &Case, report: &mut CaseReport) -> Result<()> {
        let input = self.stage(runner, &case.input)?;
        let answer = case.answer.as_deref();
        if let Some(interactor) = &self.interactor {
            let answer = cleaned_answer(answer, runner)?.map(|answer| answer.path);
            self.run_interactive(runner, interactor, (&input.path, answer.as_deref()), report)?;
        } else {
            let settings = &self.problem.settings;
            let job = Attempt::job(runner, &self.solution, Role::Solution, &input, settings)?;
            let attempt = Attempt::run(runner, Role::Solution, job)?;
            self.assess(runner, &input, &attempt, answer, report)?;
        }
        if report.verdict.is_failure() || report.undecided.is_some() {
            report.evidence.input = Some(preview(&input.path));
        }
        Ok(())
    }

    /// Records the figures of the solution's run, and gives its fault.
    fn record_run(&self, outcome: &Outcome, report: &mut CaseReport) -> Option<RunFault> {
        let (fault, stderr) = self.solution.fault(outcome);
        report.measure(outcome);
        report.evidence.stderr = stderr;
        fault
    }

    /// Gives the verdict on a run with no interactor.
    fn assess(
        &self,
        runner: &mut Runner,
        input: &StagedInput,
        attempt: &Attempt,
        answer: Option<&Path>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let settings = &self.problem.settings;
        let answer = answer.zip(cleaned_answer(answer, runner)?);
        let answer_file = answer.as_ref().map(|(_, clean)| clean.path.clone());
        report.evidence.stdout = attempt.prints.as_deref().map(preview).unwrap_or_default();
        if let Some(fault) = self.record_run(&attempt.outcome, report) {
            report.set_verdict(fault.verdict(), Cause::Run(fault));
            report.hints.extend(time_use::hint(attempt, &input.path));
        } else if attempt.wrote_nothing
            && let Some(name) = &settings.output_file
        {
            report.set_verdict(Verdict::WrongAnswer, Cause::NoOutputFile(name.clone()));
        } else if let Some(checker) = &self.checker {
            let question = Question::new(input, &attempt.output, answer_file.as_deref());
            self.check(runner, checker, question, report)?;
        } else if let Some((original, clean)) = answer {
            let comparison = self.arbiter().compare(input, &attempt.output, original, &clean)?;
            self.record_comparison(comparison, input, (&attempt.output, &clean.path), report)?;
        } else {
            report.set_verdict(Verdict::Ran, Cause::NoAnswer);
        }
        self.overrule_if_rejected(input, &attempt.output, report)?;
        self.show_texts(&attempt.output, answer_file.as_deref(), report);
        self.keep_output(&attempt.output, report);
        Ok(())
    }

    /// The start of the output or of the answer stands in where a difference shows no part of it.
    fn show_texts(&self, output: &Path, answer: Option<&Path>, report: &mut CaseReport) {
        let evidence = &mut report.evidence;
        let difference = evidence.difference.as_ref();
        let is_shown = self.shows_all_output || report.verdict != Verdict::Accepted;
        if is_shown && difference.is_none_or(|it| it.got.is_none()) {
            evidence.output = preview(output);
        }
        let differs = report.verdict == Verdict::WrongAnswer || report.undecided.is_some();
        if differs && difference.is_none_or(|it| it.expected.is_none()) {
            evidence.answer = answer.map(preview).unwrap_or_default();
        }
    }

    fn keep_output(&self, output: &Path, report: &mut CaseReport) {
        report.output_file = self.kept_outputs.and_then(|kept| kept.keep(output, report.verdict));
    }

    fn record_result(
        &self,
        result: &CheckerResult,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        (report.verdict, report.cause) = (result.verdict, result.cause.clone());
        report.hints.clone_from(&result.hints);
        if result.verdict == Verdict::Ran && result.is_zero {
            report.undecided = Some(Undecided::ScoresZero);
        }
        if let (Some(scoreboard), Some(score)) = (&self.scoreboard, result.score) {
            report.score = Some(Score::new(score));
            scoreboard.keep(&report.case, output)?;
        }
        Ok(())
    }

    /// What judges an output that is not the solution's.
    pub fn arbiter(&self) -> Arbiter<'_> {
        Arbiter { problem: self.problem, checker: self.checker.as_deref() }
    }

    /// Whether the solution reads a plain input and prints a plain output: with no driver around
    /// it, and no interactor.
    pub fn is_plain(&self) -> bool {
        self.interactor.is_none() && self.solution.signature().is_none()
    }

    /// Runs a build of the solution with no interactor, and judges nothing.
    pub fn attempt(
        &self,
        runner: &mut Runner,
        build: &Executable,
        input: &Path,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Attempt> {
        let (_, job) = self.job(runner, build, input, adjust)?;
        Attempt::run(runner, Role::Solution, job)
    }

    fn job(
        &self,
        runner: &Runner,
        build: &Executable,
        input: &Path,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<(StagedInput, Job)> {
        let input = self.stage(runner, input)?;
        let mut job = Attempt::job(runner, build, Role::Solution, &input, &self.problem.settings)?;
        adjust(&mut job);
        Ok((input, job))
    }

    /// Runs another build of the solution on a case, only to see how it ends.
    pub fn rerun(
        &self,
        runner: &mut Runner,
        build: &Executable,
        case: &Case,
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            return Ok(self.attempt(runner, build, &case.input, adjust)?.outcome);
        };
        let (input, job) = self.job(runner, build, &case.input, adjust)?;
        let answer = cleaned_answer(case.answer.as_deref(), runner)?;
        let call = interactor.call(runner, &input.path, answer.as_ref().map(|a| &*a.path))?;
        Ok(runner.converse(job, call.job)?.solution)
    }
}

fn cleaned_answer(answer: Option<&Path>, runner: &Runner) -> Result<Option<Clean>> {
    let Some(answer) = answer else { return Ok(None) };
    Ok(Some(cleaned(answer, runner, "answer")?))
}
