//! Runs this machine's compiler on the code that the site's would see.

use anyhow::{Result, bail};

use crate::compile::Compilation;
use crate::compile::command::{Failed, Rustc};
use crate::compile::diagnostics::{self, Spanned};
use crate::compile::emulation::Emulation;
use crate::syntax::Lexed;
use crate::toolchain::Platform;

/// One way to compile a bundle.
pub struct SiteView<'v> {
    pub compilation: &'v Compilation<'v>,
    /// Set where that is not this machine.
    target: Option<String>,
    /// The site's platform, where only its `cfg` can be had.
    emulated: Option<(Emulation, &'v str)>,
}

impl<'v> SiteView<'v> {
    /// The closest to the site first. An emulation fails on code that needs the site's own standard library.
    pub fn all(compilation: &'v Compilation, code: &Lexed) -> Vec<Self> {
        let here = SiteView { compilation, target: None, emulated: None };
        let Some(target) = compilation.foreign_target() else { return vec![here] };
        let host = Platform::of(&compilation.compiler.host);
        let emulation = Emulation::new(code, Platform::of(target), host);
        if !emulation.differs() {
            return vec![here];
        }
        let best = match compilation.installed_like(target) {
            Some(target) => SiteView { target: Some(target), emulated: None, compilation },
            None => SiteView { target: None, emulated: Some((emulation, target)), compilation },
        };
        vec![best, here]
    }

    pub fn target(&self) -> &str {
        self.target.as_ref().unwrap_or(&self.compilation.compiler.host)
    }

    pub fn rustc(&self, emit: &'static str) -> Result<Rustc<'v>> {
        match &self.emulated {
            Some((emulation, target)) => emulation.rustc(self.compilation, target, emit),
            None => {
                let rustc = Rustc::of(self.compilation, self.target.as_deref(), emit)?;
                Ok(rustc.with(["--cap-lints=allow"]))
            }
        }
    }

    /// None if it compiles.
    pub fn errors(&self, rustc: &Rustc) -> Result<Vec<Spanned>> {
        let Err(Failed(messages)) = rustc.run()? else { return Ok(Vec::new()) };
        let errors = Vec::from_iter(diagnostics::spanned(&messages));
        if errors.is_empty() {
            bail!("the compiler failed");
        }
        Ok(errors)
    }
}
