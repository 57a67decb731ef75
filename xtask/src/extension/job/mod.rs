//! One bundle on its way through the extension: into the form, and back as a verdict.
//!
//! `submit` opens the form with a ticket in its address. The tab that has the ticket reports what
//! it sees, with the pairing's key, and each reply tells it its next step.

mod messages;
mod state;
mod target;
#[cfg(test)]
mod tests;

use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::pairing::{self, Pairing};
use crate::bundle::Bundle;
use crate::lock::locked;
use crate::net::loopback::Loopback;
use crate::net::server::{self, Request, Response, Service};
use crate::workspace::Problem;
use messages::Message;
pub use messages::{Event, FailedTest, SiteSubmission, SubmissionState};
use state::JobState;
use target::JobPages;

/// A job that is on offer. It expires when this is dropped.
pub struct SubmitJob {
    /// The form's address, with the ticket.
    pub url: String,
    _state: Arc<Mutex<JobState>>,
    events: Receiver<Event>,
    sender: Sender<Event>,
}

impl SubmitJob {
    /// `None` where the user has no extension, or it does not serve this problem.
    pub fn offer(problem: &Problem, bundle: &Bundle) -> Result<Option<Self>> {
        let Some(target) = JobPages::of(problem).filter(|_| !pairing::is_absent()) else {
            return Ok(None);
        };
        let Some(pairing) = Pairing::load()? else { return Ok(None) };
        let port = Loopback::bind(pairing.job_ports())
            .context("all its ports are busy; stop some `submit` that is still waiting")?;
        let ticket = format!("{}-{}", port.port, pairing::secret()?);
        let url = format!("{}#ladle={ticket}", target.form());
        let state =
            Arc::new(Mutex::new(JobState::new(target, bundle.text.clone(), bundle.edition)));
        let (sender, events) = mpsc::channel();
        let service =
            JobService { pairing, ticket, state: Arc::downgrade(&state), events: sender.clone() };
        server::serve(port, service);
        Ok(Some(SubmitJob { url, _state: state, events, sender }))
    }

    /// What happens next, if it does so by `deadline`.
    pub fn next_event(&self, deadline: Instant) -> Option<Event> {
        self.events.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
    }

    /// For a verdict that is learnt in another way.
    pub fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }
}

struct JobService {
    pairing: Pairing,
    ticket: String,
    state: Weak<Mutex<JobState>>,
    events: Sender<Event>,
}

impl Service for JobService {
    fn answer(&self, request: &Request, client: &TcpStream) {
        let message: Message = match self.pairing.admit(request, "/v1/job") {
            Ok(message) => message,
            Err(refusal) => return refusal.send(client),
        };
        let Some(state) = self.state.upgrade().filter(|_| message.ticket == self.ticket) else {
            return Response::text(410, "This job has expired.").send(client);
        };
        // The lock keeps the events in order. The reply goes first, as an event may end ladle.
        let mut state = locked(&state);
        let (step, event) = state.hear(&message.page, message.report);
        Response::json(&json!(step)).send(client);
        if let Some(event) = event {
            let _ = self.events.send(event);
        }
    }
}
