//! Reads the `.d` files in which rustc and Cargo list what a build has read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct DepInfo {
    pub files: BTreeSet<PathBuf>,
    /// The names of those given to `env!` and `option_env!`.
    pub variables: BTreeSet<String>,
}

/// Empty if there is no such file.
pub fn read(path: &Path) -> DepInfo {
    parse(&fs::read_to_string(path).unwrap_or_default())
}

fn parse(text: &str) -> DepInfo {
    let mut info = DepInfo::default();
    for line in text.lines() {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            info.variables.extend(variable.split('=').next().map(str::to_owned));
        } else if let Some((_output, inputs)) = line.split_once(": ") {
            // A space inside a path is written `\ `.
            let inputs = inputs.replace("\\ ", "\0");
            let paths = inputs.split(' ').filter(|path| !path.is_empty());
            info.files.extend(paths.map(|path| PathBuf::from(path.replace('\0', " "))));
        }
    }
    info
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_may_have_spaces_and_drive_letters() {
        let info = parse(
            "C:\\out.d: C:\\대회\\ 연습\\a.rs b.rs\n\nb.rs:\n# env-dep:A=b: c\n# env-dep:B\n",
        );
        assert_eq!(info.files, ["C:\\대회 연습\\a.rs", "b.rs"].map(PathBuf::from).into());
        assert_eq!(info.variables, ["A", "B"].map(str::to_owned).into());
    }
}
