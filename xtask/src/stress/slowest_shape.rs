//! Looks for the shape of input on which the solution is slowest, for `scale`.

use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::bench::Bench;
use super::draws::{Bend, Fullness, Pins};
use super::events::ShapeCount;
use super::extremes::Extremes;
use super::input::Input;
use super::obstacle::Obstacle;
use super::recipe::{GeneratorArgs, Recipe};
use super::timing::Timed;
use crate::base::sort;
use crate::run::Runner;

/// No further shape is begun after this long: when they are first compared, and again with the
/// slowest first.
const TIME_TO_RANK: Duration = Duration::from_secs(5);
const TIME_ONCE_RANKED: Duration = Duration::from_secs(3);
/// The longest input is made with this many seeds, as a generator may choose among several kinds.
const SEEDS: u64 = 3;

/// What makes an input of one shape, at any size.
#[derive(Clone, PartialEq)]
pub struct Design {
    seed: u64,
    pins: Pins,
    bend: Option<Bend>,
}

pub struct ShapeSearch<'s> {
    bench: &'s Bench<'s>,
    extremes: Extremes,
    /// Every design that is known, the slowest first. The longest input comes first until then.
    ranking: Vec<Design>,
    /// Those that have been compared at some size.
    tried: Vec<Design>,
    pub count: ShapeCount,
    /// The inputs from which others of the current size are made.
    bases: Vec<(GeneratorArgs, Pins, Input)>,
}

impl<'s> ShapeSearch<'s> {
    pub fn new(bench: &'s Bench<'s>, extremes: Extremes, seed: u64) -> Self {
        let longest = Design { seed, pins: extremes.longest().clone(), bend: None };
        let count = ShapeCount::default();
        ShapeSearch {
            bench,
            extremes,
            ranking: vec![longest],
            tried: Vec::new(),
            count,
            bases: Vec::new(),
        }
    }

    pub fn slowest(&self) -> &Design {
        &self.ranking[0]
    }

    /// Runs the slowest so far at another size.
    pub fn time_slowest(&mut self, runner: &mut Runner, size: u64) -> Result<Timed, Obstacle> {
        let input = self.make(runner, &self.slowest().clone(), size)?;
        Timed::of(self.bench, runner, input)
    }

    /// Runs as many shapes as there is time for, and gives the first that fails, or else the slowest.
    pub fn compare(&mut self, runner: &mut Runner, size: u64) -> Result<Timed, Obstacle> {
        let is_first = self.tried.is_empty();
        let deadline = Instant::now() + if is_first { TIME_TO_RANK } else { TIME_ONCE_RANKED };
        let mut worst = self.time_slowest(runner, size)?;
        let mut times = vec![(self.slowest().clone(), worst.row.report.cpu_ms)];
        let (mut seen, mut peak_kib) = (vec![xxh3_128(&worst.input)], worst.row.report.peak_kib);
        if is_first && !worst.has_failed() {
            self.list_designs(runner, size);
        }
        let mut waiting = self.ranking.split_off(1).into_iter();
        while !worst.has_failed()
            && Instant::now() < deadline
            && let Some(design) = waiting.next()
        {
            let input = match self.make(runner, &design, size) {
                Ok(input) if seen.contains(&xxh3_128(&input.bytes)) => continue,
                Ok(input) => input,
                Err(Obstacle::OnInput(_)) => {
                    self.count.not_generated += 1;
                    continue;
                }
                Err(other) => return Err(other),
            };
            seen.push(xxh3_128(&input.bytes));
            let timed = Timed::of(self.bench, runner, input)?;
            peak_kib = peak_kib.max(timed.row.report.peak_kib);
            let time = if timed.has_failed() { f64::INFINITY } else { timed.row.report.cpu_ms };
            times.push((design, time));
            if time > worst.row.report.cpu_ms {
                worst = timed;
            }
        }
        sort::by(&mut times, |(_, a), (_, b)| b.total_cmp(a));
        self.rank(times.into_iter().map(|(design, _)| design).collect(), waiting.collect());
        if !worst.has_failed() {
            worst.row.report.peak_kib = peak_kib;
        }
        Ok(worst)
    }

    fn rank(&mut self, timed: Vec<Design>, untimed: Vec<Design>) {
        let new = Vec::from_iter(timed.iter().filter(|it| !self.tried.contains(it)).cloned());
        self.tried.extend(new);
        let out_of_time = untimed.iter().filter(|it| !self.tried.contains(it)).count();
        self.count = ShapeCount {
            tried: self.tried.len(),
            tried_last: timed.len(),
            out_of_time,
            ..self.count
        };
        self.ranking = [timed, untimed].concat();
    }

    /// Adds the others to the ranking. Each variant of the lengths gets its likeliest shapes early.
    fn list_designs(&mut self, runner: &mut Runner, size: u64) {
        let first = self.slowest().clone();
        let mut numbered = Vec::new();
        for pins in self.extremes.variants(&self.bench.generators, runner) {
            let design = |bend| Design { pins: pins.clone(), bend, ..first };
            numbered.push((0, design(None)));
            let arguments = GeneratorArgs { seed: first.seed, size };
            let Ok(base) = self.base(runner, arguments, &pins) else { continue };
            let Some(tape) = &self.bases[base].2.tape else { continue };
            let bends = pins.shaping(tape, pins.fullness).all().into_iter();
            numbered.extend((1..).zip(bends.map(Some).map(design)));
        }
        let other_seeds = (1..SEEDS).map(|offset| first.seed.wrapping_add(offset));
        numbered.extend(other_seeds.map(|seed| (1, Design { seed, ..first.clone() })));
        sort::by_key(&mut numbered, |(number, _)| *number);
        self.ranking.extend(numbered.into_iter().map(|(_, it)| it).filter(|it| *it != first));
    }

    fn make(&mut self, runner: &mut Runner, design: &Design, size: u64) -> Result<Input, Obstacle> {
        let arguments = GeneratorArgs { seed: design.seed, size };
        let recipe = match &design.bend {
            None => self.pinned(runner, arguments, &design.pins)?,
            Some(bend) => {
                let base = self.base(runner, arguments, &design.pins)?;
                let Input { tape, recipe, .. } = &self.bases[base].2;
                let shaped = tape.as_ref().map(|tape| {
                    let plan = design.pins.shaping(tape, design.pins.fullness).plan(bend);
                    Recipe::shaped(arguments, plan, bend.shape)
                });
                shaped.unwrap_or_else(|| recipe.clone())
            }
        };
        self.bench.generators.make(runner, &recipe)
    }

    fn pinned(
        &mut self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        pins: &Pins,
    ) -> Result<Recipe, Obstacle> {
        if pins.fullness != Fullness::OneHalved {
            return Ok(Extremes::pinned(pins, arguments, None));
        }
        let longest = self.base(runner, arguments, &self.extremes.longest().clone())?;
        Ok(Extremes::pinned(pins, arguments, self.bases[longest].2.tape.as_deref()))
    }

    /// The place in `bases` of the recorded input with these pins.
    fn base(
        &mut self,
        runner: &mut Runner,
        arguments: GeneratorArgs,
        pins: &Pins,
    ) -> Result<usize, Obstacle> {
        self.bases.retain(|(own, ..)| *own == arguments);
        if let Some(place) = self.bases.iter().position(|(_, own, _)| own == pins) {
            return Ok(place);
        }
        let recipe = self.pinned(runner, arguments, pins)?;
        let input = self.bench.generators.make_recorded(runner, &recipe)?;
        self.bases.push((arguments, pins.clone(), input));
        Ok(self.bases.len() - 1)
    }
}
