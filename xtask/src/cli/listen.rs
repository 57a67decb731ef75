//! `listen`: receives problems from Competitive Companion.

use std::collections::HashMap;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::started::{self, Started};
use super::status::Status;
use super::{editor, terminal};
use crate::files;
use crate::import::companion::Received;
use crate::import::draft::Draft;
use crate::import::listener;
use crate::net::loopback::Loopback;
use crate::net::server::{self, Request, Service};
use crate::submit::queue::Queue;
use crate::workspace::Workspace;

/// Receive problems and whole contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port [default: the first of Companion's own that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after one problem or one contest
    #[arg(long)]
    once: bool,
}

const EXAMPLES: &str = "\
Examples:
  ladle listen
  ladle listen --once
  ladle listen --port 4244

Only this machine can connect, and web pages are turned away.";

/// The problems of a contest come closer together than this.
const POLLING: Duration = Duration::from_millis(300);

/// Companion and cph-submit share a port, so `listen` serves both.
struct Extensions {
    problems: listener::Queue,
    queue: Queue,
}

impl Service for Extensions {
    fn answer(&self, request: &Request, client: &TcpStream) {
        match (&*request.method, &*request.path) {
            ("POST", "/") => listener::receive(request, client, &self.problems),
            _ => self.queue.answer(request, client),
        }
    }

    fn refused(&self, why: &str) {
        terminal::warning(&format!("refused a request: {why}"));
    }
}

pub fn run(args: Args) -> Result<Status> {
    let solutions = files::shown(&Workspace::find()?.solutions());
    let bound = bind(args.port)?;
    let port = bound.port;
    let (problems, queue) = mpsc::channel();
    server::serve(bound, Extensions { problems: problems.into(), queue: Queue::default() });
    terminal::progress(format_args!(
        "Listening on port {port}. Click Competitive Companion on a problem or a contest; \
         it goes to {solutions}. Ctrl-C stops."
    ));
    let mut inbox = Inbox::default();
    let mut counts = HashMap::<String, usize>::new();
    loop {
        let Received { draft, batch } = match queue.recv_timeout(POLLING) {
            Ok(Ok(received)) => received,
            Ok(Err(error)) => {
                inbox.unsaid.push(Err(error));
                inbox.flush();
                continue;
            }
            Err(RecvTimeoutError::Timeout) => {
                inbox.open_editor();
                inbox.flush();
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let (place, size) = batch.map_or((1, 1), |batch| {
            (*counts.entry(batch.id).and_modify(|count| *count += 1).or_insert(1), batch.size)
        });
        inbox.start(draft, place == 1);
        if args.once && place >= size {
            break;
        }
    }
    Ok(inbox.finish())
}

/// Starts the problems that come. While an editor has the terminal, it keeps what there is to say.
#[derive(Default)]
struct Inbox {
    unsaid: Vec<Result<Started>>,
    /// The solution for a terminal editor, which is opened once the rest of its contest has come.
    to_open: Option<(Workspace, PathBuf)>,
    editor: Option<Child>,
    has_failed: bool,
}

impl Inbox {
    fn start(&mut self, draft: Draft, is_first: bool) {
        // Found anew each time, so that changes to ladle.toml count.
        let started = Workspace::find().and_then(|workspace| {
            let started = started::store_quietly(&workspace, draft.into(), None, None)?;
            if is_first && self.editor.is_none() {
                self.to_open = Some((workspace, started.stored.main.clone()));
            }
            Ok(started)
        });
        self.has_failed |= started.is_err();
        self.unsaid.push(started);
        self.flush();
        if self.to_open.as_ref().is_some_and(|(workspace, _)| !editor::needs_terminal(workspace)) {
            self.open_editor();
        }
    }

    fn open_editor(&mut self) {
        if let Some((workspace, main)) = self.to_open.take() {
            self.editor = editor::start(&workspace, &main);
        }
    }

    fn flush(&mut self) {
        self.editor.take_if(|editor| !matches!(editor.try_wait(), Ok(None)));
        if self.editor.is_none() {
            for started in self.unsaid.drain(..) {
                let _ = started.and_then(|it| started::announce(&it)).inspect_err(terminal::error);
            }
        }
    }

    fn finish(mut self) -> Status {
        self.open_editor();
        let _ = self.editor.as_mut().map(Child::wait);
        self.flush();
        if self.has_failed { Status::SetupAtFault } else { Status::Success }
    }
}

fn bind(port: Option<u16>) -> Result<Loopback> {
    let all = listener::PORTS.map(|port| port.to_string()).join(", ");
    match port {
        Some(port) => Loopback::bind(&[port]).with_context(|| {
            format!("port {port} is busy or barred; leave out --port to take a free one of {all}")
        }),
        None => Loopback::bind(&listener::PORTS).with_context(|| {
            format!("ports {all} are all busy; add one in Companion's options, and give --port")
        }),
    }
}
