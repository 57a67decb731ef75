//! What plays the browser's and the sites' parts, on loopback.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use judge_tests::{Background, Scratch};
use serde_json::{Value, json};

/// A problem as Competitive Companion sends it.
pub fn task(title: &str, url: &str) -> Value {
    json!({
        "name": title, "group": "Spring Round", "url": url, "interactive": false,
        "memoryLimit": 128, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "7\n", "output": "7\n"}, {"input": " 8 \r\n\n", "output": "8"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
    })
}

/// A solution that passes, in a language with more than ASCII.
pub const ECHO: &str = "// 풀이 🥣\nfn main() {\n    println!(\"7\");\n}\n";

/// A workspace whose problem `p` has this page, and passes its one case.
pub fn solved(url: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("solutions/p/main.rs", ECHO);
    scratch.write("solutions/p/problem.toml", format!("url = '{url}'"));
    scratch.write("judge-tests/cases/p/1.in", "7\n").write("judge-tests/cases/p/1.out", "7\n");
    scratch
}

/// A `ladle` that reaches a stand-in directly, whatever proxy this machine has.
pub fn unproxied(scratch: &Scratch) -> Command {
    let mut command = scratch.command();
    command.env("no_proxy", "*");
    command
}

/// A process that is stopped when the test ends.
pub struct Running {
    pub child: Background,
    stderr: Lines<BufReader<ChildStderr>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Running {
            stderr: BufReader::new(child.stderr.take().unwrap()).lines(),
            child: Background(child),
        }
    }

    /// Has this `ladle` listen once, on a free port.
    pub fn listen(mut ladle: Command) -> (Self, u16) {
        let mut running = Running::start(ladle.args(["listen", "--once", "--port", "0"]));
        let line = running.wait_for("Listening on port");
        let port = line.split([' ', '.']).nth(3).unwrap().parse().unwrap();
        (running, port)
    }

    /// The next line on stderr that holds `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let mut passed = Vec::new();
        for line in self.stderr.by_ref().map(Result::unwrap) {
            if line.contains(text) {
                return line;
            }
            passed.push(line);
        }
        panic!("`{text}` never came, only: {passed:#?}");
    }

    pub fn status(&mut self) -> Option<i32> {
        self.child.0.wait().unwrap().code()
    }
}

/// `listen --once` on a free port.
pub fn listening(scratch: &Scratch) -> (Running, u16) {
    Running::listen(scratch.command())
}

/// Sends a problem as Competitive Companion does.
pub fn click(port: u16, task: &Value) {
    let head = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length";
    let request = format!("{head}: {}\r\n\r\n{task}", task.to_string().len());
    assert_eq!(exchange(connect(port), &request).0, 200);
}

/// Sends these bytes, and returns the status and the body of the response.
pub fn exchange(mut stream: TcpStream, request: &str) -> (u16, String) {
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), body.to_owned())
}

pub fn connect(port: u16) -> TcpStream {
    TcpStream::connect(("127.0.0.1", port)).unwrap()
}

/// A port on which nothing listens.
pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A site's API.
pub struct Api {
    pub url: String,
    /// When each request came, and its text.
    pub requests: Receiver<(Instant, String)>,
}

impl Api {
    /// Gives these statuses and bodies in turn, and after the last one never answers.
    pub fn giving(replies: Vec<(u16, String)>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (log, requests) = mpsc::channel();
        thread::spawn(move || {
            let (mut replies, mut unanswered) = (replies.into_iter(), Vec::new());
            for mut client in listener.incoming().flatten() {
                let _ = log.send((Instant::now(), read_request(&client)));
                let Some((status, body)) = replies.next() else {
                    unanswered.push(client);
                    continue;
                };
                let length = body.len();
                let _ =
                    write!(client, "HTTP/1.1 {status} -\r\nContent-Length: {length}\r\n\r\n{body}");
            }
        });
        Api { url, requests }
    }
}

fn read_request(client: &TcpStream) -> String {
    let (mut reader, mut request) = (BufReader::new(client), String::new());
    while reader.read_line(&mut request).unwrap() > "\r\n".len() {}
    let length = request.lines().find_map(|line| line.strip_prefix("Content-Length: "));
    let length = length.map_or(0, |length| length.parse().unwrap());
    reader.take(length).read_to_string(&mut request).unwrap();
    request
}

/// What a site sends in place of data when it suspects a bot.
pub fn bot_check() -> (u16, String) {
    (403, "<!DOCTYPE html><title>Just a moment...</title>".to_owned())
}
