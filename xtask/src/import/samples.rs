//! Saves samples among a problem's cases, once each, and overwrites none.

use std::path::Path;

use anyhow::Result;

use super::draft::Sample;
use crate::base::files;
use crate::workspace::Problem;
use crate::workspace::case_text::holds;
use crate::workspace::cases::{self, Case};

/// What became of a sample, with the name of the case concerned.
#[derive(Debug, PartialEq)]
pub enum Fate {
    Saved(String),
    /// A case had its input, and now has its answer too.
    Answered(String),
    Present(String),
    /// The case that stands for it says something else, and was kept.
    Differs(String),
}

/// With `is_repeat`, these samples were saved once before, so whatever differs is the user's doing.
pub fn save(folder: &Path, samples: &[Sample], is_repeat: bool) -> Result<Vec<Fate>> {
    save_among(&cases::find(folder)?.cases, folder, samples, is_repeat)
}

/// Saves one more case of a problem.
pub fn add(problem: &Problem, sample: &Sample) -> Result<Fate> {
    let before = problem.find_cases()?.cases;
    Ok(save_among(&before, &problem.cases, std::slice::from_ref(sample), false)?.remove(0))
}

/// Whether [`add`] has made a case of `sample` that needs an answer and has none.
pub fn lacks_answer(problem: &Problem, sample: &Sample, fate: &Fate) -> bool {
    matches!(fate, Fate::Saved(_)) && sample.answer.is_none() && !problem.settings.is_interactive()
}

/// As [`save`], where the problem's cases are `before`, and any others in `folder` are not its own.
fn save_among(
    before: &[Case],
    folder: &Path,
    samples: &[Sample],
    is_repeat: bool,
) -> Result<Vec<Fate>> {
    let fate = |(sample, number): (&Sample, usize)| {
        let twins: Vec<&Case> =
            before.iter().filter(|case| holds(&case.input, sample.input.as_bytes())).collect();
        if let Some(case) = twins.iter().find(|case| agrees(case, sample)) {
            return Ok(Fate::Present(case.name.clone()));
        }
        let in_its_place = before.iter().find(|case| is_repeat && case.name == number.to_string());
        let contradicts = |case: &&Case| is_repeat || case.answer.is_some();
        if let Some(case) = twins.iter().copied().find(contradicts).or(in_its_place) {
            return Ok(Fate::Differs(case.name.clone()));
        }
        if let (Some(case), Some(answer)) = (twins.first(), &sample.answer)
            && give_answer(case, answer)?
        {
            return Ok(Fate::Answered(case.name.clone()));
        }
        let answer = sample.answer.as_deref().map(str::as_bytes);
        Ok(Fate::Saved(cases::save(folder, "", sample.input.as_bytes(), answer)?.name))
    };
    samples.iter().zip(1..).map(fate).collect()
}

/// Whether the case has the sample's input, and just its answer.
pub fn is_same(case: &Case, sample: &Sample) -> bool {
    holds(&case.input, sample.input.as_bytes())
        && case.answer.is_some() == sample.answer.is_some()
        && agrees(case, sample)
}

fn agrees(case: &Case, sample: &Sample) -> bool {
    match (&case.answer, &sample.answer) {
        (Some(file), Some(answer)) => holds(file, answer.as_bytes()),
        (_, answer) => answer.is_none(),
    }
}

/// Saves the answer of a case that has none. Gives `false` if its layout has no place for one.
fn give_answer(case: &Case, answer: &str) -> Result<bool> {
    let is_usual = case.input.extension().is_some_and(|extension| extension == "in");
    Ok(is_usual && files::write_new(&case.input.with_extension("out"), answer.as_bytes())?)
}
