//! The two ports on which `listen` receives problems: Competitive Companion's, and that of ladle's
//! own extension.

use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::extension::pairing::Pairing;
use crate::extension::problems::{Click, ClickService};
use crate::import::companion::Received;
use crate::net::companion;
use crate::net::loopback::Loopback;
use crate::net::server::{self, Request, Service};
use crate::submit::queue::Queue;

/// The problems of a contest come closer together than this.
const PAUSE: Duration = Duration::from_millis(300);

pub enum Arrival {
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

pub struct ProblemListener {
    /// Companion's.
    pub port: u16,
    arrivals: mpsc::Receiver<Arrival>,
    sender: Sender<Arrival>,
    serves_button: bool,
    has_failed_to_serve_button: bool,
}

impl ProblemListener {
    /// Serves Companion on `port`, or else on the first of its own ports that is free.
    /// `on_refusal` hears why a request was turned away.
    pub fn start(port: Option<u16>, on_refusal: fn(&str)) -> Result<Self> {
        let bound = bind(port)?;
        let port = bound.port;
        let (sender, arrivals) = mpsc::channel();
        let problems = Mutex::new(sender.clone());
        server::serve(bound, CompanionPort { problems, queue: Queue::default(), on_refusal });
        Ok(Self { port, arrivals, sender, serves_button: false, has_failed_to_serve_button: false })
    }

    /// The next arrival, or `None` after a pause in which no contest can still be coming.
    pub fn wait(&self) -> Option<Arrival> {
        self.arrivals.recv_timeout(PAUSE).ok()
    }

    /// Tries for the port of ladle's extension, which only one `listen` can hold, and gives whether
    /// this call has taken it. Only the first call that fails gives an error.
    pub fn take_button_port(&mut self) -> Result<bool> {
        if self.serves_button {
            return Ok(false);
        }
        let Some(pairing) = Pairing::load().transpose() else { return Ok(false) };
        match pairing.and_then(|pairing| self.serve_button(pairing)) {
            Ok(()) => self.serves_button = true,
            Err(_) if self.has_failed_to_serve_button => {}
            Err(error) => {
                self.has_failed_to_serve_button = true;
                return Err(error);
            }
        }
        Ok(self.serves_button)
    }

    fn serve_button(&self, pairing: Pairing) -> Result<()> {
        let port = pairing.listen_port();
        let bound = Loopback::bind(&[port]).with_context(|| {
            format!("it will once port {port} is free, which another `listen` may be holding")
        })?;
        server::serve(bound, ClickService { pairing, queue: self.sender.clone() });
        Ok(())
    }
}

/// Companion and cph-submit share a port, so this serves both.
struct CompanionPort {
    problems: Mutex<Sender<Arrival>>,
    queue: Queue,
    on_refusal: fn(&str),
}

impl Service for CompanionPort {
    fn answer(&self, request: &Request, client: &TcpStream) {
        match (&*request.method, &*request.path) {
            ("POST", "/") => companion::receive(request, client, &self.problems),
            _ => self.queue.answer(request, client),
        }
    }

    fn refused(&self, why: &str) {
        (self.on_refusal)(why);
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
