//! A compiler's message, as every JSON output has it.

use serde::Serialize;

use crate::base::fault::{self, Level};
use crate::base::files;

#[derive(Serialize)]
pub struct Diagnostic {
    level: &'static str,
    file: String,
    line: usize,
    column: usize,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hints: Vec<fault::CompilerHint>,
}

impl Diagnostic {
    pub fn of(diagnostic: &fault::Diagnostic) -> Self {
        Diagnostic {
            level: match diagnostic.level {
                Level::Error => "error",
                Level::Warning => "warning",
            },
            file: files::shown(&diagnostic.file),
            line: diagnostic.line,
            column: diagnostic.column,
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
        }
    }
}
