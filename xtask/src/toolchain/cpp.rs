//! Finds the C++ compiler.

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail};

use super::{Invocation, stack_argument};
use crate::base::process::Schedule;

const USUAL_NAMES: [&str; 3] = ["g++", "clang++", "c++"];

pub struct CppCompiler {
    pub program: OsString,
    /// All that it says to `--version`.
    pub version: String,
    /// What it compiles for, such as `x86_64-w64-mingw32`.
    target: String,
}

impl CppCompiler {
    /// The one that the user has named, if any.
    pub fn chosen() -> Option<OsString> {
        env::var_os("CXX").filter(|program| !program.is_empty())
    }

    pub fn find(schedule: &Schedule) -> Result<Self> {
        let candidates = match Self::chosen() {
            Some(chosen) => vec![chosen],
            None => USUAL_NAMES.map(OsString::from).to_vec(),
        };
        for program in candidates {
            let ask = |question| match Invocation::new(&program, schedule).arg(question).output() {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                // A Mac without the developer tools has a `g++` that only offers to install them.
                Ok(answer) if !answer.status.success() && Self::chosen().is_none() => Ok(None),
                answer => answer
                    .map(|it| Some(String::from_utf8_lossy(&it.stdout).trim().to_owned()))
                    .with_context(|| format!("cannot run {}", program.display())),
            };
            if let Some(target) = ask("-dumpmachine")? {
                let version = ask("--version")?.unwrap_or_default();
                return Ok(CppCompiler { program, version, target });
            }
        }
        bail!("no C++ compiler was found; install g++ or clang++, or name one in CXX")
    }

    /// The compiler, with no arguments yet.
    pub fn command(&self, schedule: &Schedule) -> Invocation {
        Invocation::new(&self.program, schedule)
    }

    /// Whether it knows `flag`.
    pub fn takes(&self, flag: &str, schedule: &Schedule) -> bool {
        let of_nothing = self.command(schedule).args([flag, "-xc++", "-E", "-"]).output();
        of_nothing.is_ok_and(|output| output.status.success())
    }

    /// Apple's `g++` is.
    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    /// MinGW runs the constructors of object files from the last one that was linked to the first.
    pub fn initialises_last_object_first(&self) -> bool {
        ["mingw", "cygwin", "msys", "windows-gnu"].iter().any(|it| self.target.contains(it))
    }

    /// What links a program with a stack of `stack` bytes.
    pub fn stack_arguments(&self, stack: u64) -> Vec<OsString> {
        match stack_argument(&self.target, stack) {
            Some(argument) if argument.starts_with('/') => vec!["-Xlinker".into(), argument.into()],
            argument => Vec::from_iter(argument.map(OsString::from)),
        }
    }
}
