//! The items that have been generated so far, and the many ways to name one.

use std::fmt::Write;

use algo::random::Random;

/// Each crate may use those before it. The last is the solution.
pub const CRATES: [&str; 3] = ["base", "lib", "main"];
pub const MODULES: [&str; 4] = ["", "::one", "::one::two", "::three"];

pub struct Item {
    pub krate: usize,
    pub module: usize,
    /// The rest of its module's path, as in `::route7::m2`, if it is at the end of a route.
    pub below: String,
    pub name: String,
    /// An expression for its number, in which `@` stands for its path and `%` for its module's.
    pub usage: String,
}

pub struct Generator {
    pub random: Random,
    pub items: Vec<Item>,
    /// The text of each module of each crate.
    pub text: [[String; 4]; 3],
    fresh: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Generator {
            random: Random::new(seed),
            items: Vec::new(),
            text: Default::default(),
            fresh: 0,
        }
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        self.fresh += 1;
        format!("{stem}{}", self.fresh)
    }

    /// The path of an item's module. `own` is what the current crate's root is called.
    pub fn home(&mut self, index: usize, krate: usize, module: usize, own: &str) -> String {
        let item = &self.items[index];
        let root = match self.random.chance(0.3) {
            false if item.krate == krate => own.to_owned(),
            true if item.krate == krate => match MODULES[module].matches("::").count() {
                _ if own != "crate" => own.to_owned(),
                0 => "self".to_owned(),
                depth => vec!["super"; depth].join("::"),
            },
            is_global => format!("{}{}", if is_global { "::" } else { "" }, CRATES[item.krate]),
        };
        root + MODULES[item.module] + &item.below
    }

    /// An expression for the number of any item so far.
    pub fn reference(&mut self, krate: usize, module: usize, own: &str) -> String {
        let index = self.random.range(0..self.items.len());
        self.reference_to(index, krate, module, own)
    }

    pub fn reference_to(&mut self, index: usize, krate: usize, module: usize, own: &str) -> String {
        let home = self.home(index, krate, module, own);
        let (name, usage) = (self.items[index].name.clone(), self.items[index].usage.clone());
        let used = |path: &str| usage.replace('@', path).replace('%', &home);
        let alias = self.fresh("Alias");
        match self.random.range(0..if own == "crate" { 5 } else { 3 }) {
            0 => used(&format!("{home}::{name}")),
            1 => format!("({{ use {home}::{name} as {alias}; {} }})", used(&alias)),
            // A macro's own name may be ambiguous with one that is defined above.
            2 if usage.contains("@!") => used(&format!("{home}::{name}")),
            2 => format!("({{ use {home}::{{{name}}}; {} }})", used(&name)),
            3 if !usage.contains("@!") && home != "self" => {
                format!("({{ use {home}::*; {} }})", used(&name))
            }
            _ => {
                writeln!(self.text[krate][module], "use {home}::{name} as {alias};").unwrap();
                used(&alias)
            }
        }
    }

    pub fn number(&mut self, krate: usize, module: usize, own: &str) -> String {
        let mut sum = format!("{}u64", self.random.range(1..1000));
        for _ in 0..self.random.range(0..=2).min(self.items.len()) {
            sum = format!("({sum} * 31 + {}) % 9973", self.reference(krate, module, own));
        }
        sum
    }
}
