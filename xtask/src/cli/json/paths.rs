//! How an event names a file, for an editor to open.

use std::path::Path;

use serde::Serialize;

use crate::base::files;
use crate::judge::report::{preview, preview_of_case};
use crate::workspace::cases::Case;

pub fn full(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    files::tidied(&absolute).to_string_lossy().into_owned()
}

#[derive(Serialize)]
pub struct CaseFiles {
    input: TextFile,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<TextFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<TextFile>,
}

#[derive(Serialize)]
struct TextFile {
    path: String,
    bytes: u64,
    excerpt: String,
}

impl CaseFiles {
    pub fn of(case: &Case, output: Option<&Path>) -> Self {
        let file = |path: &Path, excerpt: fn(&Path) -> String| TextFile {
            path: full(path),
            bytes: path.metadata().map_or(0, |file| file.len()),
            excerpt: excerpt(path),
        };
        CaseFiles {
            input: file(&case.input, preview_of_case),
            answer: case.answer.as_deref().map(|path| file(path, preview_of_case)),
            output: output.map(|path| file(path, preview)),
        }
    }
}
