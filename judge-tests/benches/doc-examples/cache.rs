//! Results that are kept between runs, each in a file named by a hash of what it depends on.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_128;

pub struct Cache {
    folder: PathBuf,
    /// What `rustc -vV` prints. It is part of every key.
    compiler: String,
}

impl Cache {
    pub fn open(folder: PathBuf, compiler: String) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        Ok(Cache { folder, compiler })
    }

    pub fn get(&self, key: &[&str]) -> Option<String> {
        fs::read_to_string(self.path(key)).ok()
    }

    pub fn insert(&self, key: &[&str], value: &str) -> Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(value.as_bytes())?;
        file.persist(self.path(key))?;
        Ok(())
    }

    fn path(&self, key: &[&str]) -> PathBuf {
        let text = format!("{}\0{}", self.compiler, key.join("\0"));
        self.folder.join(format!("{:032x}", xxh3_128(text.as_bytes())))
    }
}
