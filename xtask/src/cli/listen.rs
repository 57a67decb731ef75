//! `listen`: receives problems from Competitive Companion.

use std::collections::HashMap;
use std::net::TcpStream;
use std::sync::mpsc;

use anyhow::{Context, Result};

use super::status::Status;
use super::{started, terminal};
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
    let mut counts = HashMap::<String, usize>::new();
    let mut status = Status::Success;
    for received in queue {
        let Ok(Received { draft, batch }) = received.inspect_err(terminal::error) else { continue };
        let (place, size) = batch.map_or((1, 1), |batch| {
            (*counts.entry(batch.id).and_modify(|count| *count += 1).or_insert(1), batch.size)
        });
        if start(draft, place == 1).inspect_err(terminal::error).is_err() {
            status = Status::SetupAtFault;
        }
        if args.once && place >= size {
            break;
        }
    }
    Ok(status)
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

fn start(draft: Draft, is_first: bool) -> Result<()> {
    // Found anew each time, so that changes to ladle.toml count.
    let workspace = Workspace::find()?;
    let stored = started::store(&workspace, draft, None)?;
    if is_first {
        started::edit(&workspace, &stored);
    }
    Ok(())
}
