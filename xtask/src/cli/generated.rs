//! What `stress`, `scale` and `gen` share: the choice of the problem, and of how events are rendered.

use anyhow::Result;

use super::event_stream::{self, EventStream};
use super::report::GeneratedView;
use super::status::Status;
use super::terminal::FirstError;
use super::{choose, json, wording};
use crate::base::cancel::Cancellation;
use crate::judge::{KeptOutputs, Verdict};
use crate::stress::{self, Obstacle, StressEvent, StressSink, Subject};
use crate::workspace::{Problem, Workspace};

type Work<'c, T> = &'c dyn Fn(Subject, &Cancellation) -> Result<T, Obstacle>;

/// No failure is a success, even where no answer was checked.
pub fn run(typed: Option<&str>, as_events: bool, command: Work<Verdict>) -> Result<Status> {
    let status = |verdict: Verdict| match verdict.is_failure() {
        true => Status::SolutionAtFault,
        false => Status::Success,
    };
    if as_events {
        event_stream::run(|stream| with_events(typed, stream, command).map(status))
    } else {
        with_report(typed, command).map(status)
    }
}

pub fn with_report<T>(typed: Option<&str>, command: Work<T>) -> Result<T> {
    let workspace = &Workspace::find()?;
    let problem = &choose::problem(workspace, typed)?;
    let collected = stress::look_up(workspace, problem)?;
    let view = GeneratedView::new(problem);
    let (cancellation, failure) = (&Cancellation::default(), FirstError::default());
    let sink = StressSink(&|event| failure.note(view.render(event), cancellation));
    let collected = collected.as_ref();
    let ended =
        command(Subject { workspace, problem, collected, kept_outputs: None, sink }, cancellation);
    view.finish();
    failure.or(ended.map_err(|obstacle| wording::obstacle(&obstacle, problem).into()))
}

fn with_events<T>(typed: Option<&str>, stream: &EventStream, command: Work<T>) -> Result<T> {
    let workspace = &Workspace::find()?;
    let problem = &choose::problem(workspace, typed)?;
    let collected = stress::look_up(workspace, problem)?;
    stream.send(&json::Event::problem(&problem.name, problem, None));
    let kept_outputs = Some(&KeptOutputs::of_failures(workspace, problem));
    let sink = StressSink(&|event| send(stream, problem, event));
    let subject = Subject { workspace, problem, collected: collected.as_ref(), kept_outputs, sink };
    let ended = command(subject, stream.cancellation());
    ended.map_err(|obstacle| wording::obstacle(&obstacle, problem).into())
}

fn send(stream: &EventStream, problem: &Problem, event: StressEvent) {
    match event {
        StressEvent::Judging(event) => stream.send_judging(problem, event),
        StressEvent::Interrupted { activity, obstacle } => {
            let message = wording::interruption(activity, obstacle, problem);
            stream.send(&json::Event::Warning { problem: &problem.name, message });
        }
        StressEvent::LeftOut(omission) => {
            let message = wording::omission(omission, problem);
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
