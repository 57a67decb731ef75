//! Compiles `testlib.h` and `bits/stdc++.h` once, for all the programs that open with them.
//!
//! A precompiled header saves only the parsing, and testlib's time goes to generating code. So that
//! goes into an object file, and only its [`declarations`] are precompiled. They keep its include
//! guard, which makes the program's own `#include` do nothing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command::CppCommand;
use super::declarations;
use super::includes::{Opening, WHOLE_LIBRARY};
use crate::base::{files, parallel};
use crate::toolchain::CppCompiler;

const HEADER: &str = "ladle-opening.h";

pub struct Precompiled {
    /// The folder that has [`HEADER`] as text.
    text_folder: PathBuf,
    compiled_header: PathBuf,
    object: Option<PathBuf>,
}

impl Precompiled {
    /// `None` where there is nothing to gain, or the headers do not allow it.
    pub fn of(opening: &Opening, command: &CppCommand) -> Result<Option<Self>> {
        let (mut header, mut jobs) = (Vec::new(), Vec::new());
        if let Some(testlib) = &opening.testlib {
            let whole = files::read_bytes(testlib)?;
            let Some(declared) = declarations::of(&whole) else { return Ok(None) };
            header = declared;
            let source = command.folder_with("testlib.cpp", &whole)?.join("testlib.cpp");
            jobs.push(("testlib.o".to_owned(), ["-c".into(), OsString::from(source)].to_vec()));
        }
        if opening.has_whole_library {
            header.extend(format!("\n#include <{WHOLE_LIBRARY}>\n").bytes());
        }
        if header.is_empty() {
            return Ok(None);
        }
        let text_folder = command.folder_with(HEADER, &header)?;
        let arguments = vec!["-xc++-header".into(), text_folder.join(HEADER).into()];
        jobs.push((format!("{HEADER}.gch"), arguments));

        let made = parallel::map(&jobs, |(name, arguments)| command.make_once(name, arguments));
        let made = made.into_iter().collect::<Result<Option<Vec<PathBuf>>>>()?;
        Ok(made.and_then(|mut made| {
            Some(Precompiled { text_folder, compiled_header: made.pop()?, object: made.pop() })
        }))
    }

    /// The arguments that stand for `source` in the compiler's command.
    pub fn around(&self, source: &Path, compiler: &CppCompiler) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = match compiler.is_clang() {
            true => vec!["-include-pch".into(), self.compiled_header.clone().into()],
            // g++ takes the text if it cannot use what it has compiled.
            false => {
                let folders = [self.compiled_header.with_file_name(""), self.text_folder.clone()];
                let searched = folders.into_iter().flat_map(|it| ["-iquote".into(), it.into()]);
                searched.chain(["-include".into(), HEADER.into()]).collect()
            }
        };
        // testlib's globals must be made before the program's.
        let mut inputs = Vec::from_iter(self.object.as_deref().into_iter().chain([source]));
        if compiler.initialises_last_object_first() {
            inputs.reverse();
        }
        arguments.extend(inputs.into_iter().map(OsString::from));
        arguments
    }
}
