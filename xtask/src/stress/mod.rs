//! Runs the solution on generated inputs: `stress` for a small one on which it fails, and `scale`
//! for its time on large ones.

mod bench;
mod brute_force;
mod counterexample;
mod events;
mod generator;
mod growth;
mod harness;
mod input;
mod obstacle;
mod one_process;
mod recipe;
mod scale;
mod search;
mod shrink;
mod tally;
mod trial;
mod validator;

pub use bench::Subject;
pub use counterexample::stress;
pub use events::{Counterexample, Row, Scaling, StressEvent, StressSink, Survival};
pub use growth::Growth;
pub use obstacle::{Obstacle, Unjudged};
pub use recipe::{GeneratorArgs, Recipe};
pub use scale::scale;
pub use search::SearchOptions;
