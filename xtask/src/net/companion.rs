//! Receives problems from Competitive Companion.

use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::mpsc::Sender;

use anyhow::Result;

use super::server::{Request, Response};
use crate::base::files;
use crate::base::lock::locked;
use crate::import::companion::{self, Received};

/// The ports to which Companion posts. 27121 is last, to leave it to CPH.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 6174, 4244, 1327, 27121];

/// Answers a request, and queues what it holds. Companion waits only 500 ms, so the work is left
/// for later. The lock keeps problems in the order in which they were answered.
pub fn receive<T: From<Result<Received>>>(
    request: &Request,
    client: &TcpStream,
    queue: &Mutex<Sender<T>>,
) {
    const ORIGIN: &str = "the request";
    let parsed =
        files::decode(&request.body, ORIGIN).and_then(|json| companion::parse(&json, ORIGIN));
    let (response, items) = match parsed {
        Ok(problems) => (Response::text(200, ""), problems.into_iter().map(Ok).collect()),
        Err(error) => (Response::text(400, &format!("{error:#}")), vec![Err(error)]),
    };
    // The answer goes first, since `listen --once` may exit as soon as the queue is worked off.
    let queue = locked(queue);
    response.send(client);
    let _ = items.into_iter().try_for_each(|item| queue.send(item.into()).ok());
}
