//! Where a job waits for the cph-submit extension, inside whichever ladle holds its port.
//!
//! `submit` posts the job and stays on the line until the desk says whether it was taken. The
//! extension presses Submit unasked, so a job goes out once at most, and only while its sender is
//! still waiting.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::net::server::{Request, Response, Service};
use crate::settings::Config;
use crate::site::{Address, Site, Sites};

pub const PATH: &str = "/ladle/cph-submit";
pub const GREETING: &str = "ladle takes jobs here";
pub const TAKEN: &str = "taken";
pub const UNCLAIMED: &str = "unclaimed";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub problem_name: String,
    pub url: String,
    pub source_code: String,
    pub language_id: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Offer {
    pub job: Job,
    pub patience: Duration,
}

pub fn serves(site: &Site) -> bool {
    matches!(&*site.name, "codeforces" | "cses")
}

/// A problem's name and address as the extension needs them, if it serves that problem. Any other
/// address it would send to the Codeforces form, so the user's own rules for pages do not count.
pub fn served(address: &Address) -> Option<(String, String)> {
    let known = Sites::new(&Config::default());
    let site = known.at(&address.origin).filter(|site| serves(site))?;
    let page = site.page(address)?;
    // It has no permission for mirrors, nor for plain HTTP.
    Some((page.name().to_uppercase(), format!("https://{}{}", site.hosts[0], page.path())))
}

struct Waiting {
    job: Job,
    sender: TcpStream,
}

#[derive(Default)]
pub struct Desk {
    queue: Mutex<VecDeque<Arc<Waiting>>>,
    changed: Condvar,
}

impl Service for Desk {
    fn answer(&self, request: &Request, client: &TcpStream) {
        match (&*request.method, &*request.path) {
            // A web page can send a GET with no Origin, but not with a header of its choice.
            ("GET", "/getSubmit") if request.header("cph-submit") == Some("true") => {
                self.hand_out(client);
            }
            ("GET", PATH) => Response::text(200, GREETING).send(client),
            ("POST", PATH) => self.hold(request, client),
            _ => Response::text(404, "there is nothing here").send(client),
        }
    }
}

impl Desk {
    fn hand_out(&self, extension: &TcpStream) {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.retain(|waiting| is_connected(&waiting.sender));
        let Some(waiting) = queue.pop_front() else {
            return Response::json(&json!({ "empty": true })).send(extension);
        };
        let mut reply = json!(waiting.job);
        reply["empty"] = false.into();
        Response::json(&reply).send(extension);
        // Only now, since a sender that is itself the server exits on hearing it.
        Response::text(200, TAKEN).send(&waiting.sender);
        self.changed.notify_all();
    }

    fn hold(&self, request: &Request, client: &TcpStream) {
        let offer = serde_json::from_slice::<Offer>(&request.body).ok();
        let is_served = |url: &str| Address::parse(url).as_ref().and_then(served).is_some();
        let offer = offer.filter(|offer| is_served(&offer.job.url));
        let (Some(Offer { job, patience }), Ok(sender)) = (offer, client.try_clone()) else {
            return Response::text(400, "this is no job for cph-submit").send(client);
        };
        let own = Arc::new(Waiting { job, sender });
        let place = |queue: &VecDeque<_>| queue.iter().position(|other| Arc::ptr_eq(other, &own));
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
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
