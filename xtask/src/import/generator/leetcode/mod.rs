//! Writes a generator for a LeetCode problem, from its signature and its constraints.
//!
//! | Step | Modules |
//! |---|---|
//! | Name the parts of a case | [`inputs`] |
//! | Read each constraint as [facts](fact) | [`comparisons`] on [`formula`]; [`sentences`] and [`alphabets`] on [`vocabulary`] |
//! | Keep the facts that one plan can hold | [`choice`], [`plan`], [`bounds`], [`edges`], [`buildable`] |
//! | Write the plan as code | [`code`], [`lists`], [`calls`], [`numbers`], [`names`] |
//!
//! A constraint counts as understood only if it was read whole and the plan holds all its facts.

mod alphabets;
mod bounds;
mod buildable;
mod calls;
mod choice;
mod code;
mod comparisons;
mod edges;
mod fact;
mod formula;
mod inputs;
mod lists;
mod names;
mod numbers;
mod plan;
mod polynomial;
mod sentences;

#[cfg(test)]
mod tests;
mod vocabulary;

use anyhow::Result;

use super::source::{GeneratorCode, SourceWriter};
use crate::import::leetcode::constraints;
use crate::leetcode::Signature;
use crate::workspace::Problem;
use inputs::Inputs;

/// `None` if the solution has no signature that a case could fit.
pub fn for_problem(problem: &Problem) -> Result<Option<GeneratorCode>> {
    let Ok(signature) = problem.signature() else { return Ok(None) };
    // Loose files share their folder, so constraints in it are those of none of them.
    let is_loose = problem.own_settings_file().is_some();
    let constraints = if is_loose { Vec::new() } else { constraints::load(&problem.folder)? };
    Ok(write(&signature, &constraints))
}

fn write(signature: &Signature, constraints: &[String]) -> Option<GeneratorCode> {
    let mut inputs = Inputs::of(signature);
    let (plan, unheld) = choice::plan(constraints, &mut inputs)?;
    let mut header = SourceWriter::default();
    header.header_comment("Prints one case. `stress` runs it as `gen <seed> <size>`.");
    header.header_comment("");
    header.header_comment(match constraints {
        [] => {
            "Written from the signature alone, so its bounds are guesses. Import the problem again \
             for the statement's, before you edit this file."
        }
        _ => "Written from the signature and constraints.txt. The statement may promise more.",
    });
    let mut items = SourceWriter::default();
    if !unheld.is_empty() {
        items.comment("Not understood, so an input may break these:");
        unheld.iter().for_each(|line| items.comment(&format!("- {line}")));
    }
    items.line(code::write(&plan, &inputs, &unheld).text().trim_end());
    Some(GeneratorCode { header, items })
}
