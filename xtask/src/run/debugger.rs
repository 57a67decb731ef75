//! Finds gdb or lldb, and has it stop at a program's `main`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::attached;

/// The file in the debugger's folder that is the program's stdin.
pub const INPUT: &str = "input";

const LLDB_BREAK_AT_MAIN: &str =
    "breakpoint set --shlib main --func-regex ^[^:]+::main(::h[0-9a-f]+)?$";

#[derive(Clone, Copy)]
pub enum Debugger {
    Gdb,
    Lldb,
}

impl Debugger {
    /// The `chosen` one, or else the first that is installed, the platform's usual one first.
    pub fn find(chosen: Option<Self>) -> Result<Self> {
        let candidates = match chosen {
            Some(chosen) => vec![chosen],
            None if cfg!(target_os = "linux") => vec![Debugger::Gdb, Debugger::Lldb],
            None => vec![Debugger::Lldb, Debugger::Gdb],
        };
        let found = candidates.iter().copied().find(|debugger| works(debugger.name()));
        found.with_context(|| {
            let names = Vec::from_iter(candidates.iter().map(|debugger| debugger.name()));
            format!("cannot run {}; install it, or debug from VS Code with F5", names.join(" or "))
        })
    }

    /// Gives the terminal to the debugger, which runs in `folder`. The result is its exit status.
    pub fn start(self, binary: &Path, folder: &Path, stack: u64) -> Result<i32> {
        let mut command = self.command();
        command.arg(binary).current_dir(folder);
        attached::hand_over(command, stack).context("cannot start the debugger")
    }

    fn name(self) -> &'static str {
        match self {
            Debugger::Gdb => "gdb",
            Debugger::Lldb => "lldb",
        }
    }

    /// No outside text goes into the debugger's own commands.
    fn command(self) -> Command {
        // Rust's wrapper shows a `Vec` as its elements. Some toolchains have none.
        let wrapper = format!("rust-{}", self.name());
        let mut command = Command::new(if works(&wrapper) { &wrapper } else { self.name() });
        match self {
            Debugger::Gdb => command.args(["--quiet", "-ex", &format!("start < {INPUT}")]),
            Debugger::Lldb => command
                .args(["-o", &format!("settings set target.input-path {INPUT}")])
                .args(["-o", LLDB_BREAK_AT_MAIN])
                .args(["-o", "run"]),
        };
        command
    }
}

fn works(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}
