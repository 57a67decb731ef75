//! The key and the ports that one user's ladle shares with their extension.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::base::files::{self, data_folder};
use crate::net::server::{Request, Response};

/// Its name in the user's data folder, and in the extension's.
pub const FILE: &str = "pairing.json";

/// Below the ports that systems hand out by themselves, and above those of well-known programs.
const PORT_RANGE: std::ops::Range<u16> = 28_100..32_700;
const PORT_COUNT: u16 = 16;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pairing {
    key: String,
    /// The first is for `listen`, and each of the others for one `submit` at a time.
    ports: [u16; PORT_COUNT as usize],
}

impl Pairing {
    /// The user's pairing, once `ladle extension` has made one.
    pub fn load() -> Result<Option<Self>> {
        let Some(path) = file().filter(|path| path.exists()) else { return Ok(None) };
        serde_json::from_str(&files::read_text(&path)?).map(Some).map_err(|error| {
            let place = format!("{}:{}", files::shown(&path), error.line());
            anyhow!("{place}: this is not a pairing; run `ladle extension` to make it anew")
        })
    }

    /// Keeps the one there is, so that every copy of the extension goes on working.
    pub fn load_or_create() -> Result<Self> {
        if let Ok(Some(pairing)) = Self::load() {
            return Ok(pairing);
        }
        let room = u32::from(PORT_RANGE.end - PORT_RANGE.start - PORT_COUNT);
        let first = PORT_RANGE.start + (getrandom::u32().map_err(no_randomness)? % room) as u16;
        let ports = std::array::from_fn(|index| first + index as u16);
        let pairing = Pairing { key: secret()?, ports };
        pairing.save_in(&data_folder().context("there is no home folder; set LADLE_DATA")?)?;
        Ok(pairing)
    }

    /// Only the user can read the file, as with any that `tempfile` makes.
    pub fn save_in(&self, folder: &Path) -> Result<()> {
        let path = folder.join(FILE);
        let write = || -> Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", serde_json::to_string(self)?)?;
            file.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", files::shown(&path)))
    }

    pub fn listen_port(&self) -> u16 {
        self.ports[0]
    }

    pub fn job_ports(&self) -> &[u16] {
        &self.ports[1..]
    }

    /// Fingerprints are compared, so that the time it takes tells nothing of the key.
    pub fn has_key(&self, request: &Request) -> bool {
        let given = request.header("ladle-key").map(|key| files::fingerprint([key]));
        given == Some(files::fingerprint([&self.key]))
    }

    /// The body of a request, if it is the extension's and a POST to `path`.
    pub fn admit<T: DeserializeOwned>(&self, request: &Request, path: &str) -> Result<T, Response> {
        let outdated = |status| {
            let why =
                "The extension does not match this ladle. Run `ladle extension`, and reload it.";
            Response::text(status, why)
        };
        if !self.has_key(request) {
            return Err(outdated(403));
        }
        if (&*request.method, &*request.path) != ("POST", path) {
            return Err(outdated(404));
        }
        request.json().ok_or_else(|| outdated(400))
    }
}

/// The user's own copy.
pub fn file() -> Option<PathBuf> {
    data_folder().map(|folder| folder.join(FILE))
}

/// 128 random bits, in hexadecimal.
pub fn secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(no_randomness)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn no_randomness(error: getrandom::Error) -> anyhow::Error {
    anyhow!("the system gives no random numbers: {error}")
}
