//! Runs rival commands in turns, and prints their median times as a table.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// One of the commands that do the same job.
pub struct Runner<'r> {
    name: &'r str,
    job: Job<'r>,
    status: i32,
}

enum Job<'r> {
    /// Prepares one run, off the clock, and gives its command.
    Command(Box<dyn FnMut() -> Command + 'r>),
    /// Does one run, and gives the part of its time that counts.
    Timed(Box<dyn FnMut() -> Duration + 'r>),
}

impl<'r> Runner<'r> {
    pub fn new(name: &'r str, command: impl FnMut() -> Command + 'r) -> Self {
        Runner { name, job: Job::Command(Box::new(command)), status: 0 }
    }

    /// For what is not a command from its start to its end. Its memory is not measured.
    pub fn timed(name: &'r str, run: impl FnMut() -> Duration + 'r) -> Self {
        Runner { name, job: Job::Timed(Box::new(run)), status: 0 }
    }

    /// The script may write the file `got`. Freeing an earlier run's is no part of its job.
    pub fn shell(name: &'r str, folder: &'r Path, script: &'r str) -> Self {
        Self::new(name, move || {
            let _ = std::fs::remove_file(folder.join("got"));
            let mut shell = Command::new("sh");
            shell.args(["-ec", script]).current_dir(folder);
            shell
        })
    }

    pub fn exiting(self, status: i32) -> Self {
        Runner { status, ..self }
    }

    /// Seconds, and the peak MiB of the largest process.
    fn run(&mut self) -> (f64, f64) {
        let mut command = match &mut self.job {
            Job::Command(command) => command(),
            Job::Timed(run) => return (run().as_secs_f64(), f64::NAN),
        };
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let (status, peak) = wait(command.spawn().unwrap());
        assert_eq!(status, self.status, "{command:?}");
        (start.elapsed().as_secs_f64(), peak)
    }
}

pub fn heading() {
    println!("\n| Job | Command | Time | Ratio | Peak memory |\n|---|---|--:|--:|--:|");
}

/// Each ratio is to the first runner. More than one round starts with a warm-up.
pub fn race<'r>(job: &str, rounds: usize, runners: impl IntoIterator<Item = Runner<'r>>) {
    let mut runners: Vec<(Runner, Vec<(f64, f64)>)> =
        runners.into_iter().map(|runner| (runner, Vec::new())).collect();
    let warm_up = usize::from(rounds > 1);
    for _ in 0..warm_up + rounds {
        runners.iter_mut().for_each(|(runner, runs)| runs.push(runner.run()));
    }
    let mut first = None;
    for (runner, mut runs) in runners {
        let runs = &mut runs[warm_up..];
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let seconds = runs[runs.len() / 2].0;
        let peak = runs.iter().map(|run| run.1).fold(f64::NAN, f64::max);
        let job = if first.is_none() { job } else { "" };
        let ratio = seconds / *first.get_or_insert(seconds);
        let time = match seconds {
            ..0.1 => format!("{:.1} ms", seconds * 1e3),
            ..1.0 => format!("{:.0} ms", seconds * 1e3),
            _ => format!("{seconds:.2} s"),
        };
        let peak = if peak.is_nan() { String::new() } else { format!("{peak:.0} MiB") };
        println!("| {job} | {} | {time} | {ratio:.2} | {peak} |", runner.name);
    }
}

#[cfg(unix)]
fn wait(child: Child) -> (i32, f64) {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    let per_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let status = if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 };
    (status, usage.ru_maxrss as f64 / f64::from(per_mib))
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> (i32, f64) {
    (child.wait().unwrap().code().unwrap_or(-1), f64::NAN)
}

/// `ladle` with these arguments, in `scratch`, with its cache where it would be for a user.
pub fn ladle(scratch: &judge_tests::Scratch, args: &[&str]) -> Command {
    let mut command = scratch.command();
    command.args(args).env("LADLE_CACHE", "target/ladle");
    command
}

/// Saves `path` with a comment that it never had, so that no cache knows it.
pub fn edit(scratch: &judge_tests::Scratch, path: &str) {
    scratch.write(path, scratch.read(path) + "//\n");
}
