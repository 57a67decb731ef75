//! The recipes of a generator's extreme inputs.

use super::draws::{Fullness, Lengths, Pins, Shape, Tape};
use super::generator::Generators;
use super::input::Input;
use super::recipe::{GeneratorArgs, Recipe};
use crate::run::Runner;

/// Of so many seeds in a row, `stress` gives one the greatest lengths.
const SEEDS_FOR_EACH_LONGEST: u64 = 3;

pub struct Extremes {
    pub lengths: Lengths,
}

impl Extremes {
    /// Tries the generator's draws at a small size. `None` if it has none that can be altered.
    pub fn of(generators: &Generators, runner: &mut Runner, small: GeneratorArgs) -> Option<Self> {
        let mut probe = |recipe: Recipe| {
            let input = generators.make_recorded(runner, &recipe).ok()?;
            Some((input.bytes.len(), Tape::clone(&*input.tape?)))
        };
        let (_, plain) = probe(Recipe::Own(small))?;
        let shape = Shape::of_lengths(Fullness::Longest);
        let lengths = Lengths::find(&plain, &mut |plan| probe(Recipe::shaped(small, plan, shape)));
        Some(Extremes { lengths })
    }

    pub fn pinned(pins: &Pins, arguments: GeneratorArgs, longest: Option<&Tape>) -> Recipe {
        Recipe::shaped(
            arguments,
            pins.plan(arguments.size, longest),
            Shape::of_lengths(pins.fullness),
        )
    }

    /// What `stress` tries after `input`. A plain input is followed by one shape of it, or by the
    /// longest input of its seed and one shape of that. `is_thorough` gives the longest all shapes.
    pub fn after(&self, input: &Input, is_thorough: bool) -> Vec<Recipe> {
        let (Some(tape), Some(arguments)) = (&input.tape, input.recipe.arguments()) else {
            return Vec::new();
        };
        let fullness = match input.recipe.shape() {
            None if is_thorough || arguments.seed.is_multiple_of(SEEDS_FOR_EACH_LONGEST) => {
                return vec![Extremes::pinned(self.lengths.longest(), arguments, None)];
            }
            None => Fullness::AsDrawn,
            Some(shape) if shape == Shape::of_lengths(Fullness::Longest) => Fullness::Longest,
            Some(_) => return Vec::new(),
        };
        let shaping = self.lengths.shaping(tape, fullness);
        let mut bends = if is_thorough { shaping.all() } else { vec![shaping.any()] };
        bends.retain(|bend| bend.shape != Shape::of_lengths(fullness));
        bends.iter().map(|bend| Recipe::shaped(arguments, shaping.plan(bend), bend.shape)).collect()
    }
}
