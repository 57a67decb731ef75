//! Which editions the user could pick on the site's form.

use anyhow::{Result, bail};

use crate::base::settings::{Edition, place_of};
use crate::bundle::Draft;
use crate::workspace::Problem;

#[derive(Debug, PartialEq)]
pub enum EditionChoice {
    /// `problem.toml` names it.
    Stated(Edition),
    /// Those that the site offers.
    Among(Vec<Edition>),
    /// There is no site to narrow it down.
    Any,
    /// A helper program is compiled only by ladle, and so only in the edition that ladle picks.
    NotHandedIn,
}

impl EditionChoice {
    /// Fails if `problem.toml` names an edition that the site does not offer.
    pub fn for_solution(problem: &Problem) -> Result<Self> {
        match (problem.settings.edition, &problem.site) {
            (Some(edition), Some(site)) if !site.editions.contains(&edition) => {
                let offered: Vec<String> = site.editions.iter().map(Edition::to_string).collect();
                bail!(
                    "{}: {} has no edition {edition}; write {}, or leave `edition` out",
                    place_of(&problem.settings_file(), &["edition"]),
                    site.name,
                    offered.join(" or ")
                )
            }
            (Some(edition), _) => Ok(EditionChoice::Stated(edition)),
            (None, Some(site)) => Ok(EditionChoice::Among(site.editions.clone())),
            (None, None) => Ok(EditionChoice::Any),
        }
    }

    /// The edition to bundle in, if that is not left to the bundler.
    pub fn stated(&self) -> Option<Edition> {
        match self {
            EditionChoice::Stated(edition) => Some(*edition),
            _ => None,
        }
    }

    /// The solution's own edition, if the draft is in a newer one and the user may well pick the
    /// older out of habit.
    pub(super) fn habitual(&self, draft: &Draft) -> Option<Edition> {
        let can_pick_own = match self {
            EditionChoice::Among(offered) => offered.contains(&draft.own),
            EditionChoice::Any => true,
            EditionChoice::Stated(_) | EditionChoice::NotHandedIn => false,
        };
        (can_pick_own && draft.own < draft.bundle.edition).then_some(draft.own)
    }
}
