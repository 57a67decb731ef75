//! `--events`: one JSON object a line on stdout, for as long as someone reads them.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::Result;
use serde::Serialize;

use super::status::Status;
use super::{json, wording};
use crate::base::cancel::Cancellation;
use crate::base::fault::Fault;
use crate::base::files;
use crate::base::lock::locked;
use crate::base::process::stdout_is_closed;
use crate::judge::{Activity, Event, ProblemReport, Progress};
use crate::workspace::{self, Problem};

/// The steps of one activity are told at most this often.
const PROGRESS_PERIOD: Duration = Duration::from_millis(50);
/// Nothing may be written for long, so the pipe is also looked at this often.
const READER_CHECK_PERIOD: Duration = Duration::from_millis(100);
/// The time that cancelled work has to remove its scratch files.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct EventStream {
    /// Cancelled once the reader has gone.
    cancellation: Cancellation,
    last_progress: Mutex<Option<(Activity, Instant)>>,
    /// For each name that has been sent, the solution that it stands for.
    named: Mutex<HashMap<String, PathBuf>>,
}

/// Sends `start`, runs the command, and sends its error if it has one, and `done`.
pub fn run(command: impl FnOnce(&EventStream) -> Result<Status>) -> Result<Status> {
    let stream = EventStream::default();
    stream.stop_when_unread();
    stream.send(&json::Event::Start { version: env!("CARGO_PKG_VERSION") });
    let result = command(&stream);
    if stream.cancellation.is_cancelled() {
        return Ok(Status::SetupAtFault);
    }
    if let Err(error) = &result {
        stream.send(&json::Event::error(&Fault::of(error)));
    }
    stream.done(result.as_ref().map_or_else(Status::from, |status| *status));
    result
}

impl EventStream {
    pub fn cancellation(&self) -> &Cancellation {
        &self.cancellation
    }

    pub fn send(&self, event: &impl Serialize) {
        let mut line = serde_json::to_vec(event).expect("an event has only strings as keys");
        line.push(b'\n');
        let mut stdout = std::io::stdout().lock();
        let written = stdout.write_all(&line).and_then(|()| stdout.flush());
        drop(stdout);
        if written.is_err() {
            self.cancellation.cancel();
        }
    }

    pub fn done(&self, status: Status) {
        self.send(&json::Event::Done { status: status as i32 });
    }

    pub fn send_judging(&self, problem: &Problem, event: Event) {
        let name = &self.unique_name(problem.name.clone(), &problem.entry);
        self.send(&match event {
            Event::Cases(cases) => json::Event::problem(name, problem, Some(cases)),
            Event::Progress(progress) if self.is_due(progress) => {
                json::Event::progress(name, progress)
            }
            Event::Warning(warning) => {
                json::Event::Warning { problem: name, message: wording::warning(warning) }
            }
            Event::Diagnostics(diagnostics) => json::Event::diagnostics(name, diagnostics),
            Event::ProvisionalCase(report) => json::Event::case(name, report, problem, true),
            Event::Case(report) => json::Event::case(name, report, problem, false),
            Event::Finished(report) => json::Event::verdict(name, report, Some(problem)),
            // The last two only sum up the cases that have been sent.
            Event::Progress(_) | Event::FirstLook(_) | Event::Failed(_) => return,
        });
    }

    pub fn send_unreadable(&self, report: &ProblemReport, entry: Option<&Path>) {
        let name = &match entry {
            Some(entry) => self.unique_name(workspace::problem_name(entry), entry),
            None => report.name.clone(),
        };
        self.send(&json::Event::diagnostics(name, &report.diagnostics));
        self.send(&json::Event::verdict(name, report, None));
    }

    /// Readers tell problems apart by name, so after `r1/a.rs`, `r2/a.rs` goes by its path.
    fn unique_name(&self, name: String, entry: &Path) -> String {
        let mut named = locked(&self.named);
        let first = named.entry(name.clone()).or_insert_with(|| entry.to_owned());
        if first == entry { name } else { files::shown(entry) }
    }

    fn is_due(&self, progress: Progress) -> bool {
        let mut last = locked(&self.last_progress);
        let is_too_soon = progress.done > 0
            && last.is_some_and(|(activity, sent)| {
                activity == progress.activity && sent.elapsed() < PROGRESS_PERIOD
            });
        if !is_too_soon {
            *last = Some((progress.activity, Instant::now()));
        }
        !is_too_soon
    }

    /// Once the reader has gone, cancels the work, and exits if that has not ended ladle soon.
    fn stop_when_unread(&self) {
        let cancellation = self.cancellation.clone();
        thread::spawn(move || {
            while !cancellation.is_cancelled() && !stdout_is_closed() {
                thread::sleep(READER_CHECK_PERIOD);
            }
            cancellation.cancel();
            thread::sleep(TIME_TO_STOP);
            process::exit(Status::SetupAtFault as i32);
        });
    }
}
