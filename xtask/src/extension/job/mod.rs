//! One bundle on its way through the extension: into the form, and back as a verdict.
//!
//! `submit` opens the form with a ticket in its address. The tab that has the ticket keeps
//! reporting what it sees, with the pairing's key.

mod events;
mod messages;
mod pages;
mod state;
#[cfg(test)]
mod tests;

use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use super::pairing::{self, Pairing};
use crate::base::lock::locked;
use crate::base::saved::Saved;
use crate::base::site::Address;
use crate::base::{fault, files};
use crate::bundle::Bundle;
use crate::net::loopback::Loopback;
use crate::net::server::{self, Request, Response, Service};
use crate::workspace::{Problem, Workspace};
pub use events::TabEvent;
use messages::TabMessage;
pub use messages::{
    FailedTest, FieldCheck, FormChecks, FormSight, PressProgress, ReadyForm, SiteSubmission,
    SubmissionState,
};
use pages::JobPages;
use state::{JobState, TabReply};

/// A job that is on offer. It expires when this is dropped.
pub struct SubmitJob {
    /// The form's address, with the ticket.
    pub url: String,
    shared: Arc<Mutex<SharedState>>,
    events: Receiver<TabEvent>,
    sender: Sender<TabEvent>,
}

struct SharedState {
    state: JobState,
    last_heard: Instant,
}

impl SubmitJob {
    /// `None` where the user has no extension, or it does not serve the problem at `address`.
    pub fn offer(
        workspace: &Workspace,
        problem: &Problem,
        address: &Address,
        bundle: &Bundle,
        follows: bool,
    ) -> Result<Option<Self>> {
        let Some(site) = &problem.site else { return Ok(None) };
        let Some(pages) = JobPages::at(site, address) else { return Ok(None) };
        let Some(pairing) = Pairing::load()? else { return Ok(None) };
        let port = Loopback::bind(pairing.job_ports())
            .context("all its ports are busy; stop some `submit` that is still waiting")?;
        let ticket = format!("{}-{}", port.port, pairing::secret()?);
        let url = format!("{}#ladle={ticket}", pages.start);
        let state = JobState::new(pages, bundle.edition, follows);
        let shared = Arc::new(Mutex::new(SharedState { state, last_heard: Instant::now() }));
        let (sender, events) = mpsc::channel();
        let service = JobService {
            pairing,
            ticket,
            source: bundle.text.clone(),
            name: problem.name.clone(),
            saved: workspace.saved.clone(),
            shared: Arc::downgrade(&shared),
            events: sender.clone(),
        };
        server::serve(port, service);
        Ok(Some(SubmitJob { url, shared, events, sender }))
    }

    /// What happens next, if it does so within `limit`.
    pub fn next_event(&self, limit: Duration) -> Option<TabEvent> {
        self.events.recv_timeout(limit).ok()
    }

    /// How long the job's tab has said nothing.
    pub fn silence(&self) -> Duration {
        locked(&self.shared).last_heard.elapsed()
    }

    /// Adds to the tab's events, for a verdict that is learnt in another way.
    pub fn sender(&self) -> Sender<TabEvent> {
        self.sender.clone()
    }
}

struct JobService {
    pairing: Pairing,
    ticket: String,
    source: String,
    /// The problem's, for the drafts that go to `saved`.
    name: String,
    saved: Saved,
    shared: Weak<Mutex<SharedState>>,
    events: Sender<TabEvent>,
}

impl Service for JobService {
    fn answer(&self, request: &Request, client: &TcpStream) {
        let message: TabMessage = match self.pairing.admit(request, "/v2/job") {
            Ok(message) => message,
            Err(refusal) => {
                refusal.send(client);
                if self.pairing.has_key(request) {
                    let _ = self.events.send(TabEvent::Outdated);
                }
                return;
            }
        };
        let Some(shared) = self.shared.upgrade().filter(|_| message.ticket == self.ticket) else {
            return Response::text(410, "This job has expired.").send(client);
        };
        // The lock keeps the events in order. The reply goes first, as an event may end ladle.
        let mut shared = locked(&shared);
        let (reply, mut events) = shared.state.hear(message.tab, &message.page, message.report);
        if !matches!(reply, TabReply::Refusal(_)) {
            shared.last_heard = Instant::now();
        }
        let response = match reply {
            TabReply::Brief(brief) => Response::json(&json!(brief)),
            TabReply::Source => Response::json(&json!({ "source": self.source })),
            TabReply::Keep(text) => match self.saved.draft(&self.name, &text) {
                Ok(file) => {
                    let response = Response::json(&json!({ "file": files::shown(&file) }));
                    events.push(TabEvent::Kept(file));
                    response
                }
                Err(error) => {
                    let why = fault::message(&error);
                    Response::text(500, &format!("the editor's text cannot be saved: {why}"))
                }
            },
            TabReply::Refusal(why) => Response::text(409, why),
        };
        response.send(client);
        for event in events {
            let _ = self.events.send(event);
        }
    }
}
