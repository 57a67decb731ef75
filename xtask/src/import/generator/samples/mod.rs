//! Writes a generator from the shape that a problem's samples share.
//!
//! 1. [`framing`] cuts the samples into tests, in each way that they allow.
//! 2. [`layout`] finds the simplest account of the tests' lines: which numbers count what.
//! 3. [`fit`] guesses what the words in those lines may be, which gives a [`shape::Shape`].
//! 4. [`code`] writes that as Rust.
//!
//! All of it is a guess, and the generator's comments say so.

mod bounds;
mod code;
mod counts;
mod edges;
mod fit;
mod framing;
mod layout;
mod lists;
mod pieces;
mod shape;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::path::Path;

use super::source::GeneratorCode;
use super::{GeneratorOrigin, WhyPlain};
use crate::base::files;
use crate::import::draft::Sample;
use crate::workspace::Problem;
use crate::workspace::cases::Case;

/// The bytes of input that are read in all. A larger case is no sample from a statement.
const MOST_BYTES: u64 = 8 << 10;
const MOST_SAMPLES: usize = 20;

pub fn write(
    problem: &Problem,
    has_tests: bool,
) -> Result<(GeneratorCode, GeneratorOrigin), WhyPlain> {
    if problem.settings.is_interactive() {
        return Err(WhyPlain::Interactive);
    }
    let samples = samples_among(&problem.find_cases().unwrap_or_default().cases);
    Ok((from_samples(&samples, has_tests)?, GeneratorOrigin::Samples(samples.len())))
}

fn samples_among(cases: &[Case]) -> Vec<Sample> {
    let read = |path: &Path, room: u64| {
        let fits = path.metadata().ok()?.len() <= room;
        fits.then(|| files::read_text(path).ok())?
    };
    let mut room = MOST_BYTES;
    let sample = |case: &Case| {
        let input = read(&case.input, room).filter(|input| !input.trim().is_empty())?;
        room = room.saturating_sub(input.len() as u64);
        Some(Sample { input, answer: case.answer.as_ref().and_then(|it| read(it, MOST_BYTES)) })
    };
    cases.iter().filter(|case| !case.is_generated()).filter_map(sample).take(MOST_SAMPLES).collect()
}

fn from_samples(samples: &[Sample], has_tests: bool) -> Result<GeneratorCode, WhyPlain> {
    Ok(code::write(&shape_of(samples, has_tests)?))
}

fn shape_of(samples: &[Sample], has_tests: bool) -> Result<shape::Shape, WhyPlain> {
    if samples.is_empty() {
        return Err(WhyPlain::NoSamples);
    }
    let cuts = framing::cuts(samples, has_tests);
    let laid_out = cuts.iter().filter_map(|cut| Some((cut, layout::simplest(&cut.tests)?)));
    let cost = |(cut, layout): &(&framing::Cut, layout::Layout)| cut.framing.cost() + layout.cost;
    let (cut, layout) = laid_out.min_by_key(cost).ok_or(WhyPlain::NoSharedShape)?;
    let mut shape = fit::shape(&layout, cut.framing.clone());
    if shape.is_only_copied() {
        return Err(WhyPlain::NoSharedShape);
    }
    if layout.has_rival || (cut.tests.len() == 1 && !shape.is_shown_by_one_test()) {
        return Err(WhyPlain::TooLittleEvidence);
    }
    if samples.iter().any(|it| it.input.trim().lines().any(|line| line.trim().is_empty())) {
        shape.doubts.push("the blank lines in the samples, which are left out.".to_owned());
    }
    Ok(shape)
}
