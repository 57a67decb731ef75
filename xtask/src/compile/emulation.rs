//! Checks a bundle for another platform with this machine's standard library.
//!
//! The compiler cannot be told that `unix` is off. So the platform's options are renamed in the
//! text, and set as the site has them. What the site lacks is renamed too, to something that does
//! not exist. Each new name is as long as the old, so every place still maps to the original.
//!
//! ```text
//! #[cfg(unix)] use std::os::unix::io::FromRawFd;    becomes
//! #[cfg(Unix)] use std::os::Unix::io::FromRawFd;    which fails unless `cfg` leaves it out
//! ```

use std::ops::Range;

use anyhow::Result;

use super::command::{Failed, Rustc};
use super::{Compilation, diagnostics};
use crate::syntax::{Lexed, TokenClass, Tokens, cfg};
use crate::toolchain::{Platform, cfg_flags};

/// The functions of Unix that fast input and stack tricks declare, and Windows's C library lacks.
const UNIX_FUNCTIONS: &str = "mmap mmap64 munmap mremap madvise mprotect posix_memalign posix_fadvise \
    getrlimit setrlimit getrusage sbrk brk fork pread pwrite readv writev ioctl fcntl sysconf \
    clock_gettime gettimeofday syscall getchar_unlocked putchar_unlocked getc_unlocked putc_unlocked \
    fread_unlocked fwrite_unlocked fgets_unlocked fputs_unlocked getline";

/// A bundle's text as another platform would read it.
pub struct Emulation {
    text: String,
    /// Where it names something that the site lacks, and what that is.
    lacking: Vec<(Range<usize>, String)>,
    /// Where it names something that only the site has, and that cannot be checked here.
    unknown: Vec<Range<usize>>,
    /// Where a `cfg` asks for what the site's platform is, and this machine's is not.
    asks_for_site: Vec<Range<usize>>,
    has_conditions: bool,
    /// It has code for the site's processor, which this machine's compiler would refuse.
    has_foreign_arch: bool,
    /// It has something that compiles for the site, and then fails to link or to run there.
    pub fails_late: bool,
}

impl Emulation {
    pub fn new(code: &Lexed, site: Platform, here: Platform) -> Self {
        let mut emulation = Emulation {
            text: code.text.clone(),
            lacking: Vec::new(),
            unknown: Vec::new(),
            asks_for_site: Vec::new(),
            has_conditions: false,
            has_foreign_arch: false,
            fails_late: false,
        };
        let range = |index: usize| code.bytes(index);
        for index in cfg::options(code).filter(|&index| is_of_platform(code.at(index))) {
            emulation.text[range(index)][..1].make_ascii_uppercase();
            emulation.has_conditions = true;
            emulation.has_foreign_arch |= code.at(index) == "target_arch" && site.arch != here.arch;
            let value = if code.at(index + 1) == "=" { index + 2 } else { index };
            let is_met_on = |platform: Platform| match code.at(value).trim_matches('"') {
                "unix" => !platform.is_windows(),
                name => name == platform.os || name == platform.arch,
            };
            if is_met_on(site) && !is_met_on(here) {
                emulation.asks_for_site.push(range(index));
            }
        }
        let mut undefined = Vec::new();
        for index in 0..code.tokens.len() {
            let word = code.at(index);
            let parent = parent_module(code, index);
            match (has_module(site, parent, word), has_module(here, parent, word)) {
                (Some(false), _) => {
                    emulation.text[range(index)][..1].make_ascii_uppercase();
                    emulation.lacking.push((range(index), format!("`std::{parent}::{word}`")));
                }
                (Some(true), Some(false)) => emulation.unknown.push(range(index)),
                _ => {}
            }
            if !site.is_windows() {
                continue;
            }
            if code.before(index) == "fn"
                && UNIX_FUNCTIONS.split_whitespace().any(|name| name == word)
                && is_foreign(code, index)
            {
                emulation.text[range(index)][..1].make_ascii_uppercase();
                undefined.push(word);
            }
            if matches!(word, "\"/dev/stdin\"" | "\"/dev/stdout\"") {
                emulation.text.replace_range(range(index), &"z".repeat(word.len()));
                emulation.lacking.push((range(index), format!("the file {word}")));
                emulation.fails_late = true;
            }
        }
        for index in (0..code.tokens.len()).filter(|&index| undefined.contains(&code.at(index))) {
            emulation.lacking.push((range(index), format!("the function `{}`", code.at(index))));
            emulation.fails_late = true;
        }
        emulation
    }

    /// Where it names something that only the site has, or keeps code for the site alone.
    pub fn site_only(&self) -> Vec<Range<usize>> {
        [&self.unknown[..], &self.asks_for_site].concat()
    }

    /// Whether the site would compile other code than this machine, or with other names in std.
    pub fn differs(&self) -> bool {
        self.has_conditions || !self.unknown.is_empty()
    }

    /// The site's command, on the text as `target` would read it.
    pub fn rustc<'c>(
        &self,
        compilation: &'c Compilation,
        target: &str,
        emit: &'static str,
    ) -> Result<Rustc<'c>> {
        let options = platform_options(compilation, target)?;
        let rustc = Rustc::of(compilation, None, emit)?;
        let mut rustc = rustc.with(cfg_flags(&options)).with(["--cap-lints=allow"]);
        rustc.text.replace_range(..self.text.len(), &self.text);
        Ok(rustc)
    }

    /// Why the bundle seems not to work on `target`, each reason after its place.
    pub fn findings(
        self,
        compilation: &Compilation,
        target: &str,
    ) -> Result<Vec<(String, String)>> {
        if self.lacking.is_empty() && !self.has_conditions {
            return Ok(Vec::new());
        }
        let rustc = self.rustc(compilation, target, "metadata")?;
        let Err(Failed(messages)) = rustc.run()? else { return Ok(Vec::new()) };

        let errors = diagnostics::outlines(&messages, compilation.bundle);
        let meets = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let mut findings = Vec::new();
        for error in &errors {
            if let Some((_, what)) = self.lacking.iter().find(|(at, _)| meets(at, &error.bytes)) {
                findings.push((error.place.clone(), format!("{what} does not exist")));
            }
        }
        let is_unsure =
            errors.iter().any(|error| self.unknown.iter().any(|at| meets(at, &error.bytes)));
        if findings.is_empty() && !is_unsure && !self.has_foreign_arch {
            findings.extend(
                errors.first().map(|error| {
                    (error.place.clone(), format!("it fails with: {}", error.message))
                }),
            );
        }
        findings.dedup();
        Ok(findings)
    }
}

fn is_of_platform(option: &str) -> bool {
    let kind = option.strip_prefix("target_").unwrap_or(option);
    matches!(option, "unix" | "windows")
        || kind != option
            && matches!(kind, "os" | "family" | "env" | "vendor" | "arch" | "pointer_width")
}

/// The options of `target`, under their new names. The compiler knows them without its library.
fn platform_options(compilation: &Compilation, target: &str) -> Result<Vec<String>> {
    let output = compilation
        .compiler
        .command(compilation.schedule)
        .args(["--print=cfg", "--target", target])
        .output()?;
    anyhow::ensure!(
        output.status.success(),
        "the compiler knows no target `{target}`; mend it in ladle.toml"
    );
    let listing = String::from_utf8_lossy(&output.stdout);
    let options = listing.lines().filter(|line| line.split('=').next().is_some_and(is_of_platform));
    Ok(options.map(|option| option[..1].to_ascii_uppercase() + &option[1..]).collect())
}

/// The `os` before the `unix` of `os::unix` and of `os::{raw, unix}`.
fn parent_module(code: &Lexed, mut index: usize) -> &str {
    if !matches!(
        code.at(index),
        "unix" | "fd" | "linux" | "macos" | "darwin" | "windows" | "aarch64" | "x86_64"
    ) {
        return "";
    }
    if matches!(code.before(index), "{" | ",") {
        index = group_start(code, index).saturating_sub(1);
    }
    if code.before(index) == "::" { code.at(index.wrapping_sub(2)) } else { "" }
}

/// Whether `platform` has `std::parent::module`. `None` if that is no matter of platform.
fn has_module(platform: Platform, parent: &str, module: &str) -> Option<bool> {
    match (parent, module) {
        ("os", "unix" | "fd") => Some(!platform.is_windows()),
        ("os", "darwin") => Some(platform.os == "macos"),
        ("os", "linux" | "macos" | "windows") => Some(platform.os == module),
        ("arch", "aarch64" | "x86_64") => Some(platform.arch == module),
        _ => None,
    }
}

/// Whether token `index` stands directly in an `extern` block.
fn is_foreign(code: &Lexed, index: usize) -> bool {
    let brace = group_start(code, index).wrapping_sub(1);
    code.before(brace) == "extern" || code.at(brace.wrapping_sub(2)) == "extern"
}

/// The first token inside the brackets around token `index`, or 0 if there are none.
pub fn group_start(code: &Lexed, mut index: usize) -> usize {
    while index > 0 && !code.is(index - 1, TokenClass::Open) {
        index = code.partner(index - 1);
    }
    index
}
