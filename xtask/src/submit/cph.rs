//! Hands a bundle to the cph-submit browser extension, which fills the form and presses Submit.

use std::env;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::form;
use super::queue::{self, EnqueueRequest, Payload, Queue};
use crate::bundle::Bundle;
use crate::net::loopback::Loopback;
use crate::net::server;
use crate::settings::Edition;
use crate::workspace::Problem;

const USUAL_PORT: u16 = 27121;
/// The time that another process may take over a reply.
const SLACK: Duration = Duration::from_secs(5);

/// A problem that the extension can submit to.
#[derive(Debug)]
pub struct Target {
    name: String,
    url: String,
}

impl Target {
    pub fn of(problem: &Problem) -> Result<Self> {
        const ONLY: &str = "cph-submit serves only the problems of Codeforces and CSES";
        if let Some(site) = problem.site.as_ref().filter(|site| !queue::supports(site)) {
            bail!("{ONLY}, and this is one of {}; leave out --cph", site.name);
        }
        let address = form::address(problem);
        let address = address.context("cph-submit needs the problem's `url` in problem.toml")?;
        let (name, url) = queue::supported_problem(&address)
            .with_context(|| format!("{ONLY}, and {address} is none; leave out --cph"))?;
        Ok(Target { name, url })
    }

    /// Returns once the extension has the job. After an error it never will, unless that says so.
    pub fn hand_over(self, bundle: &Bundle, patience: Duration) -> Result<()> {
        let port = port()?;
        serve_queue(port)?;
        let job = Payload {
            problem_name: self.name,
            url: self.url,
            source_code: bundle.text.clone(),
            language_id: if bundle.edition >= Edition(2024) { 98 } else { 75 },
        };
        let request = serde_json::to_string(&EnqueueRequest { job, patience })?;
        match ask(port, "POST", &request, patience + SLACK).as_deref() {
            Ok(queue::TAKEN) => Ok(()),
            Ok(queue::UNCLAIMED) => bail!(
                "cph-submit did not ask for the job within {} s, so nothing was submitted; \
                 open a browser that has the extension, or leave out --cph",
                patience.as_secs()
            ),
            _ => bail!(
                "the ladle on port {port} stopped before saying whether the job was taken; \
                 look at your submissions before you try again"
            ),
        }
    }
}

fn port() -> Result<u16> {
    let stated = env::var("LADLE_CPH_PORT").ok().filter(|port| !port.is_empty());
    stated.map_or(Ok(USUAL_PORT), |port| port.parse().context("LADLE_CPH_PORT is not a port"))
}

/// Serves the port from this process, unless `listen` or another `submit` does already.
fn serve_queue(port: u16) -> Result<()> {
    match Loopback::bind(&[port]) {
        Ok(bound) => server::serve(bound, Queue::default()),
        Err(error) => ensure!(
            ask(port, "GET", "", SLACK).is_ok_and(|reply| reply == queue::GREETING),
            "cph-submit asks at port {port}, which ladle cannot have ({error}); \
             close the program that holds it, such as an editor with CPH, or leave out --cph"
        ),
    }
    Ok(())
}

/// The body of the queue's reply.
fn ask(port: u16, method: &str, body: &str, patience: Duration) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), SLACK)?;
    stream.set_read_timeout(Some(patience))?;
    let (path, length) = (queue::PATH, body.len());
    let head = "Host: localhost\r\nConnection: close\r\nContent-Length";
    stream.write_all(
        format!("{method} {path} HTTP/1.1\r\n{head}: {length}\r\n\r\n{body}").as_bytes(),
    )?;
    let mut reply = String::new();
    stream.take(4096).read_to_string(&mut reply)?;
    Ok(reply.split_once("\r\n\r\n").map_or("", |(_, body)| body).to_owned())
}
