//! How much of each folder in the cache is kept. `docs/settings.md` states the same figures.

use std::time::Duration;

use super::Folder;

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Retention {
    pub folder: Folder,
    pub naming: Naming,
    /// An entry goes once it has been neither written nor marked as used for this long.
    pub life: Duration,
    /// Past this many entries, the oldest go.
    pub capacity: usize,
}

/// How ladle's entries are told from the user's files, since `LADLE_CACHE` may name a folder that
/// has a `scripts` or a `cases` of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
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

pub const RULES: [Retention; 16] = [
    rule(Folder::Builds, Naming::Hashed(32), MONTH, 400),
    rule(Folder::Cpp, Naming::Hashed(32), MONTH, 400),
    rule(Folder::Crates, Naming::CargoTarget(4 << 30), MONTH.saturating_mul(3), 1),
    rule(Folder::Crates, Naming::Hashed(16), MONTH.saturating_mul(3), 200),
    rule(Folder::Graphs, Naming::Hashed(16), MONTH, 200),
    rule(Folder::Compilers, Naming::Hashed(32), MONTH, 200),
    rule(Folder::Scripts, Naming::Hashed(16), MONTH, 200),
    rule(Folder::Macros, Naming::Hashed(16), MONTH.saturating_mul(3), 200),
    rule(Folder::Expansions, Naming::Hashed(16), MONTH, 2_000),
    rule(Folder::Syntax, Naming::Hashed(16), MONTH, 10_000),
    rule(Folder::Cases, Naming::Hashed(32), MONTH, 10_000),
    rule(Folder::Testers, Naming::Hashed(32), MONTH, 200),
    rule(Folder::Api, Naming::Hashed(32), MONTH, 200),
    rule(Folder::Slowest, Naming::Hashed(8), MONTH, 100),
    rule(Folder::Printed, Naming::Hashed(32), DAY, 50),
    // These are tiny, and stay true for as long as the files that they describe.
    rule(Folder::Verdicts, Naming::Hashed(32), FOREVER, 20_000),
];

const fn rule(folder: Folder, naming: Naming, life: Duration, capacity: usize) -> Retention {
    Retention { folder, naming, life, capacity }
}
