//! Credits a bundled third-party crate, from its manifest and its own licence files.

use std::fs;

use crate::base::{files, text};
use crate::bundle::cargo::Crate;

/// Comment lines, or nothing for the user's own crates.
pub fn notice(krate: &Crate) -> String {
    if !krate.third_party {
        return String::new();
    }
    let stated = |key: &str| krate.env.get(key).filter(|value| !value.is_empty());
    let licence = stated("CARGO_PKG_LICENSE").map_or("its own licence", String::as_str);
    let mut lines = vec![format!("{} {}, under {licence}", krate.package, krate.version)];
    lines.extend(stated("CARGO_PKG_REPOSITORY").cloned());
    lines.extend(copyrights(krate).into_iter().take(3));
    let comment = |line: &String| {
        let line: String =
            line.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(160).collect();
        format!("// {}\n", text::printable(&line))
    };
    lines.iter().map(comment).collect()
}

fn copyrights(krate: &Crate) -> Vec<String> {
    let entries = fs::read_dir(&krate.folder).into_iter().flatten().flatten();
    let is_licence = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "COPYRIGHT"].iter().any(|start| name.starts_with(start))
    };
    let texts = entries.filter(is_licence).filter_map(|entry| files::read_text(&entry.path()).ok());
    // The Apache licence has a line to fill in, and prose about copyright.
    let is_claim = |line: &&str| {
        line.starts_with("Copyright ")
            && !line.contains("yyyy")
            && !line.starts_with("Copyright and")
    };
    let claims = |text: String| {
        text.lines().map(str::trim).filter(is_claim).map(str::to_owned).collect::<Vec<_>>()
    };
    let mut lines: Vec<String> = texts.flat_map(claims).collect();
    lines.sort();
    lines.dedup();
    lines
}
