//! Notices output that a buffer has lost or held back, by running a build that has no buffers.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::builds::Builds;
use crate::base::files;
use crate::base::text::line_and_column;
use crate::compile::buffers::{Bypass, OutputOutline};
use crate::compile::instrument::Instrumented;
use crate::judge::program::{Attempt, Executable, StagedInput};
use crate::judge::referee::Referee;
use crate::judge::report::{CaseReport, CodePlace, Hint, OutputBuffer};
use crate::run::{Job, Runner};

const TIME_LIMIT: Duration = Duration::from_secs(2);
/// Two outputs and the answer are held in memory.
const SIZE_LIMIT: u64 = 32 << 20;

pub struct Buffering<'r> {
    referee: &'r Referee<'r>,
    builds: &'r Builds<'r>,
    outline: OutputOutline,
}

/// What the buffers do to an output.
#[derive(Debug, PartialEq)]
enum BufferEffect {
    Loses { bytes: usize },
    Reorders,
}

impl BufferEffect {
    fn between(buffered: &[u8], unbuffered: &[u8]) -> Option<Self> {
        let bytes = unbuffered.len().checked_sub(buffered.len())?;
        let mut counts = [0_isize; 256];
        unbuffered.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        buffered.iter().for_each(|&byte| counts[usize::from(byte)] -= 1);
        if buffered == unbuffered || counts.iter().any(|&count| count < 0) {
            return None;
        }
        Some(if bytes == 0 { BufferEffect::Reorders } else { BufferEffect::Loses { bytes } })
    }
}

impl<'r> Buffering<'r> {
    /// `None` unless the solution has a buffer or a `process::exit`.
    pub fn suspected(referee: &'r Referee, builds: &'r Builds) -> Option<Self> {
        let outline = OutputOutline::of(&builds.bundle.text).filter(|_| referee.is_plain())?;
        Some(Buffering { referee, builds, outline })
    }

    /// Adds what it finds to the report of a wrong answer. Gives whether the buffers are at fault.
    pub fn explain(&self, runner: &mut Runner, report: &mut CaseReport) -> Result<bool> {
        let case = report.case.clone();
        let (input, answer) = (&case.input, case.answer.as_deref());
        let own = &self.referee.solution;
        let Some((_, output)) = self.run(runner, own, input)? else { return Ok(false) };
        if self.outline.first(Bypass::Print).is_none() && !may_be_cut_short(&output, answer)? {
            return Ok(false);
        }
        // The edits may not compile, in a macro that takes tokens of its own kind.
        let build = (self.outline.buffers > 0).then(|| self.builds.get(Instrumented::Unbuffered));
        let unbuffered = match build {
            Some(Ok(build)) => self.run(runner, &build, input)?,
            _ => None,
        };
        let Some((attempt, unbuffered)) = unbuffered else {
            if let Some(place) = self.place(self.outline.first(Bypass::Exit))
                && output.is_empty()
            {
                report.hints.push(Hint::MayExitEarly(place));
            }
            return Ok(false);
        };
        let Some(effect) = BufferEffect::between(&output, &unbuffered) else { return Ok(false) };
        // The order of a `HashMap` changes by itself.
        if self.run(runner, own, input)?.is_none_or(|(_, again)| again != output) {
            return Ok(false);
        }
        // The advice to accept the lines in any order would only hide the bug.
        report.hints.retain(|hint| !hint.suggests_other_output_is_right());
        report.hints.push(self.hint(&effect, &attempt.outcome.stderr));
        if let Some(answer) = answer {
            let output = runner.file_with("unbuffered.out", &unbuffered)?;
            let input = StagedInput::stage(runner, own, input, &case.name)?;
            if self.referee.arbiter().rejects(runner, &input, &output, answer)? {
                report.hints.push(Hint::WrongWithoutBuffersToo);
            }
        }
        Ok(true)
    }

    /// A run and its output, if it succeeds.
    fn run(
        &self,
        runner: &mut Runner,
        build: &Executable,
        input: &Path,
    ) -> Result<Option<(Attempt, Vec<u8>)>> {
        let attempt = self.referee.attempt(runner, build, input, |job: &mut Job| {
            job.limits.shorten(TIME_LIMIT, build.limits.wall);
            job.limits.output = job.limits.output.min(SIZE_LIMIT);
        })?;
        if !attempt.outcome.succeeded() {
            return Ok(None);
        }
        let output = fs::read(&attempt.output)?;
        Ok(Some((attempt, output)))
    }

    /// A call is named only if the unbuffered run, which wrote `stderr`, came to it.
    fn hint(&self, effect: &BufferEffect, stderr: &str) -> Hint {
        let buffer = match self.outline {
            OutputOutline { buffers: 1, has_io: true, .. } => OutputBuffer::Io,
            OutputOutline { buffers: 1, .. } => OutputBuffer::BufWriter,
            _ => OutputBuffer::OneOfSeveral,
        };
        let reached = |bypass| self.place(self.outline.reached(bypass, stderr));
        match *effect {
            BufferEffect::Loses { bytes } => {
                Hint::LosesOutput { bytes, buffer, exit: reached(Bypass::Exit) }
            }
            BufferEffect::Reorders => {
                Hint::ReordersOutput { buffer, print: reached(Bypass::Print) }
            }
        }
    }

    /// The original line of an offset in the bundle.
    fn place(&self, offset: Option<usize>) -> Option<CodePlace> {
        let (line, column) = line_and_column(&self.builds.bundle.text, offset?);
        let place = self.builds.bundle.locate(line, column)?;
        Some(CodePlace { file: files::shown(place.file), line: place.line, column: None })
    }
}

/// Whether it is worth another build to see if some of the output is lost.
fn may_be_cut_short(output: &[u8], answer: Option<&Path>) -> Result<bool> {
    let words =
        |text: &[u8]| text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count();
    Ok(match answer {
        _ if !output.ends_with(b"\n") => true,
        Some(answer) => {
            fs::metadata(answer)?.len() > SIZE_LIMIT || words(output) < words(&fs::read(answer)?)
        }
        None => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_only_loses_or_moves_bytes() {
        let effect =
            |buffered: &str, all: &str| BufferEffect::between(buffered.as_bytes(), all.as_bytes());
        assert_eq!(effect("", "1\n"), Some(BufferEffect::Loses { bytes: 2 }));
        assert_eq!(effect("NO\n", "12\nNO\n"), Some(BufferEffect::Loses { bytes: 3 }));
        assert_eq!(effect("NO\n1\n", "1\nNO\n"), Some(BufferEffect::Reorders));
        for (buffered, all) in [("1\n", "1\n"), ("1\n", "2\n"), ("9\n", "10\n"), ("1\n2\n", "1\n")]
        {
            assert_eq!(effect(buffered, all), None, "{buffered:?} {all:?}");
        }
    }
}
