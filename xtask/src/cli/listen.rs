//! `listen`: receives problems from Competitive Companion, and from ladle's own extension.

use std::collections::HashMap;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Child;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, Result};

use super::started::{self, Started};
use super::status::Status;
use super::{editor, terminal};
use crate::extension::pairing::Pairing;
use crate::extension::problems::{Click, Delivered, Receiver};
use crate::files;
use crate::import::companion::Received;
use crate::import::draft::Draft;
use crate::net::companion;
use crate::net::loopback::Loopback;
use crate::net::server::{self, Request, Service};
use crate::submit::queue::Queue;
use crate::workspace::Workspace;

/// Receive problems and whole contests from ladle's browser extension or Competitive Companion
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port for Companion [default: the first of Companion's own that is free]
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

enum Arrival {
    Companion(Box<Result<Received>>),
    Click(Click),
}

impl From<Result<Received>> for Arrival {
    fn from(received: Result<Received>) -> Self {
        Arrival::Companion(Box::new(received))
    }
}

impl From<Click> for Arrival {
    fn from(click: Click) -> Self {
        Arrival::Click(click)
    }
}

/// Companion and cph-submit share a port, so `listen` serves both.
struct Extensions {
    problems: Mutex<Sender<Arrival>>,
    queue: Queue,
}

impl Service for Extensions {
    fn answer(&self, request: &Request, client: &TcpStream) {
        match (&*request.method, &*request.path) {
            ("POST", "/") => companion::receive(request, client, &self.problems),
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
    let (sender, arrivals) = mpsc::channel();
    server::serve(bound, Extensions { problems: sender.clone().into(), queue: Queue::default() });
    let mut own_extension = OwnExtension { queue: sender, is_served: false, has_warned: false };
    let buttons = if own_extension.start_serving() { "ladle's button or " } else { "" };
    terminal::progress(format_args!(
        "Listening on port {port}. Click {buttons}Competitive Companion on a problem or a \
         contest; it goes to {solutions}. Ctrl-C stops."
    ));
    let mut inbox = Inbox::default();
    let mut counts = HashMap::<String, usize>::new();
    loop {
        let is_complete = match arrivals.recv_timeout(POLLING) {
            Ok(Arrival::Companion(received)) => inbox.receive(*received, &mut counts),
            Ok(Arrival::Click(click)) => {
                inbox.receive_click(click);
                true
            }
            Err(RecvTimeoutError::Timeout) => {
                inbox.open_editor();
                // Another `listen` may have ended meanwhile, or `ladle extension` have been run.
                inbox.has_gained_button |= own_extension.start_serving();
                false
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        inbox.flush();
        if args.once && is_complete {
            break;
        }
    }
    Ok(inbox.finish())
}

/// The port of ladle's extension, which only one `listen` can hold.
struct OwnExtension {
    queue: Sender<Arrival>,
    is_served: bool,
    has_warned: bool,
}

impl OwnExtension {
    /// Whether this call has taken the port. The first that fails says why.
    fn start_serving(&mut self) -> bool {
        if self.is_served {
            return false;
        }
        let Some(pairing) = Pairing::load().transpose() else { return false };
        match pairing.and_then(|pairing| self.serve(pairing)) {
            Ok(()) => self.is_served = true,
            Err(_) if self.has_warned => {}
            Err(error) => {
                self.has_warned = true;
                terminal::warning(&format!(
                    "ladle's button does not reach this `listen`: {error:#}"
                ));
            }
        }
        self.is_served
    }

    fn serve(&self, pairing: Pairing) -> Result<()> {
        let port = pairing.listen_port();
        let bound = Loopback::bind(&[port]).with_context(|| {
            format!("it will once port {port} is free, which another `listen` may be holding")
        })?;
        server::serve(bound, Receiver { pairing, queue: self.queue.clone() });
        Ok(())
    }
}

/// Starts the problems that come. While an editor has the terminal, it keeps what there is to say.
#[derive(Default)]
struct Inbox {
    unprinted: Vec<Result<Started>>,
    /// The solution for a terminal editor, which is opened once the rest of its contest has come.
    to_open: Option<(Workspace, PathBuf)>,
    editor: Option<Child>,
    has_failed: bool,
    /// The user is yet to be told that ladle's button has come to reach this `listen`.
    has_gained_button: bool,
}

impl Inbox {
    /// Whether it was the last of its contest. `counts` has how many of each have come.
    fn receive(&mut self, received: Result<Received>, counts: &mut HashMap<String, usize>) -> bool {
        let Received { draft, batch } = match received {
            Ok(received) => received,
            Err(error) => {
                self.unprinted.push(Err(error));
                return false;
            }
        };
        let (place, size) = batch.map_or((1, 1), |batch| {
            (*counts.entry(batch.id).and_modify(|count| *count += 1).or_insert(1), batch.size)
        });
        let started = self.start(Ok(draft), place == 1);
        self.announce(vec![started]);
        place >= size
    }

    fn receive_click(&mut self, Click { drafts, button }: Click) {
        let places = drafts.into_iter().enumerate();
        let started: Vec<_> = places.map(|(place, draft)| self.start(draft, place == 0)).collect();
        button.show(started.iter().map(|started| {
            started.as_ref().map(|it| Delivered { name: &it.stored.name, gaps: &it.gaps })
        }));
        self.announce(started);
    }

    fn start(&mut self, draft: Result<Draft>, is_first: bool) -> Result<Started> {
        // Found anew each time, so that changes to ladle.toml count.
        let workspace = Workspace::find()?;
        let started = started::store_one(&workspace, draft?, None)?;
        if is_first && self.editor.is_none() {
            self.to_open = Some((workspace, started.stored.main.clone()));
        }
        Ok(started)
    }

    fn announce(&mut self, started: Vec<Result<Started>>) {
        self.has_failed |= started.iter().any(Result::is_err);
        self.unprinted.extend(started);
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
            if std::mem::take(&mut self.has_gained_button) {
                terminal::progress("ladle's button now reaches this `listen`.");
            }
            for started in self.unprinted.drain(..) {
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
    let all = companion::PORTS.map(|port| port.to_string()).join(", ");
    match port {
        Some(port) => Loopback::bind(&[port]).with_context(|| {
            format!("port {port} is busy or barred; leave out --port to take a free one of {all}")
        }),
        None => Loopback::bind(&companion::PORTS).with_context(|| {
            format!("ports {all} are all busy; add one in Companion's options, and give --port")
        }),
    }
}
