//! Where a workspace keeps what.

use std::path::{Path, PathBuf};

use crate::files;
use crate::settings::Settings;

pub const SOLUTIONS: &str = "solutions";
pub const MAIN: &str = "main.rs";

pub fn root_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(SOLUTIONS).is_dir())
}

pub fn cases_in(root: &Path, name: &str) -> PathBuf {
    root.join("judge-tests").join("cases").join(name)
}

/// The program of a problem's folder, or of a Cargo package.
pub fn entry_in(folder: &Path) -> Option<PathBuf> {
    [folder.join(MAIN), folder.join("src").join(MAIN)].into_iter().find(|path| path.is_file())
}

/// The name, the folder and the case folder that go with a program.
pub fn placed(entry: &Path) -> (String, PathBuf, PathBuf) {
    let mut folder = entry.parent().unwrap_or(entry);
    if let Some(root) = root_above(folder)
        && let Ok(name) = folder.strip_prefix(root.join(SOLUTIONS))
        && folder.join(MAIN).is_file()
    {
        let name = files::slashed(name);
        return (name.clone(), folder.to_owned(), cases_in(root, &name));
    }
    if let Some(package) = folder.parent()
        && entry.ends_with("src/main.rs")
        && !folder.join(Settings::FILE).exists()
        && !folder.join("test").exists()
    {
        folder = package;
    }
    let name = if entry.ends_with(MAIN) { folder.file_name() } else { entry.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    // oj's `test/`. Loose files that share a folder can each have a `test/<name>/`.
    let own = folder.join("test").join(&name);
    let cases = if own.is_dir() { own } else { folder.join("test") };
    (name, folder.to_owned(), cases)
}
