//! Bounds the work of one bundle, so that every input ends.

use std::cell::Cell;

/// How many steps resolving names and reading references may take. A step is one import followed,
/// one name looked up or one token scanned.
pub const STEP_LIMIT: usize = 20_000_000;

/// How many imports may lead one to the next, since each takes room on the stack.
pub const IMPORT_CHAIN_LIMIT: usize = 10_000;

/// An amount of work that is left. Work that finds it spent stops early with a partial answer, so
/// whoever owns the budget must check [`Budget::is_spent`] before using that answer.
#[derive(Debug)]
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn new(amount: usize) -> Self {
        Budget(Cell::new(amount))
    }

    /// Takes `amount`, and says whether there was that much.
    #[must_use]
    pub fn spend(&self, amount: usize) -> bool {
        self.charge(amount);
        !self.is_spent()
    }

    /// Takes `amount` for work that is done already.
    pub fn charge(&self, amount: usize) {
        self.0.set(self.0.get().saturating_sub(amount));
    }

    pub fn spend_all(&self) {
        self.0.set(0);
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }
}

/// What to tell the user when [`STEP_LIMIT`] or [`IMPORT_CHAIN_LIMIT`] is reached.
pub fn out_of_steps() -> String {
    format!(
        "finding what the names mean takes more than {} million steps, or a chain of more than \
         {IMPORT_CHAIN_LIMIT} imports, by here; import from where things are defined, with fewer globs",
        STEP_LIMIT / 1_000_000
    )
}
