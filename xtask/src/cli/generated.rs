//! What `stress` and `scale` share: the choice of the problem, and of how events are rendered.

use anyhow::Result;

use super::event_stream::{self, EventStream};
use super::report::GeneratedView;
use super::status::Status;
use super::terminal::FirstError;
use super::{choose, json, wording};
use crate::base::cancel::Cancellation;
use crate::judge::{KeptOutputs, Verdict};
use crate::stress::{Obstacle, StressEvent, StressSink, Subject};
use crate::workspace::{Problem, Workspace};

type Search<'c> = &'c dyn Fn(Subject, &Cancellation) -> Result<Verdict, Obstacle>;

pub fn run(typed: Option<&str>, as_events: bool, command: Search) -> Result<Status> {
    if as_events {
        event_stream::run(|stream| with_events(typed, stream, command))
    } else {
        with_report(typed, command)
    }
}

fn with_report(typed: Option<&str>, command: Search) -> Result<Status> {
    let workspace = &Workspace::find()?;
    let problem = &choose::problem(workspace, typed)?;
    let view = GeneratedView::new(problem);
    let (cancellation, failure) = (&Cancellation::default(), FirstError::default());
    let sink = StressSink(&|event| failure.note(view.render(event), cancellation));
    let ended = command(Subject { workspace, problem, kept_outputs: None, sink }, cancellation);
    failure.or(status(ended, problem))
}

fn with_events(typed: Option<&str>, stream: &EventStream, command: Search) -> Result<Status> {
    let workspace = &Workspace::find()?;
    let problem = &choose::problem(workspace, typed)?;
    stream.send(&json::Event::problem(&problem.name, problem, None));
    let kept_outputs = Some(&KeptOutputs::of_failures(workspace, problem));
    let sink = StressSink(&|event| send(stream, problem, event));
    status(
        command(Subject { workspace, problem, kept_outputs, sink }, stream.cancellation()),
        problem,
    )
}

fn send(stream: &EventStream, problem: &Problem, event: StressEvent) {
    match event {
        StressEvent::Judging(event) => stream.send_judging(problem, event),
        StressEvent::Interrupted { activity, obstacle } => {
            let message = wording::interruption(activity, obstacle, problem);
            stream.send(&json::Event::Warning { problem: &problem.name, message });
        }
        StressEvent::Found(found) => {
            stream.send(&json::Event::case(&problem.name, &found.report, problem, false))
        }
        StressEvent::Scaled(scaling) if scaling.last_row().report.verdict.is_failure() => {
            stream.send(&json::Event::case(
                &problem.name,
                &scaling.last_row().report,
                problem,
                false,
            ));
        }
        _ => {}
    }
    if let Some(own) = json::GeneratedEvent::of(event, problem) {
        stream.send(&own);
    }
}

/// No failure is a success, even where no answer was checked.
fn status(ended: Result<Verdict, Obstacle>, problem: &Problem) -> Result<Status> {
    match ended {
        Ok(verdict) if verdict.is_failure() => Ok(Status::SolutionAtFault),
        Ok(_) => Ok(Status::Success),
        Err(obstacle) => Err(wording::obstacle(&obstacle, problem).into()),
    }
}
