//! Turns what a tab says over and over into what is new.

use std::path::PathBuf;

use super::messages::{FormChecks, FormSight, Press, PressProgress, ReadyForm};

/// What is new in the job's tab.
#[derive(Debug, Clone, PartialEq)]
pub enum TabEvent {
    /// An extension has the key, and its messages are of another version than this ladle's.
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
    Progress(PressProgress),
}

/// What the tab said last.
#[derive(Default)]
pub struct LastSight {
    elsewhere: Option<String>,
    form: Option<FormSight>,
    attempt: Option<Press>,
}

impl LastSight {
    /// `elsewhere` is the tab's page, unless that is the job's own.
    pub fn update(
        &mut self,
        elsewhere: Option<String>,
        form: FormSight,
        attempt: Option<Press>,
    ) -> Vec<TabEvent> {
        let news = attempt.map(|attempt| self.attempt(attempt)).unwrap_or_default();
        let progress = self.attempt.as_ref().map(|attempt| &attempt.progress);
        // While a press is followed, the tab may show anything.
        if !matches!(progress, None | Some(PressProgress::Refused { .. })) {
            return news;
        }
        news.into_iter().chain(self.page(elsewhere, form)).collect()
    }

    fn page(&mut self, elsewhere: Option<String>, form: FormSight) -> Option<TabEvent> {
        let was_elsewhere = std::mem::replace(&mut self.elsewhere, elsewhere.clone());
        if let Some(page) = elsewhere {
            self.form = None;
            return (was_elsewhere.as_ref() != Some(&page)).then_some(TabEvent::Elsewhere(page));
        }
        match (self.form.replace(form.clone()), form) {
            (Some(before), now) if before == now => None,
            (Some(FormSight::Ready(before)), FormSight::Ready(now)) => {
                Some(TabEvent::Changed { before, now })
            }
            (_, now) => Some(TabEvent::Form(now)),
        }
    }

    fn attempt(&mut self, now: Press) -> Vec<TabEvent> {
        let names_other_submission = match &now.progress {
            PressProgress::Found { submission } => Some(submission.id) != now.id,
            _ => false,
        };
        let is_stale = self.attempt.as_ref().is_some_and(|before| is_stale(&now, before));
        if names_other_submission || is_stale {
            return Vec::new();
        }
        // What was known of this same press.
        let before = self.attempt.take().filter(|before| before.at == now.at);
        let mut events = Vec::new();
        if before.is_none() {
            events.push(TabEvent::Pressed(now.checks));
        }
        if before.as_ref().is_none_or(|before| before.id.is_none()) {
            events.extend(now.id.map(TabEvent::Identified));
        }
        if before.is_none_or(|before| before.progress != now.progress) {
            events.push(TabEvent::Progress(now.progress.clone()));
        }
        self.attempt = Some(now);
        events
    }
}

/// Whether a report of a press is overruled by the one `before` it.
fn is_stale(now: &Press, before: &Press) -> bool {
    match before.id {
        // Once a submission has an id, it is the job's for good.
        Some(id) => now.id != Some(id),
        None => now.at < before.at && now.id.is_none(),
    }
}
