//! What `new` does: it starts a problem from a name or an address, changes one, or does both.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::answer_rules::{AnswerRules, SettingsEdit};
use super::draft::ProblemDraft;
use super::extras::{self, AddedProgram};
use super::problem_file::Assignment;
use super::started::{self, Started};
use super::starter::{Extra, Starter};
use super::{name, own_settings, problem_file, store};
use crate::base::files;
use crate::base::site::{Address, Api};
use crate::workspace::{Problem, Workspace};

/// All that the user asks for, besides the name or the address.
pub struct NewOptions {
    pub starter: Option<Starter>,
    pub site: Option<String>,
    /// Taken as it is, also where it is short for another problem.
    pub name: Option<String>,
    pub extras: Vec<Extra>,
    pub answers: AnswerRules,
}

pub struct NewProblem {
    pub started: Started,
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

    pub fn is_empty(&self) -> bool {
        !self.has_changes() && self.starter.is_none() && self.site.is_none()
    }

    fn draft(&self, workspace: &Workspace) -> Result<ProblemDraft> {
        let mut draft = ProblemDraft::default();
        if let Some(site) = &self.site {
            draft.settings.site = Some(workspace.sites.named(site)?.name.clone());
        }
        Ok(draft)
    }

    /// Gives a problem that exists the site that was asked for, and the entry in the manifest that
    /// one made by hand lacks. Gives a warning if it cannot be listed.
    pub fn complete(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        tell: &dyn Fn(ProblemChange) -> Result<()>,
    ) -> Result<Option<String>> {
        if let Some(asked) = &self.draft(workspace)?.settings.site {
            let is_stated = problem.settings.site.is_some() || problem.settings.url.is_some();
            let (name, own) = (&problem.name, problem.site.as_ref().filter(|_| is_stated));
            if let Some(own) = own.filter(|own| own.name != *asked) {
                bail!(
                    "{name} is a problem of {}; change `site` in {}, or start another problem \
                     with `ladle new --name NAME --for {asked}`",
                    own.name,
                    files::shown(&problem.settings_file())
                );
            }
            if problem.settings.site.is_none() {
                if let Some(own) = own_settings::start(workspace, problem)? {
                    tell(ProblemChange::OwnSettings(own))?;
                }
                let value = asked.as_str().into();
                let assignment = Assignment::new("site", &value);
                problem_file::set(&problem.settings_file(), "site", value)?;
                tell(ProblemChange::Settings(SettingsEdit::Set { assignment, overrides: None }))?;
            }
        }
        store::ensure_listed(workspace, &problem.entry)
    }

    /// Gives a problem of `solutions/` that no import has filled in what a collection has for it.
    pub fn fill_in(workspace: &Workspace, problem: &Problem) -> Result<Option<Started>> {
        let is_own = problem.entry == workspace.solutions().join(&problem.name).join("main.rs");
        let is_open = is_own
            && name::typed(&problem.name).is_ok()
            && !problem_file::is_filled_in(&problem.settings);
        if !is_open || matches!(workspace.collected(problem), Ok(None)) {
            return Ok(None);
        }
        started::one(workspace, ProblemDraft::default(), Some(&problem.name)).map(Some)
    }

    /// Starts the problem with the name, or at the address, `wanted`.
    pub fn start(&self, workspace: &Workspace, wanted: &str) -> Result<NewProblem> {
        let mut draft = ProblemDraft { starter: self.starter, ..self.draft(workspace)? };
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
            None if self.name.as_ref().is_some_and(|name| name != wanted) => {
                bail!("--name goes alone or with an address, and `{wanted}` is none")
            }
            None => Some(wanted),
        };
        let started = started::one(workspace, draft, name)?;
        let is_new = started.stored.is_new;
        let can_be_fetched = is_new && site.is_some_and(|it| it.has_api(Api::LeetcodeQuestions));
        Ok(NewProblem { started, can_be_fetched })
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
