//! Writes the `gen.rs` that a problem starts with: one that fits the problem, or else the starter.
//!
//! Each kind of problem gives a [`source::GeneratorCode`]. This module adds what they all share:
//! `algo` or a [`standalone`] stand-in for it, and the [`stamp`] that shows later edits.

mod leetcode;
mod samples;
mod shipped;
pub mod source;
mod stamp;
mod standalone;

use std::path::Path;

use anyhow::Result;

use super::placeholders::{self, Placeholders};
use super::starter::Extra;
use crate::base::files;
use crate::workspace::{Problem, Workspace};
use source::GeneratorCode;

/// A generator's text, and where that came from.
pub struct NewGenerator {
    pub text: String,
    pub origin: GeneratorOrigin,
}

#[derive(Debug, Clone, PartialEq)]
pub enum GeneratorOrigin {
    /// From the shape that this many samples share.
    Samples(usize),
    /// From LeetCode's signature and constraints.
    Signature,
    /// The starter that the user has edited.
    OwnStarter,
    PlainStarter(WhyPlain),
}

/// Why no generator could be written for the problem.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WhyPlain {
    NoSamples,
    NoSharedShape,
    /// Several shapes fit the samples, and nothing favours one.
    TooLittleEvidence,
    /// The input is the interactor's, which the samples do not show.
    Interactive,
    NoSignature,
}

/// `has_tests` says that the solution reads a count of tests.
pub fn write(workspace: &Workspace, problem: &Problem, has_tests: bool) -> Result<NewGenerator> {
    let template = match has_tests {
        true => Extra::Generator.multi_test_template(),
        false => Extra::Generator.template(problem.has_driver()),
    };
    let starter = template.text_for(workspace, problem.site.as_ref())?;
    let is_built_in = starter == template.built_in;
    let origin = if is_built_in || shipped::is_starter(&starter) {
        match fitted(problem, has_tests)? {
            Ok((code, origin)) => {
                return Ok(NewGenerator { text: assembled(&code, !is_built_in), origin });
            }
            Err(why) => GeneratorOrigin::PlainStarter(why),
        }
    } else {
        GeneratorOrigin::OwnStarter
    };
    let values = Placeholders::today(&problem.name, &problem.settings);
    let text = placeholders::filled(&starter, &values);
    let text = if is_built_in { standalone::completed(&text) } else { text };
    Ok(NewGenerator { text: stamp::stamped(&text), origin })
}

/// The outer error is a file that cannot be read.
fn fitted(
    problem: &Problem,
    has_tests: bool,
) -> Result<Result<(GeneratorCode, GeneratorOrigin), WhyPlain>> {
    if problem.has_driver() {
        let code = leetcode::for_problem(problem)?.ok_or(WhyPlain::NoSignature);
        return Ok(code.map(|code| (code, GeneratorOrigin::Signature)));
    }
    Ok(samples::write(problem, has_tests))
}

/// The whole file.
fn assembled(code: &GeneratorCode, has_algo: bool) -> String {
    let (header, items) = (code.header.text(), code.items.text());
    stamp::stamped(&match has_algo {
        true => format!("{header}\nuse algo::prelude::*;\n\n{items}"),
        false => standalone::completed(&format!("{header}\n{items}")),
    })
}

/// Whether the file's code is still as ladle wrote it, so that nobody has fitted it to the
/// statement. Comments, layout and encoding make no difference.
pub fn is_unedited(generator: &Path) -> bool {
    let has_first_code = |text: String| stamp::fits_code(&text) || shipped::has_starter_code(&text);
    files::is_rust(generator) && files::read_text(generator).is_ok_and(has_first_code)
}

/// Whether nothing of the user's is in `text`, not even a comment, so that it may be written again.
pub fn is_untouched(text: &str) -> bool {
    stamp::fits_code_and_comments(text) || shipped::is_starter(text)
}

/// Whether two programs differ at most in their layout and their stamps.
pub fn are_alike(one: &str, other: &str) -> bool {
    one == other || stamp::digests(one).is_some_and(|own| Some(own) == stamp::digests(other))
}
