//! The flags that a program shares with the headers that are precompiled for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::cache::{Entry, Folder, Inputs};
use crate::base::files;
use crate::base::process::Schedule;
use crate::toolchain::CppCompiler;

/// A language, with the year of its standard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standard {
    Cpp(u8),
    C(u8),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dialect {
    pub standard: Standard,
    /// The program was written for Baekjoon, and may ask for that site's macros.
    pub is_for_baekjoon: bool,
}

impl Dialect {
    /// That of the user's programs.
    pub const OWN: Self = Dialect { standard: Standard::Cpp(20), is_for_baekjoon: false };

    /// Whether enough programs have it for a precompiled header to pay.
    pub fn is_usual(self) -> bool {
        self == Self::OWN || self.standard == Standard::Cpp(23)
    }
}

/// The flag of a standard and then those of older ones, in the spellings that most compilers know.
fn standard_flags(year: u8) -> impl Iterator<Item = String> {
    let all = [(23, "2b"), (20, "2a"), (17, "1z"), (14, "14"), (11, "11")];
    all.into_iter()
        .filter(move |&(own, _)| own <= year)
        .map(|(_, name)| format!("-std=gnu++{name}"))
}

pub struct CppCommand<'c> {
    pub compiler: CppCompiler,
    flags: Vec<OsString>,
    cache: &'c Path,
    schedule: &'c Schedule,
}

impl<'c> CppCommand<'c> {
    pub fn new(
        compiler: CppCompiler,
        dialect: Dialect,
        cache: &'c Path,
        schedule: &'c Schedule,
    ) -> Result<Self> {
        // Without FOR_LINUX, a testlib validator on Windows wants CRLF, and ladle's inputs have LF.
        let mut flags = ["-O2", "-DFOR_LINUX"].map(OsString::from).to_vec();
        match dialect.standard {
            Standard::Cpp(year) => {
                let known = standard_flags(year).find(|flag| compiler.takes(flag, schedule));
                flags.extend(known.map(OsString::from));
            }
            Standard::C(year) => flags.extend(["-xc".into(), format!("-std=gnu{year}").into()]),
        }
        if dialect.is_for_baekjoon {
            flags.extend(["-DONLINE_JUDGE", "-DBOJ", "-w"].map(OsString::from));
        }
        let mut command = CppCommand { compiler, flags, cache, schedule };
        // It is searched last, so it serves only a compiler that has none, such as Apple's.
        let stand_in = command.folder_with("bits/stdc++.h", include_bytes!("stdc++.h"))?;
        command.flags.extend(["-idirafter".into(), stand_in.into()]);
        Ok(command)
    }

    /// Has the compiler write `output`, or gives its messages.
    pub fn make(&self, output: &Path, arguments: Vec<OsString>) -> Result<Result<(), String>> {
        let command = self.compiler.command(self.schedule).args(&self.flags).args(arguments);
        // If it is killed, its temporary files go with the unfinished entry.
        let command = command.env("TMPDIR", output.with_file_name("")).arg("-o").arg(output);
        let ended = command.output();
        let ended =
            ended.with_context(|| format!("cannot run {}", self.compiler.program.display()))?;
        let messages = || String::from_utf8_lossy(&ended.stderr).into_owned();
        Ok(if ended.status.success() { Ok(()) } else { Err(messages()) })
    }

    /// As [`Self::make`], for a file that is cached by these `arguments`, so the files that they
    /// name must never change. `None` if it does not compile.
    pub fn make_once(&self, name: &str, arguments: &[OsString]) -> Result<Option<PathBuf>> {
        let CppCompiler { program, version, .. } = &self.compiler;
        let key = format!("{:?}", (program, version, &self.flags, arguments, name));
        let fill = |folder: &Path| self.make(&folder.join(name), arguments.to_vec());
        let entry = Entry::new(self.cache, Folder::Cpp, [key], self.schedule);
        Ok(entry.try_folder(Inputs::none, fill)?.ok().map(|folder| folder.join(name)))
    }

    /// A folder of the cache in which the file `name` holds `text`, and always will.
    pub fn folder_with(&self, name: &str, text: &[u8]) -> Result<PathBuf> {
        let entry = Entry::new(self.cache, Folder::Cpp, [name.as_bytes(), text], self.schedule);
        entry.folder(Inputs::none, |folder| files::write_atomic(&folder.join(name), text))
    }
}
