//! Compiles `testlib.h` once, for all the programs that open with it.
//!
//! A precompiled header saves only the parsing, and testlib's time goes to generating code. So that
//! goes into an object file, and only its [`declarations`] are precompiled. They keep its include
//! guard, which makes the program's own `#include` do nothing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command::CppCommand;
use super::declarations;
use crate::base::{files, parallel};
use crate::toolchain::CppCompiler;

const HEADER: &str = "testlib-declarations.h";

pub struct Precompiled {
    /// The folder that has [`HEADER`] as text.
    text_folder: PathBuf,
    compiled_header: PathBuf,
    object: PathBuf,
}

impl Precompiled {
    /// `None` where this `testlib` does not allow it.
    pub fn of(testlib: &Path, command: &CppCommand) -> Result<Option<Self>> {
        let whole = files::read_bytes(testlib)?;
        let Some(declared) = declarations::of(&whole) else { return Ok(None) };
        let source = command.folder_with("testlib.cpp", &whole)?.join("testlib.cpp");
        let text_folder = command.folder_with(HEADER, &declared)?;
        let jobs: [(String, Vec<OsString>); 2] = [
            // It runs as fast as with -O2, and is there a second sooner.
            ("testlib.o".to_owned(), vec!["-O1".into(), "-c".into(), source.into()]),
            (
                format!("{HEADER}.gch"),
                vec!["-c".into(), "-xc++-header".into(), text_folder.join(HEADER).into()],
            ),
        ];
        let made = parallel::map(&jobs, |(name, arguments)| command.make_once(name, arguments));
        Ok(match &made.into_iter().collect::<Result<Vec<_>>>()?[..] {
            [Some(object), Some(header)] => Some(Precompiled {
                text_folder,
                compiled_header: header.clone(),
                object: object.clone(),
            }),
            _ => None,
        })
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
        let mut inputs = [&self.object, source];
        if compiler.initialises_last_object_first() {
            inputs.reverse();
        }
        arguments.extend(inputs.into_iter().map(OsString::from));
        arguments
    }
}
