//! Reads and writes a small record as JSON.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::files;

/// The record that [`save`] left in `file`. One that is missing or of another version gives `None`.
pub fn load<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_str(&fs::read_to_string(file).ok()?).ok()
}

/// Saves a record if it can. Without it the next run is slower, and no less right.
pub fn save(file: &Path, record: &impl Serialize) {
    let _ = serde_json::to_vec(record).map(|json| files::write_atomic(file, &json));
}
