//! Reads which headers a C++ program includes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::UTF_8;

use crate::base::files;

/// `source` and the headers that it includes from beside it or from `folders`, however indirectly.
pub fn sources(source: &Path, folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut paths, mut read) = (vec![source.to_owned()], 0);
    while let Some(path) = paths.get(read).cloned() {
        let content = files::read_bytes(&path)?;
        for header in UTF_8.decode(&content).0.lines().filter_map(included) {
            paths.extend(local(header, &path, folders).filter(|header| !paths.contains(header)));
        }
        read += 1;
    }
    Ok(paths)
}

fn local(header: &str, includer: &Path, folders: &[PathBuf]) -> Option<PathBuf> {
    let places = includer.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
    places.flat_map(|folder| dunce::canonicalize(folder.join(header))).find(|it| it.is_file())
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    directive.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)
}

/// The `testlib.h` that a program includes before it says anything that could change the header's
/// meaning, as a `#define`, a `#pragma` or a header of the user's may.
pub fn opening_testlib(source: &Path, folders: &[PathBuf]) -> Result<Option<PathBuf>> {
    let content = files::read_bytes(source)?;
    let text = UTF_8.decode(&content).0;
    let mut headers = first_includes(&text).into_iter();
    let first_local = headers.find_map(|header| Some((header, local(header, source, folders)?)));
    Ok(first_local.filter(|(header, _)| *header == "testlib.h").map(|(_, path)| path))
}

/// The headers of the `#include`s that have only comments and each other before them.
fn first_includes(mut text: &str) -> Vec<&str> {
    let mut headers = Vec::new();
    loop {
        text = text.trim_start();
        if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
            continue;
        }
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        // Such a line may take in the next ones.
        let goes_on = line.trim_end().ends_with('\\') || line.contains("/*");
        match included(line) {
            _ if goes_on => return headers,
            _ if line.starts_with("//") => {}
            Some(header) => headers.push(header),
            None => return headers,
        }
        text = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_precompiled_only_where_nothing_before_it_can_change_it() {
        let folder = tempfile::tempdir().unwrap();
        for header in ["testlib.h", "own.h"] {
            files::write_new(&folder.path().join(header), b"").unwrap();
        }
        let (testlib, bits) = ("#include \"testlib.h\"\r\n", "# include<bits/stdc++.h> // all\n");
        for (lines, wanted) in [
            (["\u{feff}/* a\n */ // b\n", testlib, bits], true),
            (["#include <set>\n", bits, testlib], true),
            ([testlib, "#define int long long\n", bits], true),
            (["#define EJUDGE\n", testlib, bits], false),
            (["#pragma GCC target(\"avx2\")\n", testlib, ""], false),
            ([bits, "#include \"own.h\"\n", testlib], false),
            (["#if 0\n", testlib, "#endif\n"], false),
            (["// a \\\n", testlib, ""], false),
            (["#include <set> /*\n", testlib, "*/"], false),
            (["/*\n", testlib, ""], false),
        ] {
            let source = folder.path().join("a.cpp");
            files::write_atomic(&source, lines.concat().as_bytes()).unwrap();
            assert_eq!(opening_testlib(&source, &[]).unwrap().is_some(), wanted, "{lines:?}");
        }
    }
}
