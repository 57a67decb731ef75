//! The checks and builds of one bundle.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::command::{Failed, MESSAGES, Made, Rustc};
use super::diagnostics::{self, Compiled, Errors};
use super::emulation::Emulation;
use super::instrument::{self, Instrumented};
use super::{Binary, Profile};
use crate::base::cache::{Entry, Folder};
use crate::base::fault::Diagnostic;
use crate::base::process::Schedule;
use crate::base::site::Site;
use crate::bundle::Bundle;
use crate::syntax::{Lexed, TokenClass, Tokens};
use crate::toolchain::{Compiler, Platform, stack_argument};

/// No LLVM pass runs, not even between units. Bitcode comes as one unit by default; with a few,
/// each is written out while the next is generated.
const UNOPTIMISED: [&str; 3] = ["-Cno-prepopulate-passes", "-Ccodegen-units=3", "-Clto=off"];

/// Names the program as a site's `-o` does. Without that, `#![crate_type]` would choose the name.
const LINK: &str = if cfg!(windows) { "link=main.exe" } else { "link=main" };

/// Line tables take time to make, and only a backtrace reads them.
fn debug_info(line_tables: bool) -> &'static str {
    if line_tables { "-Cdebuginfo=line-tables-only" } else { "-Cstrip=debuginfo" }
}

/// The warnings of a compilation that succeeded.
type Lints = Vec<Diagnostic>;

/// A bundle, and all else that decides how it is compiled.
pub struct Compilation<'c> {
    pub bundle: &'c Bundle,
    /// What the site appends to it.
    pub driver: &'c str,
    pub site: Option<&'c Site>,
    pub compiler: &'c Compiler,
    pub cache: &'c Path,
    pub schedule: &'c Schedule,
}

/// What is known of a bundle on the site's platform, where that is not this machine's.
#[derive(Default)]
pub struct Portability {
    /// It was compiled for that platform.
    pub is_proven: bool,
    pub warnings: Vec<String>,
    /// What to do about an error that comes of one of `site_only`.
    advice: String,
    /// Where it names something that only the site has, and that cannot be checked here.
    site_only: Vec<Range<usize>>,
}

impl Portability {
    /// `errors` of this machine's, with advice if the site's platform is the cause of one.
    pub fn explained(&self, errors: Errors) -> Errors {
        let is_site_only =
            |a: &Range<usize>| self.site_only.iter().any(|b| a.start < b.end && b.start < a.end);
        match errors.unresolved.iter().any(is_site_only) {
            true => errors.with_note(&self.advice),
            false => errors,
        }
    }
}

impl Compilation<'_> {
    pub fn check(&self) -> Result<Compiled<Lints>> {
        Ok(self.check_for(None)?.map(|made| self.lints(&made)))
    }

    /// Runs the site's command as far as it can fail. That is past type checking, since
    /// `[1, 2][2]` is found only in generating code. LLVM's passes find nothing more, but the
    /// site's opt-level has to stay: it decides which generic code rustc instantiates.
    fn check_for(&self, target: Option<&str>) -> Result<Compiled<Made>> {
        let rustc = match (has_back_end_risk(&self.code()?), target) {
            (false, _) => Rustc::of(self, target, "llvm-bc")?.with(UNOPTIMISED),
            (true, None) => Rustc::of(self, None, LINK)?,
            // There is seldom a linker for another platform.
            (true, Some(_)) => Rustc::of(self, target, "obj")?,
        };
        self.compile(&rustc)
    }

    pub fn build(&self, profile: Profile) -> Result<Compiled<Binary>> {
        self.link(&self.optimised(profile)?)
    }

    /// Whether [`Self::build`] will find its result in the cache.
    pub fn is_built(&self, profile: Profile) -> Result<bool> {
        Ok(self.optimised(profile)?.has_succeeded_before())
    }

    fn optimised(&self, profile: Profile) -> Result<Rustc<'_>> {
        let mut rustc = self.linking(profile.stack)?;
        if profile.overflow_checks && !self.starts_itself()? {
            rustc = rustc.with(["-Coverflow-checks=on", debug_info(true)]);
            instrument::enable_debug_asserts(&self.code()?, &mut rustc.text);
        } else if self.compiler.host.contains("linux") {
            rustc = rustc.with([debug_info(false)]);
        }
        Ok(rustc)
    }

    /// A build that shows more than the site's. Unlike [`Self::build_unoptimised`], it leaves
    /// `cfg(debug_assertions)` off, so it reads and answers as the site's does.
    pub fn build_instrumented(&self, kind: Instrumented, stack: u64) -> Result<Compiled<Binary>> {
        if self.starts_itself()? {
            return self.build(Profile { overflow_checks: false, stack });
        }
        let unoptimised =
            || self.linking(stack).map(|it| it.with(["-Copt-level=0", "--cap-lints=allow"]));
        let rustc = match kind {
            Instrumented::Checked => self.optimised(Profile { overflow_checks: true, stack })?,
            Instrumented::Debug { prints, line_tables } => {
                let mut rustc =
                    unoptimised()?.with(["-Coverflow-checks=on", debug_info(line_tables)]);
                let code = self.code()?;
                instrument::enable_debug_asserts(&code, &mut rustc.text);
                if prints {
                    instrument::enable_debug_prints(&code, &mut rustc.text);
                }
                rustc
            }
            Instrumented::Unbuffered => {
                let mut rustc = unoptimised()?;
                super::buffers::remove(&self.code()?, &mut rustc.text);
                rustc
            }
        };
        self.link(&rustc)
    }

    /// As `cargo run` would build it, but with the site's `cfg`: unoptimised, and with every check.
    pub fn build_unoptimised(&self, stack: u64) -> Result<Compiled<Binary>> {
        if self.starts_itself()? {
            return self.build(Profile { overflow_checks: false, stack });
        }
        let is_traced = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
        let flags = ["-Copt-level=0", "-Cdebug-assertions=on", debug_info(is_traced)];
        self.link(&self.linking(stack)?.with(flags))
    }

    /// Whether it is a shared library that is run from a `_start` of its own. No loader fills in
    /// its addresses, so it crashes at any call that was not inlined, and only the site's build of
    /// it means anything.
    fn starts_itself(&self) -> Result<bool> {
        if !self.bundle.text.contains("crate_type") {
            return Ok(false);
        }
        let code = self.code()?;
        let makes_library = |index: usize| {
            code.reads(index, &["crate_type", "="]) && code.at(index + 2).contains("dylib")
        };
        Ok((0..code.tokens.len()).any(makes_library))
    }

    fn linking(&self, stack: u64) -> Result<Rustc<'_>> {
        let stack = stack_argument(&self.compiler.host, stack);
        Ok(Rustc::of(self, None, LINK)?.with(stack.map(|it| format!("-Clink-arg={it}"))))
    }

    fn link(&self, rustc: &Rustc) -> Result<Compiled<Binary>> {
        let name = format!("main{}", std::env::consts::EXE_SUFFIX);
        let binary = |made: Made| Binary { path: made.folder.join(name), lints: self.lints(&made) };
        Ok(self.compile(rustc)?.map(binary))
    }

    fn lints(&self, made: &Made) -> Lints {
        let messages = fs::read_to_string(made.folder.join(MESSAGES)).unwrap_or_default();
        diagnostics::lints(&messages, self.bundle)
    }

    /// The site's target, if its platform is not this machine's.
    pub(super) fn foreign_target(&self) -> Option<&str> {
        let target = self.site?.target.as_deref()?;
        (Platform::of(target) != Platform::of(&self.compiler.host)).then_some(target)
    }

    /// A target of the same platform whose standard library is installed.
    pub(super) fn installed_like(&self, target: &str) -> Option<String> {
        let installed = self.compiler.targets(self.schedule).into_iter();
        let alike = installed.filter(|it| Platform::of(it) == Platform::of(target));
        alike.max_by_key(|it| it == target)
    }

    /// Gives [`Errors`] if the standard library of the site's platform is installed, and the
    /// bundle does not compile with it. Without that library there can only be warnings.
    pub fn check_platform(&self) -> Result<Compiled<Portability>> {
        let Some((site, target)) = self.site.zip(self.foreign_target()) else {
            return Ok(Ok(Portability::default()));
        };
        let (platform, here) = (Platform::of(target), Platform::of(&self.compiler.host));
        let fact = format!("{} compiles for {platform}", site.name);
        let installed = self.installed_like(target);
        if let Some(target) = &installed
            && let Err(errors) = self.check_for(Some(target))?
        {
            return Ok(Err(errors.with_note(&fact)));
        }
        let emulation = Emulation::new(&self.code()?, platform, here);
        let install =
            format!("`{}` lets ladle check for that", self.compiler.install_command(target));
        let mut portability = Portability { is_proven: installed.is_some(), ..Default::default() };
        if !portability.is_proven {
            portability.advice = format!("{fact}; {install}");
            portability.site_only = emulation.site_only();
        }
        if !portability.is_proven || emulation.fails_late {
            let way_out = if emulation.fails_late { String::new() } else { format!("; {install}") };
            for (place, finding) in emulation.findings(self, target)? {
                portability.warnings.push(format!("{place}: {fact}, and there {finding}{way_out}"));
            }
        }
        Ok(Ok(portability))
    }

    /// The cache's entry for something that is built on the way.
    pub(super) fn entry(&self, key: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Entry<'_> {
        Entry::new(self.cache, Folder::Builds, key, self.schedule)
    }

    pub(super) fn code(&self) -> Result<Lexed> {
        let lexed = Lexed::new(self.bundle.text.clone());
        lexed.map_err(|error| anyhow!("the bundle cannot be read back: {}", error.message))
    }

    fn compile(&self, rustc: &Rustc) -> Result<Compiled<Made>> {
        Ok(match rustc.run()? {
            Ok(made) => Ok(made),
            Err(Failed(messages)) => Err(diagnostics::failure(&messages, self.bundle, self.site)?),
        })
    }
}

/// Whether the code has something that the assembler or the linker could refuse: a foreign or
/// exported symbol, assembly, an instruction of some processors, or a static array of any size.
fn has_back_end_risk(code: &Lexed) -> bool {
    let is_array = |start: usize| {
        let mut declaration = (start..code.tokens.len()).take_while(|&index| code.at(index) != "=");
        declaration.any(|index| code.is(index, TokenClass::Open) && code.at(index) == "[")
    };
    (0..code.tokens.len()).any(|index| match code.at(index) {
        "extern" => code.at(index + 1) != "crate",
        "static" => is_array(index),
        "asm" | "global_asm" | "naked_asm" | "arch" | "target_feature" => true,
        "crate_type" | "no_main" | "no_mangle" | "export_name" | "link_section" => true,
        _ => false,
    })
}
