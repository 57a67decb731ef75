//! A crate that stands in for `std`, and lacks the names that the site's lacks.
//!
//! A private item hides what a glob would export under its name:
//!
//! ```text
//! pub mod iter { pub use real::iter::*; mod repeat_n {} fn repeat_n() {} }
//! ```
//!
//! So the compiler itself finds each use of `repeat_n`, whether by a path, a glob, an alias or the
//! prelude, and tells it from a function of the user's with that name.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::LAST_KNOWN;
use super::additions::{AddedItem, ends_with_path};
use crate::base::cache::Inputs;
use crate::base::text::quoted_stderr;
use crate::compile::Compilation;
use crate::compile::command::as_on_site;
use crate::syntax::{Lexed, Tokens};
use crate::toolchain::path_flag;

/// What the name of each stand-in starts with, and so each path into it that the compiler prints.
pub const PREFIX: &str = "site_";

/// Each has all that `prelude::v1` has.
const PRELUDES: [&str; 5] = ["v1", "rust_2015", "rust_2018", "rust_2021", "rust_2024"];

/// The modules with additions that only some targets have.
const CONDITIONS: [(&str, &str); 5] = [
    ("x86_64", "target_arch = \"x86_64\""),
    ("fd", "unix"),
    ("unix", "unix"),
    ("linux", "target_os = \"linux\""),
    ("windows", "windows"),
];

/// What the stand-ins lack.
pub struct Hidden<'h> {
    pub items: &'h [AddedItem],
    /// Macros that a release after the last known one may have added. Most are not std's at all,
    /// and hiding those changes nothing.
    pub macros: BTreeSet<&'static str>,
}

impl Hidden<'_> {
    /// The release that added `name`. `module` is the word before it in its path, if it has one.
    pub fn since(&self, name: &str, module: &str) -> Option<u32> {
        let named = self.items.iter().filter(|item| item.name == name);
        let best = named.min_by_key(|item| (!ends_with_path(item.module, module), item.since));
        best.map(|item| item.since).or(self.macros.contains(name).then_some(LAST_KNOWN + 1))
    }

    /// The arguments that put stand-ins in the place of the crates that `code` can reach.
    pub fn arguments(
        &self,
        compilation: &Compilation,
        target: &str,
        code: &Lexed,
    ) -> Result<Vec<OsString>> {
        let has_word = |word| (0..code.tokens.len()).any(|index| code.at(index) == word);
        // The processor's functions are thousands, and would slow every check.
        let has_arch = has_word("arch");
        let mut arguments = vec![OsString::from("-Zunstable-options")];
        for krate in ["std", "core", "alloc"] {
            if krate != "std" && !has_word(krate) && !has_word("no_std") {
                continue;
            }
            let mut root = FacadeModule::default();
            let is_in_reach = |item: &&AddedItem| has_arch || !item.module.contains("::arch");
            for item in self.items.iter().filter(is_in_reach) {
                root.hide(krate, item.module, item.name, item.is_macro);
            }
            for name in &self.macros {
                root.hide(krate, krate, name, true);
                root.hide(krate, "std::prelude::v1", name, true);
            }
            let source = format!(
                "#![no_std]\nextern crate {krate} as real;\nmacro_rules! hidden {{ () => {{}} }}\n{}",
                root.source("real")
            );
            // Code has to ask for `alloc` by `extern crate`.
            let option = if krate == "alloc" { "noprelude:" } else { "" };
            let library = compiled(compilation, target, krate, &source)?;
            arguments.push(path_flag(&format!("--extern={option}{krate}="), &library));
        }
        Ok(arguments)
    }
}

#[derive(Default)]
struct FacadeModule<'n> {
    hidden_names: BTreeSet<&'n str>,
    hidden_macros: BTreeSet<&'n str>,
    children: BTreeMap<&'n str, FacadeModule<'n>>,
}

impl<'n> FacadeModule<'n> {
    /// Does nothing unless `module` is in `krate`, of which this is the root.
    fn hide(&mut self, krate: &str, module: &'n str, name: &'n str, is_macro: bool) {
        let mut path = module.split("::");
        if path.next() != Some(krate) {
            return;
        }
        let paths = match module.ends_with("::prelude::v1") {
            true => PRELUDES.map(|prelude| vec!["prelude", prelude]).into(),
            false => vec![Vec::from_iter(path)],
        };
        for path in paths {
            let module =
                path.iter().fold(&mut *self, |it, name| it.children.entry(name).or_default());
            let names = if is_macro { &mut module.hidden_macros } else { &mut module.hidden_names };
            names.insert(name);
        }
    }

    fn source(&self, path: &str) -> String {
        let mut source = format!("pub use {path}::*;\n");
        for name in &self.hidden_names {
            source += &format!("mod {name} {{}} fn {name}() {{}}\n");
        }
        for name in &self.hidden_macros {
            source += &format!("use hidden as {name};\n");
        }
        for (name, child) in &self.children {
            if self.hidden_names.contains(name) {
                continue;
            }
            if let Some((_, condition)) = CONDITIONS.iter().find(|(module, _)| module == name) {
                source += &format!("#[cfg({condition})] ");
            }
            source +=
                &format!("pub mod {name} {{\n{}}}\n", child.source(&format!("{path}::{name}")));
        }
        source
    }
}

fn compiled(compilation: &Compilation, target: &str, krate: &str, source: &str) -> Result<PathBuf> {
    let Compilation { compiler, site, schedule, .. } = compilation;
    let folder =
        compilation.entry([source, &compiler.identity, target]).folder(Inputs::none, |folder| {
            fs::write(folder.join("lib.rs"), source)?;
            let output = as_on_site(compiler.command(schedule), *site)
                .args(["lib.rs", "--edition=2021", "--crate-type=rlib", "--emit=metadata"])
                .arg(format!("--crate-name={PREFIX}{krate}"))
                .args(["--cap-lints=allow", "--target", target])
                .current_dir(folder)
                .output()
                .context("cannot run the compiler")?;
            ensure!(output.status.success(), "{}", quoted_stderr(&output.stderr));
            Ok(())
        })?;
    Ok(folder.join(format!("lib{PREFIX}{krate}.rmeta")))
}
