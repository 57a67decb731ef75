//! The events that only `stress` and `scale` send.

use serde::Serialize;

use super::paths::full;
use crate::cli::wording;
use crate::judge::CaseReport;
use crate::stress::{Growth, Recipe, StressEvent};
use crate::workspace::Problem;

#[derive(Serialize)]
pub struct GeneratedEvent<'e> {
    #[serde(flatten)]
    kind: Kind<'e>,
    problem: &'e str,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Kind<'e> {
    Failing {
        #[serde(flatten)]
        origin: Origin,
        input_bytes: usize,
        verdict: String,
    },
    Counterexample {
        case: &'e str,
        verdict: String,
        #[serde(flatten)]
        origin: Origin,
        first_run: usize,
        was_known: bool,
        may_be_invalid: bool,
        earlier: Vec<&'e str>,
    },
    Survived {
        verdict: String,
        runs: usize,
        inputs: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        largest_size: Option<u64>,
        left_out: usize,
        unused: &'e [String],
        slowest: Run,
        slowest_input: String,
    },
    Sizes {
        sizes: &'e [u64],
    },
    Row {
        #[serde(flatten)]
        run: Run,
        input_bytes: usize,
        verdict: String,
        message: String,
    },
    Scaled {
        verdict: String,
        last_input: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        time_exponent: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        memory_exponent: Option<f64>,
        shapes: usize,
    },
}

/// A [`Recipe`].
#[derive(Serialize)]
struct Origin {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shrunk: bool,
}

impl Origin {
    fn of(recipe: &Recipe) -> Self {
        let first = recipe.shrunk_from();
        let recipe = first.unwrap_or(recipe);
        Origin {
            seed: recipe.seed(),
            size: recipe.size(),
            source: recipe.source().map(full),
            shape: recipe.shape().map(|shape| shape.to_string()),
            shrunk: first.is_some(),
        }
    }
}

#[derive(Serialize)]
struct Run {
    #[serde(flatten)]
    origin: Origin,
    cpu_ms: f64,
    wall_ms: f64,
    peak_kib: u64,
}

impl Run {
    fn of(recipe: &Recipe, report: &CaseReport) -> Self {
        Run {
            origin: Origin::of(recipe),
            cpu_ms: report.cpu_ms,
            wall_ms: report.wall_ms,
            peak_kib: report.peak_kib,
        }
    }
}

impl<'e> GeneratedEvent<'e> {
    /// `None` for what is sent as an event of `judge`'s.
    pub fn of(event: StressEvent<'e>, problem: &'e Problem) -> Option<Self> {
        let exponent = |growth: Option<Growth>| growth.map(|growth| growth.exponent);
        let kind = match event {
            StressEvent::Judging(_) | StressEvent::Interrupted { .. } | StressEvent::LeftOut(_) => {
                return None;
            }
            StressEvent::Failing { recipe, input_bytes, verdict } => Kind::Failing {
                origin: Origin::of(recipe),
                input_bytes,
                verdict: verdict.to_string(),
            },
            StressEvent::Found(found) => Kind::Counterexample {
                case: &found.report.case.name,
                verdict: found.report.verdict.to_string(),
                origin: Origin::of(&found.recipe),
                first_run: found.first_run,
                was_known: found.was_known,
                may_be_invalid: found.may_be_invalid,
                earlier: found.earlier.iter().map(|case| &*case.name).collect(),
            },
            StressEvent::Survived(survival) => Kind::Survived {
                verdict: survival.verdict.to_string(),
                runs: survival.runs,
                inputs: survival.inputs,
                largest_size: survival.largest_size,
                left_out: survival.left_out,
                unused: &survival.unused,
                slowest: Run::of(&survival.slowest_recipe, &survival.slowest),
                slowest_input: full(&survival.slowest.case.input),
            },
            StressEvent::Sizes(sizes) => Kind::Sizes { sizes },
            StressEvent::Row(row) => Kind::Row {
                run: Run::of(&row.recipe, &row.report),
                input_bytes: row.input_bytes,
                verdict: row.report.verdict.to_string(),
                message: wording::message(&row.report, problem),
            },
            StressEvent::Scaled(scaling) => Kind::Scaled {
                verdict: scaling.last_row().report.verdict.to_string(),
                last_input: full(&scaling.last_row().report.case.input),
                time_exponent: exponent(scaling.time_growth),
                memory_exponent: exponent(scaling.memory_growth),
                shapes: scaling.shapes.map_or(0, |count| count.tried),
            },
        };
        Some(GeneratedEvent { kind, problem: &problem.name })
    }
}
