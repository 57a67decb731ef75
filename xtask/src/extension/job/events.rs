//! Turns what a tab says over and over into what is new.

use std::path::PathBuf;

use super::messages::{Attempt, FormChecks, FormSight, Progress, ReadyForm};

/// What `submit` learns.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// An extension has the key, and does not speak as this ladle does.
    Outdated,
    /// A second tab has come with the ticket, and was sent away.
    OtherTab,
    /// The tab shows this page in place of the form, most likely a login.
    Elsewhere(String),
    /// The form has come to this state.
    Form(FormSight),
    /// The form was ready, and has changed since.
    Changed {
        before: ReadyForm,
        now: ReadyForm,
    },
    /// The editor's text is about to be replaced, and is in this file.
    Kept(PathBuf),
    /// The page has sent its request to submit, with the form as checked.
    Pressed(FormChecks),
    /// The site's id of the submission.
    Identified(u64),
    Progress(Progress),
}

/// What the tab said last.
#[derive(Default)]
pub struct LastSight {
    elsewhere: Option<String>,
    form: Option<FormSight>,
    attempt: Option<Attempt>,
}

impl LastSight {
    /// `elsewhere` is the tab's page, unless that is the job's own.
    pub fn update(
        &mut self,
        elsewhere: Option<String>,
        form: FormSight,
        attempt: Option<Attempt>,
    ) -> Vec<Event> {
        let news = attempt.map(|attempt| self.attempt(attempt)).unwrap_or_default();
        let progress = self.attempt.as_ref().map(|attempt| &attempt.progress);
        // While a press is followed, the tab may show anything.
        if !matches!(progress, None | Some(Progress::Refused { .. })) {
            return news;
        }
        news.into_iter().chain(self.page(elsewhere, form)).collect()
    }

    fn page(&mut self, elsewhere: Option<String>, form: FormSight) -> Option<Event> {
        let was_elsewhere = std::mem::replace(&mut self.elsewhere, elsewhere.clone());
        if let Some(page) = elsewhere {
            self.form = None;
            return (was_elsewhere.as_ref() != Some(&page)).then_some(Event::Elsewhere(page));
        }
        match (self.form.replace(form.clone()), form) {
            (Some(before), now) if before == now => None,
            (Some(FormSight::Ready(before)), FormSight::Ready(now)) => {
                Some(Event::Changed { before, now })
            }
            (_, now) => Some(Event::Form(now)),
        }
    }

    fn attempt(&mut self, now: Attempt) -> Vec<Event> {
        // Once a submission has an id, it is the job's for good.
        let is_stale = |before: &Attempt| {
            now.at < before.at && now.id.is_none() || before.id.is_some_and(|id| now.id != Some(id))
        };
        let is_foreign = matches!(&now.progress,
            Progress::Found { submission } if Some(submission.id) != now.id);
        if is_foreign || self.attempt.as_ref().is_some_and(is_stale) {
            return Vec::new();
        }
        let before = self.attempt.take().filter(|before| before.at == now.at);
        let mut events = Vec::new();
        if before.is_none() {
            events.push(Event::Pressed(now.checks));
        }
        if before.as_ref().is_none_or(|before| before.id.is_none()) {
            events.extend(now.id.map(Event::Identified));
        }
        if before.is_none_or(|before| before.progress != now.progress) {
            events.push(Event::Progress(now.progress.clone()));
        }
        self.attempt = Some(now);
        events
    }
}
