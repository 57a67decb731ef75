//! How far a job has come, and what follows from each report.

use super::messages::{Event, ListedSubmission, PageReport, SiteSubmission, Step};
use super::target::JobPages;
use crate::settings::Edition;

pub struct JobState {
    target: JobPages,
    source: String,
    edition: Edition,
    phase: Phase,
}

enum Phase {
    Offered,
    /// The source has gone out.
    Taken,
    /// Only a submission after `newest` can be the job's. The first one found keeps its `id`.
    Pressed {
        newest: u64,
        list: Option<String>,
        id: Option<u64>,
    },
}

impl JobState {
    pub fn new(target: JobPages, source: String, edition: Edition) -> Self {
        JobState { target, source, edition, phase: Phase::Offered }
    }

    /// The reply to a report from `page`, and what there is to tell the user.
    pub fn hear(&mut self, page: &str, report: PageReport) -> (Step, Option<Event>) {
        let Some(address) = self.target.on_site(page) else { return (Step::Done, None) };
        let is_form = self.target.is_form(page);
        let event = match (report, &self.phase) {
            (PageReport::Take, Phase::Offered) if is_form => {
                self.phase = Phase::Taken;
                return (Step::Fill { source: self.source.clone() }, None);
            }
            (PageReport::Listed { submissions }, _) => self.own(submissions).map(Event::Submission),
            (PageReport::Failed { why }, _) => Some(Event::Failed(why)),
            (_, Phase::Pressed { id: Some(_), .. }) => None,
            (PageReport::Opened, Phase::Offered) if !is_form => {
                let path: Vec<&str> = address.segments().collect();
                Some(Event::Elsewhere(format!("{}/{}", address.origin, path.join("/"))))
            }
            _ if !is_form => None,
            (PageReport::Loading | PageReport::Opened, Phase::Offered) => Some(Event::Opened),
            // After a press, this means that the site has refused the form.
            (PageReport::Opened, _) => {
                self.phase = Phase::Taken;
                Some(Event::Reopened)
            }
            (PageReport::NeedsLanguage, Phase::Offered) => Some(Event::NeedsLanguage),
            (PageReport::Filled { text, language, has_problem }, Phase::Taken) => {
                Some(Event::Filled { is_exact: text == self.source, language, has_problem })
            }
            (PageReport::Pressed { text, newest, list }, _) => {
                let pressed = |newest| Phase::Pressed { newest, list, id: None };
                self.phase = newest.map_or(Phase::Taken, pressed);
                let is_exact = text.map(|text| text == self.source);
                Some(Event::Pressed { is_exact, is_followed: newest.is_some() })
            }
            _ => None,
        };
        (self.step(is_form), event)
    }

    fn step(&self, is_form: bool) -> Step {
        match &self.phase {
            Phase::Pressed { newest, list, id } => {
                Step::Follow { list: list.clone(), newest: *newest, id: *id }
            }
            _ if !is_form => Step::Wait,
            Phase::Offered => Step::Prepare {
                edition: self.edition.to_string(),
                contest: self.target.contest.clone(),
                task: self.target.task.clone(),
            },
            Phase::Taken => Step::Watch,
        }
    }

    /// The job's own among the listed submissions.
    fn own(&mut self, rows: Vec<ListedSubmission>) -> Option<SiteSubmission> {
        let Phase::Pressed { newest, id, .. } = &mut self.phase else { return None };
        let may_be_own = |row: &ListedSubmission| match *id {
            Some(id) => row.submission.id == id,
            None => row.submission.id > *newest && self.target.is_problem(&row.problem),
        };
        let own = rows.into_iter().filter(may_be_own).max_by_key(|row| row.submission.id)?;
        let own = own.submission;
        *id = Some(own.id);
        Some(own)
    }
}
