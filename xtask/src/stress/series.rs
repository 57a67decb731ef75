//! What a search tells the harness: which inputs to run, and what to make of those that do not fail.

use super::input::Input;
use super::obstacle::Obstacle;
use super::recipe::Recipe;
use super::trial::Trial;

/// Runs are numbered from 0, and several are under way at once.
pub trait Series: Sync {
    /// The inputs with which a run begins. `None` ends the series.
    fn recipes(&self, run: usize) -> Option<Vec<Recipe>>;

    /// Whether the generator is to record its draws.
    fn needs_tapes(&self) -> bool {
        false
    }

    /// Whether the solution is to run on it.
    fn is_wanted(&self, _: &Input) -> bool {
        true
    }

    /// Further inputs of the same run, which are made from this one.
    fn sequels(&self, _run: usize, _: &Input) -> Vec<Recipe> {
        Vec::new()
    }

    /// Hears of each input that passes for the first time.
    fn passed(&self, _: Trial) {}

    /// `Ok` lets the series go on with no verdict on that input.
    fn pardon(&self, obstacle: Obstacle) -> Result<(), Obstacle> {
        Err(obstacle)
    }
}

/// One input for each run.
pub struct RunSeries<'b> {
    /// `None` ends the series.
    pub recipes: &'b (dyn Fn(usize) -> Option<Recipe> + Sync),
    /// Inputs are skipped unless they are shorter than this one's, or as short and of a smaller
    /// size.
    pub smaller_than: Option<&'b Trial>,
}

impl Series for RunSeries<'_> {
    fn recipes(&self, run: usize) -> Option<Vec<Recipe>> {
        (self.recipes)(run).map(|recipe| vec![recipe])
    }

    fn is_wanted(&self, input: &Input) -> bool {
        self.smaller_than.is_none_or(|best| best.is_larger_than(input))
    }
}
