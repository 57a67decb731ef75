//! However ladle is killed, and whatever it is doing then, nothing that it started is left running.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use judge_tests::{Background, Scratch, eventually, own_binary, start_in_own_terminal};

use super::problem;

const ONE: &str = "fn main() { print!(\"1\") }";

/// It only keeps a failure from hanging.
const DEADLINE: Duration = Duration::from_secs(120);

/// A shell command that starts a child, which reports its process id and hangs.
const HANG: &str = "sh -c 'echo $$ >&9; exec sleep 600'; exit 1";

/// A ladle whose descendants all inherit one pipe as descriptor 9. So the pipe ends when the last
/// of them has.
struct Traced {
    ladle: Background,
    lines: Receiver<String>,
}

impl Traced {
    fn start(scratch: &Scratch, arguments: &[&str], set_up: &dyn Fn(&mut Command)) -> Self {
        let mut shell = scratch.command_through("sh");
        shell.args(["-c", r#"exec "$0" "$@" 9>&1 >/dev/null"#]);
        shell.arg(own_binary("ladle-under-test")).args(arguments);
        shell.env("LADLE_CACHE", scratch.root().join("cache"));
        set_up(shell.stdin(Stdio::null()).stdout(Stdio::piped()));
        let mut ladle = start_in_own_terminal(&mut shell);
        let pipe = BufReader::new(ladle.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || pipe.lines().try_for_each(|line| sender.send(line.unwrap())));
        Traced { ladle: Background(ladle), lines }
    }

    /// The id of a descendant that has begun to hang.
    fn await_hang(&self) -> String {
        self.lines.recv_timeout(DEADLINE).expect("a process reports that it hangs")
    }

    /// Sends it to the whole process group if a terminal would, and otherwise to ladle alone.
    fn signal(&self, signal: i32) {
        let is_from_terminal = [libc::SIGINT, libc::SIGTSTP, libc::SIGCONT].contains(&signal);
        let id = self.ladle.0.id() as libc::pid_t;
        // SAFETY: it takes only integers, and the id is that of an unreaped child.
        assert_eq!(unsafe { libc::kill(if is_from_terminal { -id } else { id }, signal) }, 0);
    }

    fn assert_all_end_on(mut self, signal: i32) {
        self.signal(signal);
        assert!(!self.ladle.0.wait().unwrap().success());
        loop {
            match self.lines.recv_timeout(DEADLINE) {
                // Two builds may have been hanging.
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => panic!("a process outlived signal {signal}"),
            }
        }
    }
}

fn assert_nothing_is_left(scratch: &Scratch, arguments: &[&str], set_up: &dyn Fn(&mut Command)) {
    for signal in [libc::SIGKILL, libc::SIGTERM, libc::SIGINT] {
        let traced = Traced::start(scratch, arguments, set_up);
        traced.await_hang();
        traced.assert_all_end_on(signal);
    }
}

/// Has `variable` name a stand-in for `compiler`, which hangs when its arguments hold `trigger`.
fn hanging(
    scratch: &Scratch,
    variable: &'static str,
    compiler: &str,
    trigger: &str,
) -> impl Fn(&mut Command) + use<> {
    let script = format!("case \"$*\" in *'{trigger}'*) {HANG};; esac\nexec {compiler} \"$@\"");
    let stand_in = scratch.stand_in(compiler, &script);
    move |ladle| {
        ladle.env(variable, &stand_in);
    }
}

#[test]
fn while_rustc_compiles() {
    let scratch = problem(ONE, "", &[("1", "", "1")]);
    let set_up = hanging(&scratch, "RUSTC", "rustc", "--crate-name=main");
    assert_nothing_is_left(&scratch, &["judge", "p"], &set_up);
}

#[test]
fn while_cargo_compiles_a_build_script() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[package]\nname = 'contest'\nedition = '2021'\n[workspace]");
    scratch.write("build.rs", "fn main() {}").write("src/main.rs", ONE);
    let set_up = hanging(&scratch, "RUSTC", "rustc", "build_script_build");
    assert_nothing_is_left(&scratch, &["debug", "src/main.rs", "--no-start"], &set_up);
}

#[test]
fn while_a_cpp_checker_compiles() {
    let scratch = problem(ONE, "checker = 'check.cpp'", &[("1", "", "1")]);
    scratch.write("solutions/p/check.cpp", "int main() {}");
    let set_up = hanging(&scratch, "CXX", "true", "check.cpp");
    assert_nothing_is_left(&scratch, &["judge", "p"], &set_up);
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn while_a_cpp_checker_runs() {
    let scratch = problem(ONE, "checker = 'check.cpp'\ntime_limit = '200s'", &[("1", "", "1")]);
    let checker = format!("#include <stdlib.h>\nint main() {{ return system({HANG:?}); }}");
    scratch.write("solutions/p/check.cpp", checker);
    assert_nothing_is_left(&scratch, &["judge", "p"], &|_| {});
}

#[test]
fn while_the_solution_runs() {
    let start = format!("std::process::Command::new(\"sh\").args([\"-c\", {HANG:?}])");
    let main = format!("fn main() {{ {start}.status().unwrap(); }}");
    let scratch = problem(&main, "time_limit = '200s'", &[("1", "", "1")]);
    assert_nothing_is_left(&scratch, &["judge", "p"], &|_| {});
    assert_nothing_is_left(&scratch, &["run", "p"], &|_| {});
}

#[test]
fn ctrl_z_suspends_the_compiler_too() {
    let scratch = problem(ONE, "", &[]);
    let set_up = hanging(&scratch, "RUSTC", "rustc", "--crate-name=main");
    let traced = Traced::start(&scratch, &["bundle", "p"], &set_up);
    let compiler = traced.await_hang();
    let is_suspended = || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", &compiler]).output().unwrap();
        state.stdout.contains(&b'T')
    };
    traced.signal(libc::SIGTSTP);
    eventually("the suspension", is_suspended);
    traced.signal(libc::SIGCONT);
    eventually("the resumption", || !is_suspended());
    traced.signal(libc::SIGTSTP);
    eventually("the second suspension", is_suspended);
    traced.assert_all_end_on(libc::SIGKILL);
}
