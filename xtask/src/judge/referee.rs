//! Gives the verdict on one case.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::attempt::{Attempt, Input, Role};
use super::checker::{AnswerUse, Audit, Checker, CheckerResult, Question};
use super::clean::{Clean, cleaned};
use super::executable::Executable;
use super::interaction::Interactor;
use super::rejected::RejectedOutputs;
use super::report::{CaseReport, preview};
use super::scores::Scoreboard;
use super::stored_answers::StoredAnswers;
use super::time_use;
use super::undecided::Undecided;
use super::verdict::Verdict;
use crate::compare::Comparison;
use crate::files;
use crate::prepare::{self, SiteBuild};
use crate::process::Schedule;
use crate::run::{Job, Outcome, Runner};
use crate::settings::Time;
use crate::workspace::{Problem, Workspace};

/// A built solution, and all that is needed to judge it.
pub struct Referee<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub solution: Executable,
    pub(super) shows_all_output: bool,
    pub(super) scoreboard: Option<Scoreboard>,
    pub(super) checker: Option<Checker>,
    pub(super) interactor: Option<Interactor>,
    pub(super) audit: Audit,
    /// `stress` wants to know whether its brute force is of any use.
    pub(crate) answer_use: Option<AnswerUse>,
    pub(super) stored_answers: OnceLock<StoredAnswers>,
    pub(super) rejected: RejectedOutputs,
    /// The solution gets its input with CRLF.
    pub(super) gives_crlf: bool,
}

impl<'a> Referee<'a> {
    /// [`Self::build_checkers`] must follow before any case is judged.
    pub(super) fn for_solution(
        workspace: &'a Workspace,
        problem: &'a Problem,
        solution: Executable,
    ) -> Self {
        Referee {
            workspace,
            problem,
            solution,
            shows_all_output: false,
            scoreboard: None,
            checker: None,
            interactor: None,
            audit: Audit::default(),
            answer_use: None,
            stored_answers: OnceLock::new(),
            rejected: RejectedOutputs::default(),
            gives_crlf: false,
        }
    }

    fn with_sites_build(workspace: &'a Workspace, problem: &'a Problem) -> Result<Self> {
        let program =
            prepare::build(workspace, problem, SiteBuild::of(problem), &Schedule::default())?;
        Ok(Self::for_solution(
            workspace,
            problem,
            Executable::solution(workspace, problem, program),
        ))
    }

    /// One that checks no output, so a case with no answer gives `RAN` unless it has an interactor.
    pub(crate) fn for_timing(workspace: &'a Workspace, problem: &'a Problem) -> Result<Self> {
        let mut referee = Self::with_sites_build(workspace, problem)?;
        referee.build_interactor()?;
        Ok(referee)
    }

    /// Builds the checker and the interactor, where there are any.
    pub(super) fn build_checkers(&mut self) -> Result<()> {
        self.checker = Checker::of_output(self.workspace, self.problem, self.solution.signature())?;
        self.rejected = RejectedOutputs::of(self.problem, self.solution.signature())?;
        self.build_interactor()
    }

    fn build_interactor(&mut self) -> Result<()> {
        self.interactor = Interactor::of(self.workspace, self.problem)?;
        Ok(())
    }

    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Result<Self> {
        let mut referee = Self::with_sites_build(workspace, problem)?;
        referee.build_checkers()?;
        Ok(referee)
    }

    /// The checker and the interactor, where there are any.
    pub(crate) fn checkers(&self) -> impl Iterator<Item = &Executable> {
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.program);
        self.checker.iter().chain(interactor).map(|checker| &checker.executable)
    }

    /// Why no case can be judged, if that is so.
    pub(crate) fn why_not_judgeable(&self) -> Option<String> {
        (self.problem.settings.interactive && self.interactor.is_none()).then(|| {
            format!(
                "it compiles, but cannot be judged without an interactor; \
                 `{} --interactor` starts one",
                self.problem.command_to_change()
            )
        })
    }

    /// Fails if no case can be judged, and otherwise gives the warnings about the bundle.
    pub(crate) fn ensure_judgeable(&self) -> Result<Vec<String>> {
        if let Some(reason) = self.why_not_judgeable() {
            bail!("{}: {reason}", self.problem.name);
        }
        Ok(self.solution.program().map(|program| program.warnings.clone()).unwrap_or_default())
    }

    /// Judges a case. Whatever keeps it from being judged gives `FAIL`.
    pub fn judge(
        &self,
        runner: &mut Runner,
        name: &str,
        input: &Path,
        answer: Option<&Path>,
    ) -> CaseReport {
        let mut report = CaseReport::new(name);
        let mut judged = self.try_judge(runner, input, answer, &mut report);
        if report.verdict != Verdict::Accepted {
            judged = runner.ensure_room().and(judged);
        }
        if let Err(error) = judged {
            report.set_verdict((Verdict::Failed, format!("{error:#}")));
        }
        self.note_lateness(&mut report);
        report
    }

    /// CPU time decides, so that a busy machine makes no `TLE`. A site may go by the clock.
    fn note_lateness(&self, report: &mut CaseReport) {
        let (limit, seconds) = (self.problem.time_limit(), report.wall_ms / 1000.0);
        report.is_late = !report.verdict.is_failure() && seconds > limit.as_secs_f64();
        if report.is_late {
            let limit = Time(limit);
            let whose = match self.interactor {
                Some(_) => "that includes the interactor's time, which a site may not count",
                None => {
                    "if it sleeps or watches the clock, the site may give TLE; or the machine is busy"
                }
            };
            report.add_line(&format!(
                "it took {seconds:.2}s by the clock, over the limit of {limit}, but not in CPU time\n{whose}"
            ));
        }
    }

    /// Makes an input ready for the solution.
    pub(super) fn stage(&self, runner: &Runner, path: &Path) -> Result<Input> {
        let input = Input::stage(runner, &self.solution, path, &files::shown(path))?;
        if self.gives_crlf { input.with_crlf(runner) } else { Ok(input) }
    }

    fn try_judge(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&Path>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let input = self.stage(runner, input)?;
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
    pub(super) fn record_run(
        &self,
        outcome: &Outcome,
        report: &mut CaseReport,
    ) -> Option<(Verdict, String)> {
        let (fault, stderr) = self.solution.fault(outcome);
        report.measure(outcome);
        report.evidence.stderr = stderr;
        fault
    }

    /// Gives the verdict on a run with no interactor.
    pub(super) fn assess(
        &self,
        runner: &mut Runner,
        input: &Input,
        attempt: &Attempt,
        answer: Option<&Path>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let settings = &self.problem.settings;
        let answer = answer.zip(cleaned_answer(answer, runner)?);
        let answer_file = answer.as_ref().map(|(_, clean)| clean.path.clone());
        report.evidence.stdout = attempt.prints.as_deref().map(preview).unwrap_or_default();
        if let Some(fault) = self.record_run(&attempt.outcome, report) {
            report.set_verdict(fault);
            if let Some(hint) = time_use::hint(attempt, &input.path) {
                report.add_line(&hint);
            }
        } else if attempt.wrote_nothing
            && let Some(name) = &settings.output_file
        {
            report.set_verdict((Verdict::WrongAnswer, format!("it did not write {name}")));
        } else if let Some(checker) = &self.checker {
            let question = Question::new(input, &attempt.output, answer_file.as_deref());
            self.check(runner, checker, question, report)?;
        } else if let Some((original, clean)) = answer {
            let comparison = self.compare(input, &attempt.output, original, &clean)?;
            self.record_comparison(comparison, input, (&attempt.output, &clean.path), report)?;
        } else {
            report.set_verdict((Verdict::Ran, "no answer file to compare with".to_owned()));
        }
        self.overrule_if_rejected(input, &attempt.output, report)?;
        let is_shown = self.shows_all_output || report.verdict != Verdict::Accepted;
        if is_shown && report.evidence.got.is_none() {
            report.evidence.output = preview(&attempt.output);
        }
        let differs = report.verdict == Verdict::WrongAnswer || report.undecided.is_some();
        if differs && report.evidence.expected.is_none() {
            report.evidence.answer = answer_file.as_deref().map(preview).unwrap_or_default();
        }
        Ok(())
    }

    pub(super) fn record_result(
        &self,
        result: &CheckerResult,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        report.set_verdict((result.verdict, result.message.clone()));
        if result.verdict == Verdict::Ran && result.is_zero {
            report.undecided = Some(Undecided::ScoresZero);
        }
        match (&self.scoreboard, result.score) {
            (Some(scoreboard), Some(score)) => scoreboard.add(&report.name, score, output),
            _ => Ok(()),
        }
    }

    /// Whether `output`, which is not the solution's, would be a wrong answer to this case.
    pub fn rejects(
        &self,
        runner: &mut Runner,
        input: &Input,
        output: &Path,
        answer: &Path,
    ) -> Result<bool> {
        let clean = cleaned(answer, runner, "answer")?;
        Ok(match &self.checker {
            Some(checker) => {
                checker.judge(runner, Question::new(input, output, Some(&clean.path)))?.verdict
                    == Verdict::WrongAnswer
            }
            None => {
                matches!(self.compare(input, output, answer, &clean)?, Comparison::Different(_))
            }
        })
    }

    /// Whether the solution reads a plain input and prints a plain output: with no driver around
    /// it, and no interactor.
    pub(super) fn is_plain(&self) -> bool {
        self.interactor.is_none() && self.solution.signature().is_none()
    }

    /// Runs a build of the solution with no interactor, and judges nothing.
    pub(super) fn attempt(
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
    ) -> Result<(Input, Job)> {
        let input = self.stage(runner, input)?;
        let mut job = Attempt::job(runner, build, Role::Solution, &input, &self.problem.settings)?;
        adjust(&mut job);
        Ok((input, job))
    }

    /// Runs another build of the solution on a case, only to see how it ends.
    pub(super) fn rerun(
        &self,
        runner: &mut Runner,
        build: &Executable,
        (input, answer): (&Path, Option<&Path>),
        adjust: impl FnOnce(&mut Job),
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            return Ok(self.attempt(runner, build, input, adjust)?.outcome);
        };
        let (input, job) = self.job(runner, build, input, adjust)?;
        let answer = cleaned_answer(answer, runner)?;
        let call = interactor.call(runner, &input.path, answer.as_ref().map(|a| &*a.path))?;
        Ok(runner.converse(job, call.job)?.solution)
    }
}

fn cleaned_answer(answer: Option<&Path>, runner: &Runner) -> Result<Option<Clean>> {
    let Some(answer) = answer else { return Ok(None) };
    Ok(Some(cleaned(answer, runner, "answer")?))
}
