//! Asks a ladle on this machine.
//!
//! This does not go through `curl`, since the connection has to be this process's own. The server
//! withdraws what was asked when the connection closes, and a `curl` would keep it open after
//! ladle was killed.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::base::cancel::Cancellation;

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// The most that is read of a response, in bytes.
const RESPONSE_LIMIT: u64 = 4096;
/// The socket is polled, as on Windows nothing wakes a thread that blocks on one.
const POLL: Duration = Duration::from_millis(10);

pub struct LocalRequest<'a> {
    pub port: u16,
    pub method: &'a str,
    pub path: &'a str,
    pub body: &'a str,
}

impl LocalRequest<'_> {
    /// The body of the response, whatever its status.
    pub fn send(&self, time_limit: Duration, cancellation: &Cancellation) -> Result<String> {
        let LocalRequest { port, method, path, body } = *self;
        let address = (Ipv4Addr::LOCALHOST, port).into();
        let mut stream = TcpStream::connect_timeout(&address, CONNECT_LIMIT)?;
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        cancellation.check()?;
        stream.write_all(request.as_bytes())?;
        let response = read_response(stream, time_limit, cancellation)?;
        Ok(response.split_once("\r\n\r\n").map_or("", |(_head, body)| body).to_owned())
    }
}

fn read_response(
    stream: TcpStream,
    time_limit: Duration,
    cancellation: &Cancellation,
) -> Result<String> {
    stream.set_nonblocking(true)?;
    let mut stream = stream.take(RESPONSE_LIMIT);
    let start = Instant::now();
    let mut response = Vec::new();
    loop {
        match stream.read_to_end(&mut response) {
            Ok(_) => return Ok(String::from_utf8(response)?),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                ensure!(start.elapsed() < time_limit, "no response came in time");
                cancellation.sleep(POLL)?;
            }
            Err(error) => return Err(error.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    #[test]
    fn cancelling_ends_the_wait_and_closes_the_connection() {
        let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = server.local_addr().unwrap().port();
        let request = LocalRequest { port, method: "POST", path: "/", body: "job" };
        let cancellation = Cancellation::default();
        thread::scope(|scope| {
            let client = scope.spawn(|| request.send(Duration::MAX, &cancellation));
            let (mut connection, _) = server.accept().unwrap();
            connection.read_exact(&mut [0]).unwrap();
            cancellation.cancel();
            assert!(client.join().unwrap().is_err());
            let mut rest = String::new();
            connection.read_to_string(&mut rest).unwrap();
            assert!(rest.ends_with("\r\n\r\njob"));
        });
    }
}
