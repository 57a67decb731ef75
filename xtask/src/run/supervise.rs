//! Starts programs, holds them to their limits, and ends all that they started.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::capture::{Dialogue, Drain, Stderr};
use super::job::{Conversation, Exit, Job, Limit, Outcome, Side, Usage};
use super::platform::{self, Process, Waiter};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(5);

/// How long the interactor has, after the solution crashed, to show that it had rejected it
/// already. A solution often crashes on the `-1` that says so, before the interactor has exited.
const LAST_WORD: Duration = Duration::from_millis(300);

pub fn run(waiter: &Waiter, job: &Job) -> Result<Outcome> {
    let stdin = match &job.stdin {
        Some(path) => File::open(path).with_context(|| path.display().to_string())?.into(),
        None => Stdio::null(),
    };
    let stdout = File::create(&job.stdout).with_context(|| job.stdout.display().to_string())?;
    let _strays = Strays;
    let mut running = Running::start(job, stdin, stdout.into())?;
    let mut backstop = Backstop::new(job.limits.wall);
    while running.ended.is_none() {
        ensure!(waiter.pause(&[&running.process], TICK), "the tool has gone");
        running.check(0)?;
        if backstop.has_expired(running.usage.cpu) {
            running.stop(Some(Limit::Wall))?;
        }
    }
    platform::end_strays();
    running.outcome(0)
}

pub fn converse(waiter: &Waiter, [solution, interactor]: &[Job; 2]) -> Result<Conversation> {
    let _strays = Strays;
    let dialogue = Dialogue::default();
    let mut backstop = Backstop::new(solution.limits.wall);
    let (mut interactor, interactor_mouth, interactor_ear) = Running::piped(interactor)?;
    let (mut solution, solution_mouth, solution_ear) = Running::piped(solution)?;
    let mut channels = [
        Channel::open(&dialogue, Side::Solution, solution_mouth, interactor_ear)?,
        Channel::open(&dialogue, Side::Interactor, interactor_mouth, solution_ear)?,
    ];
    let mut first_to_end = None;
    while solution.ended.is_none() || interactor.ended.is_none() {
        let live = [&solution, &interactor].into_iter().filter(|side| side.ended.is_none());
        let live: Vec<&Process> = live.map(|side| &side.process).collect();
        ensure!(waiter.pause(&live, TICK), "the tool has gone");
        solution.check(dialogue.sent(Side::Solution))?;
        interactor.check(dialogue.sent(Side::Interactor))?;
        if solution.ended.is_none() {
            if backstop.has_expired(solution.usage.cpu + interactor.usage.cpu) {
                // The interactor's last words would hide where the two were stuck.
                dialogue.close();
                solution.stop(Some(Limit::Wall))?;
            }
        } else if solution.since_end() > interactor.job.limits.wall {
            interactor.stop(Some(Limit::Wall))?;
        }
        first_to_end = first_to_end.or_else(|| first_of(&solution, &interactor));
        for (channel, speaker) in channels.iter_mut().zip([&solution, &interactor]) {
            if first_to_end.is_some() || speaker.ended.is_none() && channel.was_hung_up() {
                channel.ear = None;
            }
        }
    }
    platform::end_strays();
    for channel in channels {
        channel.relay.finish();
    }
    Ok(Conversation {
        solution: solution.outcome(dialogue.sent(Side::Solution))?,
        interactor: interactor.outcome(0)?,
        first_to_end: first_to_end.unwrap_or(Side::Solution),
        dialogue: dialogue.finish(),
    })
}

/// One direction of a dialogue.
struct Channel {
    relay: Drain,
    /// Held open, so that the listener cannot react to the speaker's end before that is recorded.
    ear: Option<Arc<PipeWriter>>,
    silent_since: Option<Instant>,
}

impl Channel {
    /// A process that is exiting has closed its stdout for less time than this.
    const EXITING: Duration = Duration::from_millis(100);

    fn open(dialogue: &Dialogue, from: Side, mouth: PipeReader, ear: PipeWriter) -> Result<Self> {
        let ear = Arc::new(ear);
        let relay = dialogue.relay(from, mouth, Arc::clone(&ear))?;
        Ok(Channel { relay, ear: Some(ear), silent_since: None })
    }

    /// Whether a speaker that lives on has closed its stdout.
    fn was_hung_up(&mut self) -> bool {
        self.relay.has_ended()
            && self.silent_since.get_or_insert_with(Instant::now).elapsed() > Self::EXITING
    }
}

fn first_of(solution: &Running, interactor: &Running) -> Option<Side> {
    let crashed = |end: &End| end.stopped_for.is_none() && end.exit != Exit::Status(0);
    match (&solution.ended, &interactor.ended) {
        (Some(end), _) if !crashed(end) => Some(Side::Solution),
        (_, Some(_)) => Some(Side::Interactor),
        (Some(_), None) if solution.since_end() > LAST_WORD => Some(Side::Solution),
        _ => None,
    }
}

/// Ends, on every way out, the processes that left their group.
struct Strays;

impl Drop for Strays {
    fn drop(&mut self) {
        platform::end_strays();
    }
}

/// The wall-clock limit. It spares a program that is working, and only slowed by a busy machine.
struct Backstop {
    limit: Duration,
    started: Instant,
    /// When the current window began, and the CPU time until then.
    window: (Instant, Duration),
}

impl Backstop {
    const WINDOW: Duration = Duration::from_millis(500);
    /// Less CPU time than this in a window is idling.
    const WORK: Duration = Duration::from_millis(10);
    /// Even a working program is stopped at this multiple of the limit.
    const PATIENCE: u32 = 10;

    fn new(limit: Duration) -> Self {
        let started = Instant::now();
        Backstop { limit, started, window: (started, Duration::ZERO) }
    }

    fn has_expired(&mut self, cpu: Duration) -> bool {
        let (began, cpu_before) = self.window;
        if began.elapsed() < Self::WINDOW {
            return false;
        }
        self.window = (Instant::now(), cpu);
        let is_idle = cpu.saturating_sub(cpu_before) < Self::WORK;
        self.started.elapsed() > self.limit * if is_idle { 1 } else { Self::PATIENCE }
    }
}

struct Running<'j> {
    job: &'j Job,
    process: Process,
    stderr: Stderr,
    started: Instant,
    usage: Usage,
    ended: Option<End>,
}

struct End {
    at: Instant,
    exit: Exit,
    stopped_for: Option<Limit>,
}

impl<'j> Running<'j> {
    fn start(job: &'j Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let (stderr, stderr_writer) = io::pipe()?;
        let mut command = Command::new(&job.program);
        command.args(&job.arguments).envs(job.environment.clone()).current_dir(&job.folder);
        command.stdin(stdin).stdout(stdout).stderr(stderr_writer);
        let started = Instant::now();
        let process = Process::spawn(command, job.limits)
            .with_context(|| format!("cannot start {}", job.program.display()))?;
        let stderr = Stderr::capture(stderr)?;
        Ok(Running { job, process, stderr, started, usage: Usage::default(), ended: None })
    }

    /// Starts it, and gives the far ends of its stdout and its stdin.
    fn piped(job: &'j Job) -> Result<(Self, PipeReader, PipeWriter)> {
        let (stdin, ear) = io::pipe()?;
        let (mouth, stdout) = io::pipe()?;
        Ok((Self::start(job, stdin.into(), stdout.into())?, mouth, ear))
    }

    /// Notices that it has ended, or ends it if it is past a limit.
    fn check(&mut self, piped_bytes: u64) -> Result<()> {
        if self.ended.is_some() || self.process.has_ended() {
            return self.stop(None);
        }
        self.usage = self.process.usage().unwrap_or(self.usage);
        // With a stack as large as the memory limit, endless recursion passes the limit just
        // before it overflows. The headroom lets it get that far, and be named for what it is.
        let headroom = (self.job.limits.memory / 16).max(8 << 20);
        match self.exceeded(headroom, piped_bytes) {
            Some(limit) => self.stop(Some(limit)),
            None => Ok(()),
        }
    }

    fn exceeded(&self, headroom: u64, piped_bytes: u64) -> Option<Limit> {
        let Job { limits, stdout, named_output, .. } = self.job;
        let files = std::iter::once(stdout).chain(named_output);
        let mut sizes = files.flat_map(fs::metadata).map(|file| file.len()).chain([piped_bytes]);
        if sizes.any(|size| size > limits.output) {
            Some(Limit::Output)
        } else if self.usage.memory > limits.memory + headroom {
            Some(Limit::Memory)
        } else {
            (self.usage.cpu > limits.cpu).then_some(Limit::Cpu)
        }
    }

    fn stop(&mut self, stopped_for: Option<Limit>) -> Result<()> {
        if self.ended.is_none() {
            let at = Instant::now();
            let (exit, usage) = self.process.end()?;
            self.usage = Usage { cpu: usage.cpu, memory: usage.memory.max(self.usage.memory) };
            self.ended = Some(End { at, exit, stopped_for });
        }
        Ok(())
    }

    fn since_end(&self) -> Duration {
        self.ended.as_ref().map_or(Duration::ZERO, |end| end.at.elapsed())
    }

    fn outcome(self, piped_bytes: u64) -> Result<Outcome> {
        let measured = self.exceeded(0, piped_bytes);
        let End { at, mut exit, stopped_for } = self.ended.context("it is still running")?;
        let mut exceeded = stopped_for.or(measured);
        let stderr = self.stderr.finish();
        // Rust's runtime says why it aborts.
        let aborted_for = |words: &str| stderr.lines().rev().take(4).any(|l| l.contains(words));
        if matches!(exit, Exit::Killed(_)) && aborted_for("has overflowed its stack") {
            exit = Exit::StackOverflow;
        } else if matches!(exit, Exit::Killed(_)) && aborted_for("memory allocation of ") {
            exceeded = Some(Limit::Memory);
        }
        exceeded.take_if(|_| exit == Exit::StackOverflow);
        let (Usage { cpu, memory }, wall) = (self.usage, at - self.started);
        Ok(Outcome { exit, exceeded, cpu, wall, peak_memory: memory, stderr })
    }
}
