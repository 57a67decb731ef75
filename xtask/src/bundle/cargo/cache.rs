//! Remembers a crate graph for as long as nothing that Cargo read has changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::{Graph, config_files};
use crate::files;

/// How far a file system's clock may lag behind the system's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

pub fn remembered(
    cache: &Path,
    manifest: &Path,
    dev: bool,
    ask: impl FnOnce() -> Result<Graph>,
) -> Result<Graph> {
    let key = [manifest.as_os_str().as_encoded_bytes(), &[u8::from(dev)]];
    let file = cache.join("graphs").join(files::fingerprint(key));
    let known = fs::read(&file).ok().and_then(|json| serde_json::from_slice::<Graph>(&json).ok());
    if let Some(known) = known.filter(|known| known.stamp == stamp(manifest, known)) {
        return Ok(known);
    }
    let asked = SystemTime::now();
    let mut graph = ask()?;
    graph.stamp = stamp(manifest, &graph);
    if !graph.inputs.iter().any(|path| is_saved_since(path, asked)) {
        // Without the cache the next run is slower, and no less right.
        let _ = serde_json::to_vec(&graph).map(|json| files::write_atomic(&file, &json));
    }
    Ok(graph)
}

/// A file that was saved while Cargo ran may be in a stamp and not in Cargo's answer.
pub fn is_saved_since(path: &Path, start: SystemTime) -> bool {
    let saved = fs::metadata(path).and_then(|file| file.modified());
    saved.is_ok_and(|time| (start - CLOCK_SLACK..=SystemTime::now()).contains(&time))
}

/// A digest of the content of every file that could change the graph, present or not.
fn stamp(manifest: &Path, graph: &Graph) -> String {
    let configs = config_files(&manifest.with_file_name("")).into_iter();
    // Any manifest above a local package may be the workspace that it inherits from.
    let above = graph.inputs.iter().flat_map(|manifest| manifest.ancestors().skip(1));
    let mut read: Vec<PathBuf> = above.map(|folder| folder.join("Cargo.toml")).collect();
    read.extend(configs.chain(graph.lock_file.clone()));
    read.sort();
    read.dedup();

    let implied = ["src/lib.rs", "build.rs"];
    let implied =
        graph.inputs.iter().flat_map(|path| implied.map(|name| path.with_file_name(name)));
    let folders = graph.crates.iter().map(|krate| krate.folder.clone());
    let present: Vec<u8> = implied.chain(folders).map(|path| u8::from(path.exists())).collect();
    // Cargo finds these programs by itself, and their names reach `env!`.
    let found = fs::read_dir(manifest.with_file_name("src/bin")).into_iter().flatten().flatten();
    let found = found.map(|entry| entry.file_name().into_encoded_bytes());

    let contents = read.iter().map(|path| fs::read(path).unwrap_or_default());
    let version = env!("CARGO_PKG_VERSION").as_bytes().to_vec();
    files::fingerprint(contents.chain(found).chain([present, version]))
}
