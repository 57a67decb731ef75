//! How a process shares the processor.

/// How far a process lets others go first, where there are too few cores for all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Low,
    /// It gets next to nothing of a core that another process wants.
    Idle,
}
