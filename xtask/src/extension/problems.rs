//! The problems that a click on the extension's button sends.

use std::net::TcpStream;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::pairing::Pairing;
use crate::fault;
use crate::import::draft::{Draft, Sample};
use crate::import::{companion, leetcode};
use crate::leetcode::DEFAULT_TOLERANCE;
use crate::net::server::{Request, Response, Service};
use crate::settings::Settings;
use crate::site::Address;

/// One problem, or all those of a contest.
pub struct Click {
    pub drafts: Vec<Result<Draft>>,
    pub button: Button,
}

/// The extension's button, which waits to show how it went.
pub struct Button(TcpStream);

impl Button {
    /// Each result is the name under which a problem was stored.
    pub fn show<'a>(self, results: impl Iterator<Item = Result<&'a str, &'a anyhow::Error>>) {
        let (mut stored, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(name) => stored.push(name),
                Err(error) => errors.push(fault::message(error)),
            }
        }
        Response::json(&json!({ "stored": stored, "errors": errors })).send(&self.0);
    }
}

/// Queues each click.
pub struct Receiver<T> {
    pub pairing: Pairing,
    pub queue: Sender<T>,
}

impl<T: From<Click> + Send + 'static> Service for Receiver<T> {
    fn answer(&self, request: &Request, client: &TcpStream) {
        let problems = match self.pairing.admit(request, "/v1/problems") {
            Ok(Body { problems }) => problems,
            Err(refusal) => return refusal.send(client),
        };
        if let Ok(button) = client.try_clone().map(Button) {
            let drafts = problems.into_iter().map(SentProblem::draft).collect();
            let _ = self.queue.send(Click { drafts, button }.into());
        }
    }
}

#[derive(Deserialize)]
struct Body {
    problems: Vec<SentProblem>,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum SentProblem {
    /// Read from a page. `task` is in Competitive Companion's format.
    Page { task: Value, has_checker: bool, is_unusual: bool, tolerance: Option<StatedTolerance> },
    /// From LeetCode's API.
    Question { url: String, question: Value, tolerance: Option<StatedTolerance> },
}

#[derive(Clone, Copy, Deserialize)]
struct StatedTolerance {
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl SentProblem {
    fn draft(self) -> Result<Draft> {
        match self {
            SentProblem::Page { task, has_checker, is_unusual, tolerance } => {
                let mut draft = companion::parse(&task.to_string(), "the page")?.remove(0).draft;
                let is_set = tolerance.is_some_and(|it| it.apply(&mut draft.settings, 0.0));
                draft.is_unusual = is_unusual;
                if is_unusual {
                    let note = "the site runs this problem in a way of its own, so a plain \
                                program may not do; see its statement";
                    draft.notes.push(note.to_owned());
                }
                // A checker that is there for the tolerance needs no checker here.
                let is_for_tolerance = is_set && draft.samples.iter().all(has_lone_quantities);
                draft.more.several_answers =
                    has_checker && !is_for_tolerance && !draft.settings.interactive;
                Ok(draft)
            }
            SentProblem::Question { url, question, tolerance } => {
                let address = Address::parse(&url).context("the problem has no address")?;
                let slug = address.segments().last().unwrap_or_default();
                let mut draft = leetcode::from_question(&question, slug)?;
                draft.settings.url = Some(address.to_string());
                // Its answers have five decimals, so they cannot be held to anything stricter.
                if let Some(tolerance) = tolerance {
                    tolerance.apply(&mut draft.settings, DEFAULT_TOLERANCE);
                }
                Ok(draft)
            }
        }
    }
}

/// Whether each line of the answer is one number. Several may be a point or a plan, of which others
/// are as good.
fn has_lone_quantities(sample: &Sample) -> bool {
    let mut lines = sample.answer.iter().flat_map(|answer| answer.lines().map(str::trim));
    lines.all(|line| line.is_empty() || line.parse::<f64>().is_ok())
}

impl StatedTolerance {
    /// Sets the bounds that are above `floor`, and says whether there were any.
    fn apply(self, settings: &mut Settings, floor: f64) -> bool {
        let sound = |bound: Option<f64>| bound.filter(|&bound| floor < bound && bound < 1.0);
        match (sound(self.absolute), sound(self.relative)) {
            (None, None) => return false,
            (absolute, relative) if absolute == relative => settings.tolerance = absolute,
            bounds => (settings.abs_tolerance, settings.rel_tolerance) = bounds,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checker_means_several_answers_unless_a_tolerance_on_lone_numbers_explains_it() {
        for (answer, tolerance, has_several) in [
            ("0.5\n-1\n", Some(1e-6), false),
            ("0.5 1.5\n", Some(1e-6), true),
            ("YES\n0.5\n", Some(1e-6), true),
            ("0.5\n", None, true),
        ] {
            let draft = SentProblem::Page {
                task: json!({"name": "A", "tests": [{"input": "1", "output": answer}]}),
                has_checker: true,
                is_unusual: false,
                tolerance: Some(StatedTolerance { absolute: tolerance, relative: tolerance }),
            };
            let draft = draft.draft().unwrap();
            assert_eq!(draft.more.several_answers, has_several, "{answer}");
            assert_eq!(draft.settings.tolerance, tolerance);
        }
    }
}
