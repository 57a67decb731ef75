//! Gives the verdict on one case.

use std::path::Path;

use anyhow::{Result, bail};

use super::attempt::{Attempt, Input, Role};
use super::checker::Checker;
use super::clean::{Clean, cleaned};
use super::executable::Executable;
use super::overflow::check_for_overflow;
use super::pool::Pool;
use super::protocol::CheckerResult;
use super::report::{CaseReport, preview};
use super::scores::Scoreboard;
use super::time_use;
use super::verdict::Verdict;
use crate::compare::Comparison;
use crate::files;
use crate::prepare::{self, Overflow};
use crate::run::{Job, Outcome, Runner, Side, Stall};
use crate::settings::MoreSettings;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

/// A built solution, and all that is needed to judge it.
pub struct Referee<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub solution: Executable,
    pub(super) shows_all_output: bool,
    pub(super) scoreboard: Option<Scoreboard>,
    pub(super) checker: Option<Checker>,
    interactor: Option<Checker>,
    pub(super) more: MoreSettings,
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
            more: MoreSettings::default(),
        }
    }

    fn with_sites_build(workspace: &'a Workspace, problem: &'a Problem) -> Result<Self> {
        let program = prepare::solution(workspace, problem, Overflow::Wraps)?;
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
        self.checker = Checker::of_output(self.workspace, self.problem)?;
        self.more = self.problem.more_settings()?;
        self.build_interactor()
    }

    fn build_interactor(&mut self) -> Result<()> {
        self.interactor = Checker::interactor(self.workspace, self.problem)?;
        Ok(())
    }

    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Result<Self> {
        let mut referee = Self::with_sites_build(workspace, problem)?;
        referee.build_checkers()?;
        Ok(referee)
    }

    /// The checker and the interactor, where there are any.
    pub(crate) fn checkers(&self) -> impl Iterator<Item = &Executable> {
        self.checker.iter().chain(&self.interactor).map(|checker| &checker.executable)
    }

    /// Why no case can be judged, if that is so.
    pub(crate) fn why_not_judgeable(&self) -> Option<String> {
        (self.problem.settings.interactive && self.interactor.is_none()).then(|| {
            format!(
                "it compiles, but cannot be judged without an interactor; \
             `new {} --interactor` starts one",
                self.problem.name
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

    /// The checker and the interactor, where there are any.
    pub fn arbiters(&self) -> impl Iterator<Item = &Executable> {
        self.checkers()
    }

    /// Why no case can be judged, if that is so.
    pub fn obstacle(&self) -> Option<String> {
        self.why_not_judgeable()
    }

    /// Runs wrong answers and crashes again with overflow checks, or else `all` cases, and adds
    /// what that shows to their reports.
    pub fn seek_overflow(
        &self,
        pool: &mut Pool,
        cases: &[Case],
        reports: &mut [CaseReport],
        all: bool,
    ) -> Result<()> {
        check_for_overflow(self, pool, cases, reports, all)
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
            let complaints = format!("{}{}", report.message, report.evidence.stderr);
            judged = runner.ensure_room(&complaints).and(judged);
        }
        if let Err(error) = judged {
            report.set_verdict((Verdict::Failed, format!("{error:#}")));
        }
        report
    }

    fn try_judge(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&Path>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let input = Input::stage(runner, &self.solution, input, &files::shown(input))?;
        let clean = cleaned_answer(answer, runner)?;
        match &self.interactor {
            Some(interactor) => {
                let answer = clean.as_ref().map(|answer| &*answer.path);
                self.run_interactive(runner, interactor, &input, answer, report)?;
            }
            None => self.run(runner, &input, answer.zip(clean), report)?,
        }
        if report.verdict.is_failure() || report.undecided.is_some() {
            report.evidence.input = Some(preview(&input.path));
        }
        Ok(())
    }

    /// Records the figures of the solution's run, and gives its fault.
    fn record_run(&self, outcome: &Outcome, report: &mut CaseReport) -> Option<(Verdict, String)> {
        let (fault, stderr) = self.solution.fault(outcome);
        report.measure(outcome);
        report.evidence.stderr = stderr;
        fault
    }

    fn run(
        &self,
        runner: &mut Runner,
        input: &Input,
        answer: Option<(&Path, Clean)>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let settings = &self.problem.settings;
        let answer_file = answer.as_ref().map(|(_, clean)| clean.path.clone());
        let job = Attempt::job(runner, &self.solution, Role::Solution, input, settings)?;
        let attempt = Attempt::run(runner, Role::Solution, job)?;
        report.evidence.stdout = attempt.prints.as_deref().map(preview).unwrap_or_default();
        if let Some(fault) = self.record_run(&attempt.outcome, report) {
            report.set_verdict(fault);
            if let Some(hint) = time_use::hint(&attempt, &input.path) {
                report.add_line(&hint);
            }
        } else if attempt.wrote_nothing
            && let Some(name) = &settings.output_file
        {
            report.set_verdict((Verdict::WrongAnswer, format!("it did not write {name}")));
        } else if let Some(checker) = &self.checker {
            let result =
                checker.check_staged(runner, input, &attempt.output, answer_file.as_deref())?;
            self.record_result(result, &attempt.output, report)?;
        } else if let Some((original, clean)) = answer {
            let comparison = self.compare(input, &attempt.output, original, &clean)?;
            self.record_comparison(comparison, input, &attempt.output, report)?;
        } else {
            report.set_verdict((Verdict::Ran, "no answer file to compare with".to_owned()));
        }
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

    fn record_result(
        &self,
        result: CheckerResult,
        output: &Path,
        report: &mut CaseReport,
    ) -> Result<()> {
        report.set_verdict((result.verdict, result.message));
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
                checker.check_staged(runner, input, output, Some(&clean.path))?.verdict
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

    fn run_interactive(
        &self,
        runner: &mut Runner,
        interactor: &Checker,
        input: &Input,
        answer: Option<&Path>,
        report: &mut CaseReport,
    ) -> Result<()> {
        let call = interactor.interactor_call(runner, &input.path, answer)?;
        let mut job = self.solution.job(runner, "solution", Vec::new())?;
        // The solution gets the same extra time as an interactor that the system has yet to scan.
        job.limits.wall += call.job.limits.wall - interactor.executable.limits.wall;
        let output = job.stdout.clone();
        let (talk, stall) = runner.interact(job, call.job.clone())?;
        let mut result = interactor.read_result(&call, &talk.interactor);
        // The side that fails second may have failed only because the other had gone.
        if let Some((verdict, message)) = self.record_run(&talk.solution, report)
            && (talk.first_to_end == Side::Solution || !result.verdict.is_failure())
        {
            result = CheckerResult::unscored(verdict, message);
        }
        if result.verdict == Verdict::Accepted
            && let (Some(checker), Some(log)) = (&self.checker, &call.log)
        {
            let empty = runner.empty_file()?;
            let checked = checker.check(runner, &input.path, log, answer.or(Some(&empty)))?;
            let earlier_score = result.score.filter(|_| checked.verdict == Verdict::Accepted);
            result = CheckerResult { score: checked.score.or(earlier_score), ..checked };
        }
        self.record_result(result, &output, report)?;
        if let Some(stall) = stall {
            report.add_line(stall_message(stall));
        }
        if report.verdict.is_failure() {
            report.evidence.dialogue = talk.dialogue;
        }
        Ok(())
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
        let input = Input::stage(runner, build, input, &files::shown(input))?;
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
        let call =
            interactor.interactor_call(runner, &input.path, answer.as_ref().map(|a| &*a.path))?;
        Ok(runner.converse(job, call.job)?.solution)
    }
}

fn cleaned_answer(answer: Option<&Path>, runner: &Runner) -> Result<Option<Clean>> {
    let Some(answer) = answer else { return Ok(None) };
    Ok(Some(cleaned(answer, runner, "answer")?))
}

fn stall_message(stall: Stall) -> &'static str {
    match stall {
        Stall::BothReading => {
            "a deadlock: each side waits for the other; is a flush or a line feed missing?"
        }
        Stall::BothWriting => {
            "a deadlock: each side waits for the other to read; read the replies as they come"
        }
        Stall::NotListening => {
            "it keeps printing faster than the interactor reads, and does not read the replies"
        }
        Stall::BothIdle => "neither side was working; is a flush or a line feed missing?",
    }
}
