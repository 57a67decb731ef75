//! The recipes of a generator's extreme inputs.

use std::sync::Arc;

use super::draws::{Fullness, Lengths, Pins, Plan, Shape, Tape};
use super::generator::Generators;
use super::input::Input;
use super::recipe::{GeneratorArgs, Recipe};
use crate::run::Runner;

/// Of so many seeds in a row, `stress` raises the lengths of one.
const SEEDS_FOR_EACH_LONGEST: u64 = 3;

pub struct Extremes {
    lengths: Lengths,
    /// The arguments with which its lengths were found.
    small: GeneratorArgs,
}

impl Extremes {
    /// Tries the generator's draws at a small size. `None` if it has none that can be altered.
    pub fn of(generators: &Generators, runner: &mut Runner, small: GeneratorArgs) -> Option<Self> {
        let lengths = Lengths::find(&mut |plan| probe(generators, runner, small, plan))?;
        Some(Extremes { lengths, small })
    }

    pub fn longest(&self) -> &Pins {
        &self.lengths.pins
    }

    /// The longest first.
    pub fn variants(&self, generators: &Generators, runner: &mut Runner) -> Vec<Pins> {
        self.lengths.variants(&mut |plan| probe(generators, runner, self.small, plan))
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
                return vec![Extremes::pinned(self.longest(), arguments, None)];
            }
            None => Fullness::AsDrawn,
            Some(shape) if shape == Shape::of_lengths(Fullness::Longest) => Fullness::Longest,
            Some(_) => return Vec::new(),
        };
        let shaping = self.longest().shaping(tape, fullness);
        let mut bends = if is_thorough { shaping.all() } else { vec![shaping.any()] };
        bends.retain(|bend| bend.shape != Shape::of_lengths(fullness));
        bends.iter().map(|bend| Recipe::shaped(arguments, shaping.plan(bend), bend.shape)).collect()
    }
}

fn probe(
    generators: &Generators,
    runner: &mut Runner,
    small: GeneratorArgs,
    plan: Plan,
) -> Option<(usize, Tape)> {
    let recipe = Recipe::shaped(small, plan, Shape::of_lengths(Fullness::Longest));
    let input = generators.make_recorded(runner, &recipe).ok()?;
    Some((input.bytes.len(), Arc::unwrap_or_clone(input.tape?)))
}
