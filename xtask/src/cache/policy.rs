//! How much of each folder in the cache is kept. `docs/settings.md` states the same figures.

use std::time::Duration;

use super::DAY;

pub struct Rule {
    pub folder: &'static str,
    pub entries: Entries,
    /// An entry goes once it has been neither written nor marked as used for this long.
    pub life: Duration,
    /// Past this many entries, the oldest go.
    pub capacity: usize,
}

/// How ladle's entries are told from the user's files, since `LADLE_CACHE` may name a folder that
/// has a `scripts` or a `cases` of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Entries {
    /// The name starts with at least this many hexadecimal digits, up to a `.` or a `-`.
    Hashed(usize),
    /// The one folder `target`, which goes whole if it is larger than this many bytes.
    CargoTarget(u64),
}

/// Nothing that is younger than this goes for lack of room.
pub const RECENT: Duration = Duration::from_secs(12 * 60 * 60);
/// The life of the scratch files and folders that a killed run leaves.
pub const SCRATCH_LIFE: Duration = DAY;

const MONTH: Duration = DAY.saturating_mul(30);
const FOREVER: Duration = Duration::MAX;

/// A folder that only earlier releases use.
pub const OBSOLETE: Rule = rule("well-formed", Entries::Hashed(32), Duration::ZERO, 0);

pub const RULES: [Rule; 16] = [
    rule("builds", Entries::Hashed(32), MONTH, 400),
    rule("cpp", Entries::Hashed(32), MONTH, 100),
    rule("crates", Entries::CargoTarget(4 << 30), MONTH.saturating_mul(3), 1),
    rule("crates", Entries::Hashed(16), MONTH.saturating_mul(3), 200),
    rule("graphs", Entries::Hashed(16), MONTH, 200),
    rule("compilers", Entries::Hashed(32), MONTH, 200),
    rule("scripts", Entries::Hashed(16), MONTH, 200),
    rule("macros", Entries::Hashed(16), MONTH.saturating_mul(3), 200),
    rule("expansions", Entries::Hashed(16), MONTH, 2_000),
    rule("syntax", Entries::Hashed(16), MONTH, 10_000),
    rule("cases", Entries::Hashed(32), MONTH, 10_000),
    rule("testers", Entries::Hashed(32), MONTH, 200),
    rule("api", Entries::Hashed(32), MONTH, 200),
    rule("slowest", Entries::Hashed(8), MONTH, 100),
    rule("printed", Entries::Hashed(32), DAY, 50),
    // These are tiny, and stay true for as long as the files that they describe.
    rule("verdicts", Entries::Hashed(32), FOREVER, 20_000),
];

const fn rule(folder: &'static str, entries: Entries, life: Duration, capacity: usize) -> Rule {
    Rule { folder, entries, life, capacity }
}
