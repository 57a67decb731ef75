//! Judges several problems, one after another.

use std::collections::HashSet;
use std::path::Path;

use super::events::Event;
use super::lasting_builds::LastingBuilds;
use super::policy::{Audience, JudgeOptions};
use super::program::Pool;
use super::report::ProblemReport;
use super::session::Session;
use crate::base::cancel::Cancellation;
use crate::base::fault::Fault;
use crate::prepare::Overrides;
use crate::workspace::{Problem, Workspace};

/// All that `judge` tells.
#[derive(Clone, Copy)]
pub enum RoundEvent<'e> {
    /// With the names of the problems, as they were asked for.
    Started(&'e [String]),
    Judging(&'e Problem, Event<'e>),
    /// A problem that cannot be loaded. Nothing else is told of it.
    Unreadable {
        report: &'e ProblemReport,
        /// The solution's file, if that was found.
        entry: Option<&'e Path>,
    },
    /// A round that is not complete was cancelled, and has the reports that it had finished.
    Ended {
        reports: &'e [ProblemReport],
        is_complete: bool,
    },
    /// Under `--watch`: this round cannot go on, and none follows until `ladle.toml` is mended.
    Blocked(&'e Fault),
}

pub struct Round<'r> {
    /// Its `audience` holds for a round of one problem.
    pub options: &'r JudgeOptions,
    pub overrides: &'r Overrides,
    /// How many cases to run at once, if the user has said.
    pub jobs: Option<usize>,
    /// Where another round may follow this one.
    pub lasting_builds: Option<&'r LastingBuilds>,
    pub sink: &'r (dyn Fn(RoundEvent) + Sync),
}

impl Round<'_> {
    /// On cancellation, gives the reports that were complete.
    pub fn judge(
        &self,
        workspace: &Workspace,
        names: &[String],
        cancellation: &Cancellation,
    ) -> Vec<ProblemReport> {
        (self.sink)(RoundEvent::Started(names));
        let audience = if names.len() == 1 { self.options.audience } else { Audience::Batch };
        let options = JudgeOptions { audience, ..self.options.clone() };
        let mut pool = Pool::new(self.jobs, cancellation);
        let judge = |name: &String| self.judge_one(workspace, name, &options, &mut pool);
        let reports = Vec::from_iter(names.iter().map_while(judge));
        let is_complete = reports.len() == names.len();
        (self.sink)(RoundEvent::Ended { reports: &reports, is_complete });
        reports
    }

    fn judge_one(
        &self,
        workspace: &Workspace,
        name: &str,
        options: &JudgeOptions,
        pool: &mut Pool,
    ) -> Option<ProblemReport> {
        match workspace.problem(name).and_then(|it| self.overrides.apply(workspace, it)) {
            Ok((problem, style)) => {
                let sink = &|event: Event| (self.sink)(RoundEvent::Judging(&problem, event));
                let lasting_builds = self.lasting_builds;
                Session { workspace, problem: &problem, style, options, lasting_builds, sink }
                    .judge(pool)
            }
            Err(error) => {
                let mut report = ProblemReport::new(name);
                report.set_fault(Fault::of(&error));
                let entry = workspace.entry(name).ok();
                (self.sink)(RoundEvent::Unreadable { report: &report, entry: entry.as_deref() });
                Some(report)
            }
        }
    }
}

/// `names` without those that mean the same file as an earlier one, as `./a.rs` after `a.rs`.
pub fn distinct(workspace: &Workspace, mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(workspace.entry(name).unwrap_or_else(|_| name.into())));
    names
}
