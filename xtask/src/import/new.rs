//! What `new` does: it starts a problem from a name or an address, changes one, or does both.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::answer_rules::{AnswerRules, SettingsEdit};
use super::draft::ProblemDraft;
use super::extras::{self, AddedProgram};
use super::own_settings;
use super::started::{self, Started};
use super::starter::{Extra, Starter};
use crate::base::site::{Address, Api};
use crate::workspace::short_names::{Match, NameError};
use crate::workspace::{Problem, Workspace};

/// All that the user asks for, besides the name or the address.
pub struct NewOptions {
    pub starter: Option<Starter>,
    pub site: Option<String>,
    /// In place of the name that follows from an address.
    pub name: Option<String>,
    pub extras: Vec<Extra>,
    pub answers: AnswerRules,
}

pub struct NewProblem {
    pub started: Started,
    /// The problem that the new one's name used to be short for.
    pub shadowed: Option<String>,
    /// `import` could fetch its signature and its examples.
    pub can_be_fetched: bool,
}

/// One thing that was done to a problem.
pub enum ProblemChange {
    /// A loose file now reads these settings in place of its folder's.
    OwnSettings(PathBuf),
    Settings(SettingsEdit),
    Program(AddedProgram),
}

impl NewOptions {
    /// Whether there is anything for [`Self::change`] to do.
    pub fn has_changes(&self) -> bool {
        !self.extras.is_empty() || !self.answers.is_empty()
    }

    /// Whether `wanted` is a problem to start, and not one that is only to be changed.
    pub fn starts(&self, workspace: &Workspace, wanted: &str) -> bool {
        let only_changes = self.has_changes() && self.starter.is_none() && self.site.is_none();
        !(only_changes && self.means_a_problem(workspace, wanted))
    }

    fn means_a_problem(&self, workspace: &Workspace, wanted: &str) -> bool {
        // Programs and a tolerance are often given to a new problem, so with those a name such as
        // `pink` is not taken for the start of `pink-floyd`.
        let takes_any_match = self.extras.is_empty() && self.answers.is_more_than_a_tolerance();
        match workspace.try_select(wanted) {
            Ok(Some(selection)) => takes_any_match || selection.by <= Match::Position,
            Ok(None) => false,
            Err(NameError::Ambiguous { .. }) if takes_any_match => true,
            Err(error) => error.is_ambiguous_letter() || workspace.knows(wanted),
        }
    }

    /// Starts the problem with the name, or at the address, `wanted`.
    pub fn start(&self, workspace: &Workspace, wanted: &str) -> Result<NewProblem> {
        let mut draft = ProblemDraft { starter: self.starter, ..ProblemDraft::default() };
        if let Some(site) = &self.site {
            draft.settings.site = Some(workspace.sites.named(site)?.name.clone());
        }
        let site = workspace.sites.at(wanted);
        let name = match Address::parse(wanted) {
            Some(address) => {
                let is_page =
                    site.is_none_or(|site| site.pages.is_empty() || site.page(&address).is_some());
                ensure!(
                    is_page || self.name.is_some(),
                    "{address} is not the page of one problem; `listen` receives whole contests, \
                     and --name takes this address as it is"
                );
                draft.settings.url = Some(address.to_string());
                self.name.as_deref()
            }
            None if wanted.contains("://") => bail!("`{wanted}` is not the address of a web page"),
            None if self.name.is_some() => {
                bail!("--name goes with an address, and `{wanted}` is none")
            }
            None => Some(wanted),
        };
        let mut namesakes = name.map(|name| workspace.ending_in(name)).unwrap_or_default();
        let started = started::one(workspace, draft, name)?;
        let is_new = started.stored.is_new;
        let shadowed = if is_new && namesakes.len() == 1 { namesakes.pop() } else { None };
        let can_be_fetched = is_new && site.is_some_and(|it| it.has_api(Api::LeetcodeQuestions));
        Ok(NewProblem { started, shadowed, can_be_fetched })
    }

    /// Edits the settings and adds the programs. `tell` hears of each change as it is made, since
    /// a later one may fail.
    pub fn change(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        tell: &dyn Fn(ProblemChange) -> Result<()>,
    ) -> Result<()> {
        self.answers.ensure_they_suit(problem)?;
        let is_in_settings = |extra: &Extra| matches!(extra, Extra::Checker | Extra::Interactor);
        let edits_settings = !self.answers.is_empty() || self.extras.iter().any(is_in_settings);
        if edits_settings && let Some(own) = own_settings::start(workspace, problem)? {
            tell(ProblemChange::OwnSettings(own))?;
        }
        for edit in self.answers.apply(workspace, problem)? {
            tell(ProblemChange::Settings(edit))?;
        }
        for &extra in &self.extras {
            tell(ProblemChange::Program(extras::add_program(workspace, problem, extra)?))?;
        }
        Ok(())
    }
}
