//! What a closure captures. Before 2021 that is whole variables, and from then on it may be parts.

use super::variables::{Declared, Variables};

/// A closure that is being read.
pub struct Captures {
    /// The variables below this index are declared outside it.
    outside: usize,
    /// Those that it uses, in the order of their first mention.
    used: Vec<usize>,
    /// Those of which it may use only a part: `job.1`, `*boxed` or `let (a, _) = pair`.
    parted: Vec<usize>,
    /// It has a macro call, which may do that to any of them.
    pub has_unknown_uses: bool,
}

impl Captures {
    pub fn new(variables: &Variables) -> Self {
        let outside = variables.all.len();
        Captures { outside, used: Vec::new(), parted: Vec::new(), has_unknown_uses: false }
    }

    pub fn note_use(&mut self, variable: usize) {
        if variable < self.outside && !self.used.contains(&variable) {
            self.used.push(variable);
        }
    }

    pub fn note_part(&mut self, variable: usize) {
        self.parted.extend((variable < self.outside).then_some(variable));
    }

    /// Whether it may own a whole variable in one edition and a part in another. What is behind a
    /// reference is owned in neither.
    pub fn takes_a_part(&self, variables: &Variables) -> bool {
        self.parted.iter().any(|&index| variables.all[index].1 != Declared::Reference)
    }

    /// The statement that makes it capture whole variables, such as `let _ = (&a, &b);`. It names
    /// them all, since a closure drops them in the order of their first mention.
    pub fn statement(&self, variables: &Variables) -> Option<String> {
        let borrows: Vec<String> =
            self.used.iter().map(|&index| format!("&{}", variables.all[index].0)).collect();
        match &borrows[..] {
            [] => None,
            [only] => Some(format!("let _ = {only};")),
            several => Some(format!("let _ = ({});", several.join(", "))),
        }
    }
}
