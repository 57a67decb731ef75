//! Runs [`crate::isolate`] on a case's files, with the real solution, brute force and checker.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Diagnosis;
use super::builds::Builds;
use crate::compile::instrument::Instrumented;
use crate::isolate::{self, FailedCase, FailingTest, Programs, Run, Stop};
use crate::judge::checker::Question;
use crate::judge::program::{Attempt, Executable, Role, StagedInput, cleaned};
use crate::judge::referee::Referee;
use crate::judge::report::{CaseReport, RunFault, Verdict};
use crate::run::{Job, Runner};

/// How long the failing tests of one problem are searched for, without and with `--isolate`.
pub const SEARCH_TIME: Duration = Duration::from_secs(5);
pub const LONG_SEARCH_TIME: Duration = Duration::from_secs(60);
/// An input, an answer and some dozens of outputs are held in memory.
const SIZE_LIMIT: u64 = 32 << 20;
/// No search takes fewer runs than this.
const FEWEST_RUNS: u32 = 10;
/// One run of the brute force may take this fraction of the time that is left.
const BRUTE_SHARE: u32 = 4;

pub struct Isolator<'i> {
    referee: &'i Referee<'i>,
    builds: &'i Builds<'i>,
    deadline: Instant,
}

impl<'i> Isolator<'i> {
    /// All its searches together get `time`.
    pub fn new(Diagnosis { referee, builds }: Diagnosis<'i>, time: Duration) -> Self {
        Isolator { referee, builds, deadline: Instant::now() + time }
    }

    /// The time that this takes is not the search's. A half-typed one is only no evidence.
    fn brute_force(&mut self) -> Option<Arc<Executable>> {
        let began = Instant::now();
        let brute = self.builds.brute_force().ok().flatten();
        self.deadline += began.elapsed();
        brute
    }

    /// The test behind a wrong answer or a crash. `runner` only lends its scratch folder.
    pub fn find(&mut self, runner: &Runner, report: &CaseReport) -> Result<FailingTest, Stop> {
        let is_crash = report.verdict == Verdict::RuntimeError;
        if !self.referee.is_plain() || !report.verdict.is_wrong_or_crash() {
            return Err(Stop::NoClaim);
        }
        let input =
            read(runner, &report.case.input, |start| isolate::count_of_tests(start).is_some())?;
        let answer =
            report.case.answer.as_ref().map(|answer| read(runner, answer, |_| true)).transpose()?;
        let brute = self.brute_force();
        let brute = brute.as_deref();
        self.until_deadline(|runner| {
            let mut programs = Processes {
                referee: self.referee,
                solution: &self.referee.solution,
                brute,
                runner,
                has_answer: answer.is_some(),
                // A solution that is short of input may loop for ever.
                time_limit: Duration::from_secs_f64((2.0 * report.cpu_ms + 25.0) / 1000.0),
                deadline: self.deadline,
                runs: 0,
            };
            let checked;
            let mut crash = if is_crash { programs.run(&input)?.crash } else { None };
            // Under `--debug`, it may have been the overflow checks that failed the case.
            if is_crash && crash.is_none() {
                checked = self.builds.get(Instrumented::Checked)?;
                (programs.solution, programs.time_limit) = (&checked, 2 * programs.time_limit);
                crash = Some(programs.run(&input)?.crash.ok_or(Stop::NoClaim)?);
            }
            let case = FailedCase {
                input: &input,
                answer: answer.as_deref(),
                rules: self.referee.checker.is_none().then(|| self.referee.arbiter().rules()),
                crash,
                is_multi_test: self.referee.problem.settings.multi_test,
                has_brute: brute.is_some(),
            };
            isolate::find(&case, &mut programs)
        })
    }

    /// Gives `search` a runner that is stopped at the deadline, whatever it is running.
    fn until_deadline<T>(
        &self,
        search: impl FnOnce(&mut Runner) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (timeout, _hook) = self.builds.schedule.cancellation.child();
        let (searching, ended) = mpsc::channel::<()>();
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(Stop::OutOfTime)?;
        let mut runner = Runner::until(&timeout)?;
        let result = thread::scope(|scope| {
            let timeout = &timeout;
            scope.spawn(move || {
                let _ = ended.recv_timeout(left);
                timeout.cancel();
            });
            let _searching = searching;
            search(&mut runner)
        });
        result.map_err(|stop| if Instant::now() < self.deadline { stop } else { Stop::OutOfTime })
    }
}

/// The clean text of a file that is small enough, and whose start is `promising`.
fn read(runner: &Runner, path: &Path, promising: impl Fn(&str) -> bool) -> Result<String, Stop> {
    if fs::metadata(path)?.len() > SIZE_LIMIT {
        return Err(Stop::NoClaim);
    }
    let (mut file, mut bytes) = (File::open(cleaned(path, runner, "whole")?.path)?, Vec::new());
    (&mut file).take(64).read_to_end(&mut bytes)?;
    if !promising(&String::from_utf8_lossy(&bytes)) {
        return Err(Stop::NoClaim);
    }
    file.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|_| Stop::NoClaim)
}

struct Processes<'p> {
    referee: &'p Referee<'p>,
    solution: &'p Executable,
    brute: Option<&'p Executable>,
    runner: &'p mut Runner,
    has_answer: bool,
    time_limit: Duration,
    deadline: Instant,
    runs: u32,
}

impl Processes<'_> {
    fn run(&mut self, input: &str) -> Result<Run> {
        let input = self.runner.file_with("part.in", input)?;
        let attempt =
            self.referee.attempt(self.runner, self.solution, &input, |job: &mut Job| {
                job.limits.shorten(self.time_limit, self.solution.limits.wall);
                job.limits.output = job.limits.output.min(SIZE_LIMIT);
            })?;
        let crash = match attempt.outcome.exceeded {
            Some(_) => {
                return Ok(Run { output: String::new(), crash: Some("past a limit".to_owned()) });
            }
            None => self.solution.fault(&attempt.outcome).0.map(kind_of_crash),
        };
        Ok(Run { output: String::from_utf8_lossy(&fs::read(&attempt.output)?).into_owned(), crash })
    }
}

/// A text that is equal for two crashes of one kind. That of a panic leaves out the numbers in its
/// message, which differ from test to test.
fn kind_of_crash(fault: RunFault) -> String {
    let RunFault::Panic(panic) = fault else { return format!("{fault:?}") };
    let message = panic.message.lines().next().unwrap_or_default();
    format!("{}: {}", panic.place, message.replace(|c: char| c.is_ascii_digit() || c == '-', ""))
}

impl Programs for Processes<'_> {
    fn solve(&mut self, input: &str) -> Result<Run, Stop> {
        let began = Instant::now();
        let run = self.run(input)?;
        self.runs += 1;
        // The first run is a short one. If even that is slow, nobody need wait for the deadline.
        let is_hopeless = self.runs == 1 && began + began.elapsed() * FEWEST_RUNS > self.deadline;
        if is_hopeless { Err(Stop::OutOfTime) } else { Ok(run) }
    }

    fn brute(&mut self, input: &str) -> Result<Option<String>, Stop> {
        let Some(brute) = self.brute else { return Ok(None) };
        let path = self.runner.file_with("part.in", input)?;
        let input = StagedInput::stage(self.runner, self.solution, &path, "the test")?;
        let settings = &self.referee.problem.settings;
        let mut job = Attempt::job(self.runner, brute, Role::Brute, &input, settings)?;
        let time = self.deadline.saturating_duration_since(Instant::now()) / BRUTE_SHARE;
        (job.limits.cpu, job.limits.wall, job.limits.output) = (time, time, SIZE_LIMIT);
        let attempt = Attempt::run(self.runner, Role::Brute, job)?;
        let has_answered = attempt.outcome.succeeded();
        Ok(has_answered.then(|| fs::read_to_string(&attempt.output).ok()).flatten())
    }

    fn checker_accepts(&mut self, input: &str, output: &str, answer: &str) -> Result<bool, Stop> {
        let checker = self.referee.checker.as_ref().ok_or(Stop::NoClaim)?;
        let input = self.runner.file_with("part.in", input)?;
        let output = self.runner.file_with("part.out", output)?;
        let answer = Some(self.runner.file_with("part.ans", answer)?).filter(|_| self.has_answer);
        let result =
            checker.judge(self.runner, Question::plain(&input, &output, answer.as_deref()))?;
        // A score is for a case as a whole.
        if result.score.is_some() {
            Err(Stop::NoClaim)
        } else {
            Ok(result.verdict == Verdict::Accepted)
        }
    }
}
