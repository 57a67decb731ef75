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
            let answer = match Invocation::new(&program, schedule).arg("-dumpmachine").output() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                answer => answer.with_context(|| format!("cannot run {}", program.display()))?,
            };
            let target = String::from_utf8_lossy(&answer.stdout).trim().to_owned();
            return Ok(CppCompiler { program, target });
        }
        bail!("no C++ compiler was found; install g++ or clang++, or name one in CXX")
    }

    /// The start of a command that links a program with a stack of `stack` bytes.
    pub fn command(&self, stack: u64, schedule: &Schedule) -> Invocation {
        let command = Invocation::new(&self.program, schedule);
        match stack_argument(&self.target, stack) {
            Some(argument) if argument.starts_with('/') => command.args(["-Xlinker", &argument]),
            argument => command.args(argument),
        }
    }
}
