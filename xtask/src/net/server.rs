//! Serves browser extensions on loopback, and turns web pages away.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::loopback::Loopback;

const BODY_LIMIT: usize = 16 << 20;
const HEAD_LIMIT: usize = 32 << 10;
/// The time in which a whole request must arrive.
const REQUEST_TIME_LIMIT: Duration = Duration::from_secs(5);
/// The most clients that are served at once, on each IP family.
const CLIENT_LIMIT: usize = 128;

#[derive(Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim())
    }

    /// The body, if it is JSON of this shape.
    pub fn json<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(str::from_utf8(&self.body).ok()?).ok()
    }
}

#[derive(Debug)]
pub struct Response {
    status: u16,
    media_type: &'static str,
    pub body: String,
}

impl Response {
    pub fn text(status: u16, text: &str) -> Self {
        Response { status, media_type: "text/plain; charset=utf-8", body: text.to_owned() }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Response { status: 200, media_type: "application/json", body: value.to_string() }
    }

    /// It is no error if the client has left.
    pub fn send(&self, mut client: &TcpStream) {
        let Response { status, media_type, body } = self;
        let reason = if *status == 200 { "OK" } else { "Refused" };
        let message = format!(
            "HTTP/1.1 {status} {reason}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        let _ = client.write_all(message.as_bytes());
    }
}

pub trait Service: Send + Sync + 'static {
    /// Sends a response to `client`. Each request has a thread of its own.
    fn answer(&self, request: &Request, client: &TcpStream);

    /// Hears why a request was refused before it reached [`Service::answer`].
    fn refused(&self, _why: &str) {}
}

/// Serves in the background until the process ends.
pub fn serve(port: Loopback, service: impl Service) {
    let service: Arc<dyn Service> = Arc::new(service);
    for listener in port.listeners {
        let service = Arc::clone(&service);
        thread::spawn(move || accept(&listener, &service));
    }
}

fn accept(listener: &TcpListener, service: &Arc<dyn Service>) {
    // Each client's thread holds a clone, so the count of references counts the clients.
    let clients = Arc::new(());
    loop {
        let has_room = Arc::strong_count(&clients) <= CLIENT_LIMIT;
        // Without room or file descriptors, new clients queue until old ones time out.
        let Some(Ok((client, _))) = has_room.then(|| listener.accept()) else {
            thread::sleep(Duration::from_millis(20));
            continue;
        };
        let (service, slot) = (Arc::clone(service), Arc::clone(&clients));
        let _ = thread::Builder::new().spawn(move || {
            handle_connection(&client, &*service);
            drop(slot);
        });
    }
}

fn handle_connection(client: &TcpStream, service: &dyn Service) {
    let _ = client.set_write_timeout(Some(REQUEST_TIME_LIMIT));
    let mut reader = DeadlineReader { client, deadline: Instant::now() + REQUEST_TIME_LIMIT };
    match read_request(&mut reader) {
        Ok(Some(request)) => service.answer(&request, client),
        Ok(None) => {}
        Err(refusal) => {
            service.refused(&refusal.body);
            refusal.send(client);
            // Closing with bytes unread would reset the connection, and lose the response.
            let _ = client.shutdown(Shutdown::Write);
            let _ = io::copy(&mut reader, &mut io::sink());
        }
    }
}

/// Reads until one deadline, so that a trickle of bytes gains no time.
struct DeadlineReader<'a> {
    client: &'a TcpStream,
    deadline: Instant,
}

impl Read for DeadlineReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.client.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.client.read(buffer)
    }
}

fn stalled() -> Response {
    Response::text(408, &format!("it was not complete within {} s", REQUEST_TIME_LIMIT.as_secs()))
}

/// `None` where the client says nothing at all, as a browser's spare connection does.
fn read_request(reader: &mut DeadlineReader) -> Result<Option<Request>, Response> {
    let Some(mut request) = read_head(reader)? else { return Ok(None) };
    let length = admit(&request)?;
    if request.header("expect").is_some() {
        let _ = reader.client.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    let missing = length.saturating_sub(request.body.len());
    match reader.take(missing as u64).read_to_end(&mut request.body) {
        Ok(read) if read == missing => request.body.truncate(length),
        _ => return Err(stalled()),
    }
    Ok(Some(request))
}

/// The request, with as much of its body as came along with the head.
fn read_head(reader: &mut DeadlineReader) -> Result<Option<Request>, Response> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    while bytes.len() < HEAD_LIMIT {
        match reader.read(&mut chunk) {
            Ok(count @ 1..) => bytes.extend(&chunk[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            _ if bytes.is_empty() => return Ok(None),
            _ => return Err(stalled()),
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        let parsed = head.parse(&bytes).map_err(|_| Response::text(400, "it is not HTTP"))?;
        if let httparse::Status::Complete(end) = parsed {
            let pair = |header: &httparse::Header| {
                (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
            };
            return Ok(Some(Request {
                method: head.method.unwrap_or_default().to_owned(),
                path: head.path.unwrap_or_default().to_owned(),
                headers: head.headers.iter().map(pair).collect(),
                body: bytes[end..].to_vec(),
            }));
        }
    }
    Err(Response::text(431, &format!("its head is past the limit of {} KiB", HEAD_LIMIT >> 10)))
}

/// The length of the body, if the request may go on.
fn admit(request: &Request) -> Result<usize, Response> {
    if !request.header("origin").is_none_or(is_extension) {
        return Err(Response::text(403, "it comes from a web page"));
    }
    // A page can point its own domain at 127.0.0.1, but its Host then gives it away.
    if !request.header("host").is_some_and(is_this_machine) {
        return Err(Response::text(403, "its Host is not localhost"));
    }
    let length = request.header("content-length").unwrap_or("0").parse::<u64>();
    match length.ok().filter(|_| request.header("transfer-encoding").is_none()) {
        Some(length) if length <= BODY_LIMIT as u64 => Ok(length as usize),
        Some(_) => {
            let why = format!("its body is past the limit of {} MiB", BODY_LIMIT >> 20);
            Err(Response::text(413, &why))
        }
        None => Err(Response::text(411, "it has no valid Content-Length")),
    }
}

fn is_extension(origin: &str) -> bool {
    let schemes = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
    schemes.iter().any(|scheme| origin.starts_with(scheme))
}

fn is_this_machine(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name))
}
