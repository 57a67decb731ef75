//! Runs the solution on generated inputs: `stress` for a small one on which it fails, and `scale`
//! for its time on large ones.

mod bench;
mod counterexample;
mod events;
mod generator;
mod growth;
mod harness;
mod obstacle;
mod one_process;
mod scale;
mod search;
mod shrink;

pub use bench::Subject;
pub use counterexample::stress;
pub use events::{Counterexample, Row, Scaling, StressEvent, StressSink, Survival};
pub use generator::GeneratorArgs;
pub use growth::Growth;
pub use obstacle::{Obstacle, Unjudged};
pub use scale::scale;
pub use search::SearchOptions;
