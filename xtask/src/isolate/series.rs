//! A case as a series of tests, any of which can be run.

use std::rc::Rc;

use super::label::renumbered;
use super::programs::{CachedPrograms, Run, Stop};
use super::split::Split;

pub struct Series<'s, 'p> {
    pub split: Split<'s>,
    pub programs: &'s mut CachedPrograms<'p>,
    /// Each test's output starts with its number. That is assumed until one does not.
    pub is_numbered: bool,
}

impl Series<'_, '_> {
    pub fn count(&self) -> usize {
        self.split.input.count
    }

    pub fn solve_first(&mut self, count: usize) -> Result<Rc<Run>, Stop> {
        if count == 0 {
            return Ok(Rc::new(Run { output: String::new(), crash: None }));
        }
        self.programs.solve(&self.split.first(count))
    }

    /// An input of just these tests, which count from 1.
    pub fn input_of(&mut self, tests: &[usize]) -> Result<String, Stop> {
        self.split.only(tests, self.programs)
    }

    pub fn solve_only(&mut self, tests: &[usize]) -> Result<Rc<Run>, Stop> {
        let input = self.input_of(tests)?;
        self.programs.solve(&input)
    }

    /// What a test prints alone, with the number that it has in the case. `None` if it crashes.
    pub fn output_alone(&mut self, test: usize) -> Result<Option<String>, Stop> {
        let run = self.solve_only(&[test])?;
        Ok(run.crash.is_none().then(|| self.moved(&run.output, 1, test)))
    }

    /// The output of the test in place `from`, as it would be in place `to`.
    pub fn moved(&self, output: &str, from: usize, to: usize) -> String {
        let renumbered = renumbered(output, from, to).filter(|_| self.is_numbered);
        renumbered.unwrap_or_else(|| output.to_owned())
    }
}
