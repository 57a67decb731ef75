//! Runs LeetCode cases one after another in one process, as the site does.
//!
//! Each has passed in a process of its own, which gave its time and memory. Here a `static` keeps
//! what the case before left in it.

use std::fs;
use std::time::Duration;

use anyhow::Result;

use super::Referee;
use super::repeats::words_of;
use crate::judge::program::Attempt;
use crate::judge::report::{CaseReport, Cause, Hint, Verdict, preview};
use crate::leetcode;
use crate::run::{Outcome, Runner, Spent};
use crate::workspace::cases::Case;

/// What one process has made of several cases.
struct JointRun {
    /// One for each case that it finished.
    answers: Vec<String>,
    outcome: Outcome,
}

impl Referee<'_> {
    /// Whether the site keeps one process for all cases.
    pub fn shares_process(&self) -> bool {
        self.solution.signature().is_some()
    }

    /// Fails those of `reports` that do not pass after the cases before them.
    pub fn check_in_one_process(
        &self,
        runner: &mut Runner,
        reports: &mut [CaseReport],
    ) -> Result<()> {
        let indices =
            Vec::from_iter((0..reports.len()).filter(|&i| !reports[i].verdict.is_failure()));
        // The site has other cases in another order, so each also gets a turn after all the rest.
        // `1 2 3` is followed by `3 2 1 3`, which repeats even a single case.
        let backwards = Vec::from_iter(indices.iter().rev().chain(indices.last()).copied());
        for order in [indices, backwards] {
            let passed = Vec::from_iter(order.iter().map(|&index| &reports[index]));
            let worse = self.worse_in_one_process(runner, &passed)?;
            let has_failed = worse.iter().any(|(_, report)| report.verdict.is_failure());
            for (position, report) in worse {
                reports[order[position]] = report;
            }
            if has_failed {
                break;
            }
        }
        Ok(())
    }

    /// The position and the new report of each case that does worse after those before it.
    /// `passed` says how each did in a process of its own.
    pub fn worse_in_one_process(
        &self,
        runner: &mut Runner,
        passed: &[&CaseReport],
    ) -> Result<Vec<(usize, CaseReport)>> {
        if passed.len() < 2 {
            return Ok(Vec::new());
        }
        let run = self.run_jointly(runner, passed)?;
        let (mut worse, mut hint) = (Vec::new(), None);
        // After a crash, the remaining cases have not run.
        for (position, &alone) in passed.iter().enumerate().take(run.answers.len() + 1) {
            let mut report = self.report_on(runner, &run, position, alone)?;
            if !report.is_worse_than(alone) {
                continue;
            }
            let hint = hint.get_or_insert_with(|| {
                if position > 0 && self.worse_by_chance(runner, alone).is_none() {
                    Hint::OnlyAfterAnotherCase
                } else {
                    Hint::OnlyInSomeRuns
                }
            });
            if report.verdict != Verdict::Failed {
                report.hints.push(hint.clone());
            }
            worse.push((position, report));
        }
        Ok(worse)
    }

    /// Whether the last of these fails after the others.
    pub fn fails_last(&self, runner: &mut Runner, passed: &[&CaseReport]) -> Result<bool> {
        let (run, last) = (self.run_jointly(runner, passed)?, passed.len() - 1);
        Ok(run.answers.len() >= last
            && self.report_on(runner, &run, last, passed[last])?.verdict.is_failure())
    }

    /// The answer to the last of `cases`, if one process gets through them all.
    pub fn last_answer_in_one_process(
        &self,
        runner: &mut Runner,
        cases: &[Case],
    ) -> Result<Option<String>> {
        let unmeasured = Vec::from_iter(cases.iter().map(CaseReport::new));
        let passed = Vec::from_iter(&unmeasured);
        let mut answers = self.run_jointly(runner, &passed)?.answers;
        Ok(if answers.len() == cases.len() { answers.pop() } else { None })
    }

    fn run_jointly(&self, runner: &mut Runner, passed: &[&CaseReport]) -> Result<JointRun> {
        let mut job = self.solution.job(runner, "solution", Vec::new())?;
        let mut feed = String::new();
        for alone in passed {
            feed.extend(self.stage(runner, &alone.case.input)?.leetcode.map(|(case, _)| case.feed));
            // The limits are for each case, and the driver frees no answer.
            let time = Duration::from_secs_f64(2.0 * alone.cpu_ms.max(alone.wall_ms) / 1000.0);
            job.limits.cpu += time;
            job.limits.wall += time;
            job.limits.memory += alone.peak_kib << 10;
        }
        job.limits.output = job.limits.output.saturating_mul(passed.len() as u64);
        let answers = runner.file_with("joint.answers", "")?;
        job.arguments.extend(leetcode::driver_arguments(&answers, job.limits.stack, passed.len()));
        (job.stdin, job.named_output) =
            (Some(runner.file_with("joint.feed", feed)?), Some(answers.clone()));
        let (outcome, _) = runner.run_solution(job)?;
        let written = fs::read(&answers)?;
        let written = String::from_utf8_lossy(&written);
        let finished = written.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        Ok(JointRun { answers: finished.map(str::to_owned).collect(), outcome })
    }

    /// The report on the case at `position`, with the figures that it had alone.
    fn report_on(
        &self,
        runner: &mut Runner,
        run: &JointRun,
        position: usize,
        alone: &CaseReport,
    ) -> Result<CaseReport> {
        let case = &alone.case;
        let answer = run.answers.get(position);
        let attempt = Attempt {
            outcome: if answer.is_some() { Outcome::default() } else { run.outcome.clone() },
            output: runner.file_with("joint.answer", answer.map_or("", String::as_str))?,
            prints: None,
            wrote_nothing: false,
            spent: Spent::default(),
        };
        let (input, mut report) = (self.stage(runner, &case.input)?, CaseReport::new(case));
        self.assess(runner, &input, &attempt, case.answer.as_deref(), &mut report)?;
        report.evidence.input = Some(preview(&input.path));
        // With no answer to compare with, there is still the result that it gives alone.
        let has_one_answer = !self.problem.settings.several_answers && self.checker.is_none();
        if let Some(answer) = answer.filter(|_| has_one_answer && case.answer.is_none()) {
            let usual = self.printed_words(runner, case)?;
            if words_of(answer) != usual && self.always_prints(runner, case, &usual)? {
                report.set_verdict(Verdict::WrongAnswer, Cause::OtherAnswerAlone(usual));
            }
        }
        let CaseReport { cpu_ms, wall_ms, peak_kib, .. } = *alone;
        Ok(CaseReport { cpu_ms, wall_ms, peak_kib, ..report })
    }
}
