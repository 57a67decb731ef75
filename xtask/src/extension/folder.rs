//! Writes the extension into a folder that a browser can load.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::pairing::{self, Pairing};
use crate::base::files;

macro_rules! embedded {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../extension/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "background.js",
    "content.js",
    "editors.js",
    "manifest.json",
    "page/attempt.js",
    "page/banner.js",
    "page/by-hand.js",
    "page/checks.js",
    "page/drafts.js",
    "page/fill.js",
    "page/form.js",
    "page/job.js",
    "page/ladle.js",
    "page/ledger.js",
    "page/list.js",
    "page/press.js",
    "page/problem.js",
    "page/questions.js",
    "page/requests.js",
    "page/rows.js",
    "page/send.js",
    "page/sites.js",
    "page/text.js",
    "page/time.js",
    "page/whose.js",
    "question.graphql",
    "requests.js",
];

/// Drawn from `icons/icon.svg`, which Chromium does not take.
const ICONS: &[(&str, &[u8])] = &[
    ("icons/16.png", include_bytes!("../../extension/icons/16.png")),
    ("icons/32.png", include_bytes!("../../extension/icons/32.png")),
    ("icons/48.png", include_bytes!("../../extension/icons/48.png")),
    ("icons/128.png", include_bytes!("../../extension/icons/128.png")),
];

/// The fingerprint of each file as ladle wrote it, which tells an old file from an edited one.
const RECEIPTS: &str = "written.json";

pub struct WrittenFolder {
    pub is_new: bool,
    /// The files that the user has changed, and that were left so.
    pub kept: Vec<EditedFile>,
}

pub struct EditedFile {
    pub file: PathBuf,
    /// Whether ladle's own version has changed since the user's was written.
    pub is_outdated: bool,
}

/// Makes the folder, or brings it up to date.
pub fn write(folder: &Path) -> Result<WrittenFolder> {
    let receipts_file = folder.join(RECEIPTS);
    let is_new = !receipts_file.exists();
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    ensure!(
        !is_new || entries.all(|entry| is_hidden(&entry.file_name())),
        "{} holds other files; name a new or an empty folder",
        files::shown(folder)
    );
    let pairing = Pairing::load_or_create()?;
    // It comes first, so that a run that is cut short can be repeated.
    files::write_new(&receipts_file, b"{}\n")?;
    let mut receipts: BTreeMap<String, String> =
        serde_json::from_str(&files::read_text(&receipts_file)?).unwrap_or_default();

    let mut kept = Vec::new();
    // Git on Windows may have given the embedded text CRLF, which reading a file takes out.
    let texts = FILES.iter().map(|&(name, text)| {
        let found = files::read_text(&folder.join(name)).map(String::into_bytes);
        (name, text.replace("\r\n", "\n").into_bytes(), found)
    });
    let icons = ICONS
        .iter()
        .map(|&(name, bytes)| (name, bytes.to_vec(), files::read_bytes(&folder.join(name))));
    for (name, bytes, found) in texts.chain(icons) {
        let (path, own) = (folder.join(name), files::fingerprint([&bytes]));
        let found = found.ok().map(|found| files::fingerprint([found]));
        let last_written = receipts.get(name);
        let is_unedited = found.is_some_and(|found| found == own || Some(&found) == last_written);
        if path.exists() && !is_unedited {
            kept.push(EditedFile { file: path, is_outdated: last_written != Some(&own) });
            continue;
        }
        files::write_atomic(&path, &bytes)?;
        receipts.insert(name.to_owned(), own);
    }
    files::write_atomic(&receipts_file, serde_json::to_string_pretty(&receipts)?.as_bytes())?;
    files::write_new(&folder.join(".gitignore"), format!("{}\n", pairing::FILE).as_bytes())?;
    pairing.save_in(folder)?;
    Ok(WrittenFolder { is_new, kept })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::base::settings::Config;
    use crate::base::site::Sites;

    #[test]
    fn every_module_is_embedded() {
        let modules = Path::new(env!("CARGO_MANIFEST_DIR")).join("extension/page");
        for module in modules.read_dir().unwrap() {
            let name = format!("page/{}", module.unwrap().file_name().display());
            assert!(FILES.iter().any(|(own, _)| *own == name), "{name}");
        }
    }

    #[test]
    fn it_asks_for_the_hosts_of_the_site_table_and_for_loopback() {
        let manifest: Value = include_str!("../../extension/manifest.json").parse().unwrap();
        let sites = Sites::new(&Config::default());
        let names = ["baekjoon", "codeforces", "leetcode", "atcoder"].into_iter();
        let hosts = names.flat_map(|name| sites.named(name).unwrap().extension_hosts);
        let mut patterns: Vec<String> = hosts.map(|host| format!("https://{host}/*")).collect();
        for list in ["content_scripts", "web_accessible_resources"] {
            for entry in manifest[list].as_array().unwrap() {
                assert_eq!(entry["matches"], json!(patterns));
            }
        }
        patterns.insert(0, "http://127.0.0.1/*".to_owned());
        assert_eq!(manifest["host_permissions"], json!(patterns));
        assert_eq!(manifest["permissions"], Value::Null);
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    }
}
