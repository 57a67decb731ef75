//! What a build makes, and which of its findings are warnings and which are refusals.
//!
//! | Finding | A [`Program`] | A [`PreparedBundle`] |
//! |---|---|---|
//! | It compiles only on the site | Refused | A warning |
//! | It is too large | A warning | Refused by `ensure_fits` and `ensure_acceptable` |
//! | It is too new | A warning | Refused by `ensure_acceptable` |
//! | Whether it is too new is undecided | Nothing | Refused by `ensure_acceptable` |

use std::path::PathBuf;

use super::failure::{BuildFailure, ONLY_ON_THE_SITE};
use super::site_checks::SiteChecked;
use super::size::Oversize;
use crate::base::fault::Diagnostic;
use crate::base::site::Site;
use crate::bundle::Bundle;
use crate::compile::too_new::VersionReport;
use crate::compile::{self, Binary, Linked};
use crate::leetcode::Signature;

/// A compiled bundle.
#[derive(Debug)]
pub struct Program {
    pub binary: PathBuf,
    pub bundle: Bundle,
    /// What the stand-in for the site's driver calls, where there is one.
    pub signature: Option<Signature>,
    /// What the user should know about how it was made.
    pub warnings: Vec<String>,
    /// The compiler's warnings about the program's own code.
    pub lints: Vec<Diagnostic>,
}

impl Program {
    pub(super) fn new(bundle: Bundle, binary: Binary, signature: Option<Signature>) -> Self {
        let warnings = bundle.warnings.clone();
        Program { binary: binary.path, bundle, signature, warnings, lints: binary.lints }
    }

    /// The solution as `site` would build it.
    pub(super) fn for_site(
        bundle: Bundle,
        checked: SiteChecked<Binary>,
        signature: Option<Signature>,
        site: Option<&Site>,
    ) -> Result<Self, BuildFailure> {
        let binary = checked.here.map_err(|errors| BuildFailure::OnlyOnTheSite(errors.into()))?;
        let oversize = Oversize::of(&bundle, site);
        let mut program = Program::new(bundle, binary, signature);
        program.warnings.extend(checked.platform_warnings);
        program.warnings.extend(checked.version.too_new);
        program.warnings.extend(oversize.map(|oversize| oversize.to_string()));
        Ok(program)
    }

    /// Rewrites each place in the bundle that `stderr` names to the original `file:line:column`.
    pub fn relocate(&self, stderr: &str) -> String {
        compile::relocate(stderr, &self.bundle)
    }
}

/// A generator, a brute force, a checker or an interactor.
pub enum HelperProgram {
    Bundled(Box<Program>),
    /// It uses a crate that needs Cargo. The signature is what the stand-in driver calls.
    Linked(Linked, Option<Box<Signature>>),
}

/// A bundle that is ready to paste.
#[derive(Debug)]
pub struct PreparedBundle {
    pub bundle: Bundle,
    /// The compiler that checked it, such as `rustc 1.89.0`.
    pub checked_by: Option<String>,
    /// What the site's compiler is too old for, or why that could not be found out.
    pub too_new: Vec<String>,
    /// What to say on handing it in, where that search could not be thorough.
    pub caveat: Option<String>,
    pub warnings: Vec<String>,
    /// The compiler's warnings about the solution's own code.
    pub lints: Vec<Diagnostic>,
    oversize: Option<Oversize>,
}

impl PreparedBundle {
    pub(super) fn unchecked(bundle: Bundle, site: Option<&Site>) -> Self {
        PreparedBundle {
            checked_by: None,
            too_new: Vec::new(),
            caveat: None,
            warnings: bundle.warnings.clone(),
            lints: Vec::new(),
            oversize: Oversize::of(&bundle, site),
            bundle,
        }
    }

    /// `release` is the version of the compiler that made the checks.
    pub(super) fn checked(
        bundle: Bundle,
        checked: SiteChecked<Vec<Diagnostic>>,
        release: &str,
        site: Option<&Site>,
    ) -> Self {
        let mut prepared = Self::unchecked(bundle, site);
        prepared.checked_by = Some(format!("rustc {release}"));
        prepared.warnings.extend(checked.platform_warnings);
        match checked.here {
            Ok(lints) => prepared.lints = lints,
            Err(errors) => prepared.warnings.push(format!("{ONLY_ON_THE_SITE}: {}", errors.first)),
        }
        let VersionReport { too_new, undecided, caveat } = checked.version;
        prepared.too_new = too_new.into_iter().chain(undecided).collect();
        prepared.caveat = caveat;
        prepared
    }

    /// Fails if it is too large for the site.
    pub fn ensure_fits(&self) -> Result<(), BuildFailure> {
        match &self.oversize {
            Some(oversize) => Err(BuildFailure::TooLarge(oversize.clone())),
            None => Ok(()),
        }
    }

    /// Fails if it is too large for the site, or may be too new for its compiler.
    pub fn ensure_acceptable(&self) -> Result<(), BuildFailure> {
        self.ensure_fits()?;
        if !self.too_new.is_empty() {
            return Err(BuildFailure::TooNew(self.too_new.clone()));
        }
        Ok(())
    }
}
