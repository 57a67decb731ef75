//! Notices output that is out of order because `println!` has overtaken a buffer.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3;

use super::builds::Builds;
use super::executable::Executable;
use super::referee::Referee;
use super::report::CaseReport;
use crate::compile::instrument::{self, Instrumented};
use crate::files;
use crate::run::{Job, Runner};
use crate::text::line_and_column;

const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Reordering<'r> {
    referee: &'r Referee<'r>,
    builds: &'r Builds<'r>,
    /// The first `println!`, as `file:line`.
    place: String,
}

impl<'r> Reordering<'r> {
    /// `None` unless the solution has both a `println!` and a buffer.
    pub fn suspected(referee: &'r Referee, builds: &'r Builds) -> Option<Self> {
        let bundle = builds.bundle;
        let first = *instrument::prints_beside_a_buffer(&bundle.text).first()?;
        let (line, column) = line_and_column(&bundle.text, first);
        let place = bundle.locate(line, column).filter(|_| referee.is_plain())?;
        Some(Reordering {
            referee,
            builds,
            place: format!("{}:{}", files::shown(place.file), place.line),
        })
    }

    /// Whether the same output comes in another order once there are no buffers.
    pub fn happens_on(&self, runner: &mut Runner, input: &Path) -> Result<bool> {
        let (own, unbuffered) =
            (&self.referee.solution, self.builds.get(Instrumented::Unbuffered)?);
        let mut digest = |build: &Executable| self.digest(runner, build, input);
        let (Some(unbuffered), Some(buffered)) = (digest(&unbuffered)?, digest(own)?) else {
            return Ok(false);
        };
        // The order of a `HashMap` changes by itself.
        Ok(unbuffered.0 == buffered.0
            && unbuffered.1 != buffered.1
            && digest(own)? == Some(buffered))
    }

    /// The length and the hash of the output, if the run succeeds.
    fn digest(
        &self,
        runner: &mut Runner,
        build: &Executable,
        input: &Path,
    ) -> Result<Option<(u64, u128)>> {
        let shorten = |job: &mut Job| job.limits.shorten(TIME_LIMIT, build.limits.wall);
        let attempt = self.referee.attempt(runner, build, input, shorten)?;
        let mut hash = Xxh3::new();
        let length = io::copy(&mut File::open(&attempt.output)?, &mut hash)?;
        Ok(attempt.outcome.succeeded().then(|| (length, hash.digest128())))
    }

    pub fn add_to(&self, report: &mut CaseReport) {
        // The advice to accept the lines in any order would only hide the bug.
        let kept = report.message.lines().filter(|line| !line.contains("compare = \"unordered\""));
        report.message = Vec::from_iter(kept).join("\n");
        let (buffer, through) = match instrument::declares_io(&self.builds.bundle.text) {
            true => ("`Io`'s buffer", "io"),
            false => ("the `BufWriter`", "out"),
        };
        report.add_line(&format!(
            "the output is out of order: `println!`, as at {}, overtakes what waits in {buffer}; \
             use `writeln!({through}, …)`",
            self.place
        ));
    }
}
