//! Which tab and which page get a job's bundle.

use super::events::{LastSight, TabEvent};
use super::messages::{Brief, PageReport, PageRole};
use super::pages::JobPages;
use crate::base::settings::Edition;

pub struct JobState {
    pages: JobPages,
    edition: Edition,
    follows: bool,
    /// The tab that has taken the bundle. No other gets it, or is listened to.
    owner: Option<i64>,
    last: LastSight,
}

/// How a report is to be answered.
#[derive(Debug, PartialEq)]
pub enum TabReply {
    Brief(Brief),
    Source,
    /// With the file that this text is saved to.
    Keep(String),
    Refusal(&'static str),
}

impl JobState {
    pub fn new(pages: JobPages, edition: Edition, follows: bool) -> Self {
        JobState { pages, edition, follows, owner: None, last: LastSight::default() }
    }

    /// The reply to a report from `page`, and what there is to tell the user.
    pub fn hear(&mut self, tab: i64, page: &str, report: PageReport) -> (TabReply, Vec<TabEvent>) {
        let Some(address) = self.pages.on_site(page) else {
            return (TabReply::Refusal("This job is for another site."), Vec::new());
        };
        if self.owner.is_some_and(|owner| owner != tab) {
            return (TabReply::Refusal("This job is another tab's."), vec![TabEvent::OtherTab]);
        }
        let role = self.pages.role(page);
        let reply = match report {
            PageReport::Sight { form, attempt } => {
                let path = Vec::from_iter(address.segments()).join("/");
                let elsewhere =
                    (role == PageRole::Other).then(|| format!("{}/{path}", address.origin));
                let events = self.last.update(elsewhere, form, attempt);
                return (TabReply::Brief(self.brief(role)), events);
            }
            PageReport::FormLink { address }
                if role == PageRole::Link && self.pages.learn_form(&address) =>
            {
                TabReply::Brief(self.brief(role))
            }
            PageReport::Take if role == PageRole::Form => {
                self.owner = Some(tab);
                TabReply::Source
            }
            PageReport::Keep { text } if self.owner.is_some() => TabReply::Keep(text),
            _ => TabReply::Refusal("This page is not the job's form."),
        };
        (reply, Vec::new())
    }

    fn brief(&self, role: PageRole) -> Brief {
        let JobPages { path, contest, task, .. } = &self.pages;
        Brief {
            role,
            problem: path.clone(),
            contest: contest.clone(),
            task: task.clone(),
            edition: self.edition.to_string(),
            follows: self.follows,
        }
    }
}
