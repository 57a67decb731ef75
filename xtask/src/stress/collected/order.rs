//! The order in which a collection's inputs are tried: those that are likely to be small first.

use std::path::Path;

use crate::base::sort;
use crate::stress::recipe::{CollectedInput, Recipe};
use crate::workspace::collection::{Collected, CollectedProgram};

/// A fixed input of more bytes than this waits until the generators have had their turn.
const SMALL: u64 = 4 << 10;

/// Small fixed inputs, the generators in turn, large fixed inputs, and single generators.
pub struct Order<'o> {
    contents: &'o Collected,
    before: Vec<CollectedInput>,
    first_seed: u64,
    /// How many inputs come from the generators.
    pub seeds: usize,
    after: Vec<CollectedInput>,
}

impl<'o> Order<'o> {
    pub fn new(contents: &'o Collected, first_seed: u64, seeds: usize) -> Self {
        let length = |path: &Path| path.metadata().map_or(0, |it| it.len());
        let cases = contents.samples.iter().chain(&contents.fixed_inputs);
        let mut fixed = Vec::from_iter(cases.map(|case| (length(&case.input), &*case.input)));
        sort::by_key(&mut fixed, |&(length, _)| length);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        if contents.metadata.output_only {
            before.push(CollectedInput::Empty);
        }
        for (length, path) in fixed {
            let part = if length <= SMALL { &mut before } else { &mut after };
            part.push(CollectedInput::Fixed(path.into()));
        }
        let singles = contents.single_generators.iter().map(|single| &*single.program.path);
        after.extend(singles.map(|path| CollectedInput::Single(path.into())));
        let seeds = if contents.generators.is_empty() { 0 } else { seeds };
        Order { contents, before, first_seed, seeds, after }
    }

    pub fn runs(&self) -> usize {
        (self.before.len() + self.after.len()).saturating_add(self.seeds)
    }

    /// `None` past the last run.
    pub fn recipe(&self, run: usize) -> Option<Recipe> {
        let Some(nth) = run.checked_sub(self.before.len()) else {
            return Some(Recipe::Collected(self.before[run].clone()));
        };
        match nth.checked_sub(self.seeds) {
            None => seeded(self.contents, self.first_seed.wrapping_add(nth as u64)),
            Some(nth) => self.after.get(nth).cloned().map(Recipe::Collected),
        }
    }
}

/// The seed also chooses the generator, so that it is all that a user needs to get an input again.
pub fn generator_for(contents: &Collected, seed: u64) -> Option<&CollectedProgram> {
    let nth = seed.wrapping_sub(1).checked_rem(contents.generators.len() as u64)?;
    contents.generators.get(nth as usize)
}

/// `None` where there is no generator.
pub fn seeded(contents: &Collected, seed: u64) -> Option<Recipe> {
    let generator = generator_for(contents, seed)?.path.as_path().into();
    Some(Recipe::Collected(CollectedInput::Seeded { generator, seed }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::cases::Case;
    use crate::workspace::collection::{SingleGenerator, SourceLanguage};

    fn program(name: &str) -> CollectedProgram {
        let (path, language, headers) = (name.into(), SourceLanguage::Python, "".into());
        CollectedProgram { path, language, is_spoiler: false, headers }
    }

    fn listed(order: Order) -> Vec<String> {
        assert_eq!(order.recipe(order.runs()), None);
        let all = (0..order.runs()).map(|run| order.recipe(run).unwrap().to_string());
        all.map(|name| name.replace("the collection's ", "")).collect()
    }

    #[test]
    fn small_inputs_come_first_and_generators_take_turns() {
        let folder = tempfile::tempdir().unwrap();
        let case = |name: &str, length| {
            let input = folder.path().join(name);
            std::fs::write(&input, "1".repeat(length)).unwrap();
            Case { name: name.to_owned(), input, answer: None }
        };
        let mut contents = Collected {
            samples: vec![case("sample", 9)],
            fixed_inputs: vec![case("huge", 9000), case("large", 5000), case("tiny", 2)],
            generators: vec![program("a"), program("b")],
            single_generators: vec![SingleGenerator { program: program("one"), answer: None }],
            ..Collected::default()
        };
        assert_eq!(
            listed(Order::new(&contents, 4, 3)).join(", "),
            "tiny, sample, seed 4 of b, seed 5 of a, seed 6 of b, large, huge, one"
        );
        contents.generators.clear();
        assert_eq!(listed(Order::new(&contents, 1, 1000)).len(), 5);
    }

    #[test]
    fn a_problem_with_only_an_output_has_one_run() {
        let mut contents = Collected::default();
        contents.metadata.output_only = true;
        assert_eq!(listed(Order::new(&contents, 1, 1000)), ["the empty input"]);
    }
}
