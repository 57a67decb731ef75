//! The queue in which a solution waits for the cph-submit extension, inside whichever ladle holds
//! its port.
//!
//! `submit` posts the solution and keeps its connection open until the queue says whether it was
//! taken. The extension presses Submit unasked, so a solution goes out once at most, and only while
//! its sender is still waiting.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::lock::locked;
use crate::base::settings::Config;
use crate::base::site::{Address, Sites};
use crate::net::server::{Request, Response, Service};

pub const PATH: &str = "/ladle/cph-submit";
pub const GREETING: &str = "ladle takes jobs here";
pub const TAKEN: &str = "taken";
pub const UNCLAIMED: &str = "unclaimed";

/// What the extension is sent.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CphJob {
    pub problem_name: String,
    pub url: String,
    pub source_code: String,
    pub language_id: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EnqueueRequest {
    pub job: CphJob,
    pub patience: Duration,
}

/// A problem's name and address as the extension needs them, if it supports that problem. Any other
/// address it would send to the Codeforces form, so the user's own rules for pages do not count.
pub fn supported_problem(address: &Address) -> Option<(String, String)> {
    let known = Sites::new(&Config::default());
    let site = known.at(&address.origin).filter(|site| site.has_cph_submit)?;
    let page = site.page(address)?;
    // It has no permission for mirrors, nor for plain HTTP.
    Some((page.name().to_uppercase(), format!("https://{}{}", site.hosts[0], page.path())))
}

struct QueuedJob {
    job: CphJob,
    sender: TcpStream,
}

#[derive(Default)]
pub struct Queue {
    entries: Mutex<VecDeque<Arc<QueuedJob>>>,
    changed: Condvar,
}

impl Service for Queue {
    fn answer(&self, request: &Request, client: &TcpStream) {
        match (&*request.method, &*request.path) {
            // A web page can send a GET with no Origin, but not with a header of its choice.
            ("GET", "/getSubmit") if request.header("cph-submit") == Some("true") => {
                self.dequeue(client);
            }
            ("GET", PATH) => Response::text(200, GREETING).send(client),
            ("POST", PATH) => self.enqueue(request, client),
            _ => Response::text(404, "there is nothing here").send(client),
        }
    }
}

impl Queue {
    fn dequeue(&self, extension: &TcpStream) {
        let mut queue = locked(&self.entries);
        queue.retain(|waiting| is_connected(&waiting.sender));
        let Some(waiting) = queue.pop_front() else {
            return Response::json(&json!({ "empty": true })).send(extension);
        };
        let mut reply = json!(waiting.job);
        reply["empty"] = false.into();
        Response::json(&reply).send(extension);
        // The sender is told last. It may be this very process, which exits once it has been told.
        Response::text(200, TAKEN).send(&waiting.sender);
        self.changed.notify_all();
    }

    fn enqueue(&self, request: &Request, client: &TcpStream) {
        let is_supported = |asked: &EnqueueRequest| {
            Address::parse(&asked.job.url).is_some_and(|it| supported_problem(&it).is_some())
        };
        let asked = request.json().filter(is_supported);
        let (Some(EnqueueRequest { job, patience }), Ok(sender)) = (asked, client.try_clone())
        else {
            return Response::text(400, "this is no job for cph-submit").send(client);
        };
        let own = Arc::new(QueuedJob { job, sender });
        let place = |queue: &VecDeque<_>| queue.iter().position(|other| Arc::ptr_eq(other, &own));
        let mut queue = locked(&self.entries);
        queue.push_back(Arc::clone(&own));
        let waited =
            self.changed.wait_timeout_while(queue, patience, |queue| place(queue).is_some());
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = place(&queue) {
            queue.remove(place);
            Response::text(200, UNCLAIMED).send(client);
        }
    }
}

/// Whether the other end is still there, and has not been stopped by Ctrl-C.
fn is_connected(stream: &TcpStream) -> bool {
    let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
    let is_open = peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    stream.set_nonblocking(false).is_ok() && is_open
}
