//! Builds the programs of a collection, and says what stands in the way of one that cannot be built.

use std::fmt;

use anyhow::Result;

use super::executable::{Executable, Language};
use super::helper_builder::{HelperBuilder, python};
use crate::base::text::{abridged, printable};
use crate::base::{fault, files};
use crate::compile::cpp::{CppBuild, CppFailure, Dialect, Standard};
use crate::compile::plain_rust;
use crate::toolchain::Compiler;
use crate::workspace::collection::{CollectedProgram, SourceLanguage};

/// A collection's program that cannot be run here. Nothing in it quotes a reference solution.
#[derive(Debug, Clone, PartialEq)]
pub struct Unbuilt {
    /// Its source file, as messages show it.
    pub name: String,
    pub obstruction: Obstruction,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Obstruction {
    /// This machine lacks its compiler or its interpreter. The text names that, and the way out.
    MissingTool(String),
    /// It is in this language, which ladle does not build.
    UnsupportedLanguage(String),
    /// With the compiler's messages, unless it is a spoiler.
    DoesNotCompile(Option<String>),
}

impl fmt::Display for Unbuilt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the collection's {} ", self.name)?;
        match &self.obstruction {
            Obstruction::MissingTool(why) => write!(f, "cannot be built: {why}"),
            Obstruction::UnsupportedLanguage(language) => {
                write!(f, "is in {}, which ladle does not build", printable(language))
            }
            Obstruction::DoesNotCompile(Some(messages)) => {
                write!(f, "does not compile here:\n{messages}")
            }
            Obstruction::DoesNotCompile(None) => {
                write!(f, "does not compile here, and the messages would show its source")
            }
        }
    }
}

impl std::error::Error for Unbuilt {}

impl HelperBuilder<'_> {
    /// The outer error is no fault of the program's: a cancellation, say, or a full disk.
    pub fn build_collected(
        self,
        program: &CollectedProgram,
    ) -> Result<Result<Executable, Unbuilt>> {
        let name = files::shown(&program.path);
        Ok(match self.compile_collected(program)? {
            Ok(language) => {
                let sources = vec![program.path.clone()];
                let mut built =
                    Executable::helper(self.workspace, self.problem, name, sources, language);
                built.is_spoiler = program.is_spoiler;
                Ok(built)
            }
            Err(obstruction) => Err(Unbuilt { name, obstruction }),
        })
    }

    fn compile_collected(
        self,
        program: &CollectedProgram,
    ) -> Result<Result<Language, Obstruction>> {
        let HelperBuilder { workspace, problem, schedule, .. } = self;
        let (source, stack, cache) = (&*program.path, problem.helper_stack(), &*workspace.cache);
        let missing = |error: anyhow::Error| Obstruction::MissingTool(fault::message(&error));
        let rejected = |messages: String| {
            Obstruction::DoesNotCompile((!program.is_spoiler).then(|| abridged(&messages)))
        };
        let standard = match &program.language {
            SourceLanguage::Cpp(year) => Standard::Cpp(*year),
            SourceLanguage::C(year) => Standard::C(*year),
            SourceLanguage::Python => {
                let script = source.to_owned();
                return Ok(python()
                    .map(|interpreter| Language::Python { interpreter, script })
                    .map_err(missing));
            }
            SourceLanguage::Rust => {
                let compiler =
                    Compiler::find(problem.site.as_ref(), &problem.folder, cache, schedule)?;
                let built = plain_rust::build(&compiler, source, stack, cache, schedule)?;
                return Ok(built.map(|binary| Language::Native { binary }).map_err(rejected));
            }
            SourceLanguage::Unsupported(name) => {
                return Ok(Err(Obstruction::UnsupportedLanguage(name.clone())));
            }
        };
        let build_as = |standard| {
            let dialect = Dialect { standard, is_for_baekjoon: true };
            let header_folders = vec![program.headers.clone()];
            CppBuild { source, dialect, header_folders, stack }.run(cache, schedule)
        };
        let mut built = build_as(standard)?;
        // A newer library than the author's has more of C++23, such as a `println` like testlib's.
        if standard == Standard::Cpp(23) && matches!(built, Err(CppFailure::Rejected(_))) {
            built = build_as(Standard::Cpp(20))?.or(built);
        }
        Ok(match built {
            Ok(binary) => Ok(Language::Native { binary }),
            Err(CppFailure::NoCompiler(error)) => Err(missing(error)),
            Err(CppFailure::Rejected(messages)) => Err(rejected(messages)),
        })
    }
}
