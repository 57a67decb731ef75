//! Runs the solution on generated inputs: `stress` for a small one on which it fails, and `scale`
//! for its time on large ones. `gen` only makes the inputs.

mod answers;
mod bench;
mod brute_force;
mod collected;
mod collected_search;
mod counterexample;
mod draws;
mod events;
mod exam;
mod extremes;
mod generate;
mod generator;
mod growth;
mod harness;
mod input;
mod obstacle;
mod omission;
mod one_process;
mod recipe;
mod scale;
mod search;
mod series;
mod shrink;
mod shrink_draws;
mod slowest_shape;
mod subject;
mod survival;
mod tally;
mod timing;
mod trial;
mod validation;
mod validator;

pub use counterexample::stress;
pub use events::{AnswerOrigin, Counterexample, Row, Scaling, StressEvent, StressSink, Survival};
pub use generate::{GenOptions, one_input, save_inputs};
pub use growth::Growth;
pub use obstacle::{Obstacle, Unjudged};
pub use omission::{Omission, Reason, Shortfall};
pub use recipe::{GeneratorArgs, Recipe};
pub use scale::{ScaleOptions, scale};
pub use search::SearchOptions;
pub use subject::{Subject, look_up};
