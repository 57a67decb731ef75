//! Turns a path in the bundle back into the path that the user would write.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::cargo::CrateId;

/// The names that the bundle gave to crates and macros.
#[derive(Debug, Clone, Default)]
pub struct Renames {
    /// The module around all libraries, if there is one.
    pub wrapper: Option<String>,
    /// By the name of its module: a library, and what the solution calls it.
    pub libraries: FxHashMap<String, (CrateId, String)>,
    /// By its name in the bundle: the module of an exported macro's library, and its own name.
    pub macros: FxHashMap<String, (String, String)>,
    /// The crate that each file belongs to.
    pub owners: FxHashMap<PathBuf, CrateId>,
}

impl Renames {
    /// `text`, with each path in it as it would be written in `file`.
    pub fn restore(&self, text: &str, file: &Path) -> String {
        let is_of_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let mut restored = String::new();
        for piece in text.split_inclusive(|c| !is_of_path(c)) {
            let path = piece.trim_end_matches(|c| !is_of_path(c));
            restored += &self.path(path, self.owners.get(file).copied());
            restored += &piece[path.len()..];
        }
        restored
    }

    fn path(&self, path: &str, from: Option<CrateId>) -> String {
        let mut segments: Vec<&str> = path.split("::").collect();
        if let Some((library, name)) = segments.last().and_then(|last| self.macros.get(*last)) {
            segments = if segments.len() == 1 { vec![name] } else { vec![library, name] };
        }
        let leads_to_libraries = |segment: &str| {
            matches!(segment, "crate" | "self" | "super")
                || self.wrapper.as_deref() == Some(segment)
        };
        let start = segments.iter().take_while(|segment| leads_to_libraries(segment)).count();
        let library = segments.get(start).and_then(|module| self.libraries.get(*module));
        if let Some((krate, name)) = library.filter(|_| segments.len() > 1) {
            let root = if from == Some(*krate) { "crate" } else { name };
            segments.splice(..=start, [root]);
        }
        segments.join("::")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_the_users_own() {
        let names = Renames {
            wrapper: Some("wrapper".into()),
            libraries: [("algo_".into(), (CrateId::new(1), "algo".into()))].into_iter().collect(),
            macros: [("__algo_debug".into(), ("algo_".into(), "debug".into()))]
                .into_iter()
                .collect(),
            owners: [("main.rs".into(), CrateId::SOLUTION), ("lib.rs".into(), CrateId::new(1))]
                .into_iter()
                .collect(),
        };
        for (file, text, wanted) in [
            ("main.rs", "`use crate::algo_::io::Io;`", "`use algo::io::Io;`"),
            ("main.rs", "use self::wrapper::algo_::io", "use algo::io"),
            ("main.rs", "use crate::__algo_debug;", "use algo::debug;"),
            ("main.rs", "use crate::algo_::a::__algo_debug;", "use algo::debug;"),
            ("main.rs", "macro `__algo_debug`: 없음", "macro `debug`: 없음"),
            ("main.rs", "crate::own::algo_ and algo_", "crate::own::algo_ and algo_"),
            ("lib.rs", "use crate::algo_::io::Io;", "use crate::io::Io;"),
        ] {
            assert_eq!(names.restore(text, Path::new(file)), wanted);
        }
    }
}
