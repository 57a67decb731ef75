//! Tells whether a program could notice when a value is dropped.
//!
//! Most cannot: freeing a `Vec` earlier or later changes nothing. A destructor that does more is
//! written in an `impl Drop`, or is one of a few of std's, and a program cannot get hold of those
//! without naming them. So this errs only towards asking the compiler.

use super::{live_code, writers};
use crate::bundle::cargo::Crate;
use crate::bundle::liveness::Liveness;
use crate::bundle::types::Semantics;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Destructors {
    /// They only free memory.
    Silent,
    /// Some end a borrow, a lock or a share. That shows to code that runs meanwhile, but two of them
    /// may swap places.
    Releasing,
    /// Some may do anything.
    Acting,
}

/// The sites' crates that are known to give out no value whose drop could be noticed.
const SILENT_CRATES: [&str; 2] = ["ac-library-rs", "itertools"];

/// `imports` are the site's crates that the bundle names.
pub fn of(sema: &Semantics, liveness: &Liveness, imports: &[Crate]) -> Destructors {
    let map = sema.map;
    let (mut may_wait, mut has_lock, mut has_writer) = (false, false, false);
    let mut found = Destructors::Silent;
    for (id, code) in live_code(map, liveness) {
        let (tokens, import) = (&map[code], map[id].import());
        let imported = import.iter().flat_map(|import| &import.path.segments);
        for word in tokens.iter().map(|token| token.text).chain(imported.copied()) {
            match word.as_str() {
                "Drop" | "LineWriter" | "splice" | "fs" | "net" | "os" | "Command" | "pipe"
                | "mpsc" => {
                    return Destructors::Acting;
                }
                // LeetCode's trees are made of `Rc` and `RefCell`.
                "Rc" | "Arc" | "RefCell" | "Mutex" | "RwLock" | "TreeNode" => {
                    found = Destructors::Releasing;
                }
                // Stdout's lock is reentrant, so only another thread waits for it.
                "stdin" | "thread" => may_wait = true,
                "lock" | "lines" => has_lock = true,
                "BufWriter" => has_writer = true,
                _ => {}
            }
        }
    }
    if imports.iter().any(|krate| !SILENT_CRATES.contains(&krate.package.as_str())) {
        return Destructors::Acting;
    }
    if has_writer && !writers::stay_in_variables(sema, liveness) {
        return Destructors::Acting;
    }
    if may_wait && has_lock { Destructors::Releasing } else { found }
}
