//! Reads a LeetCode problem from the site's reply, or from pasted text.

use anyhow::{Result, bail};

use super::draft::Draft;

pub fn fetch(_url: &str, _slug: &str) -> Result<Draft> {
    bail!("not written yet")
}

pub fn pasted(_text: &str) -> Result<Draft> {
    bail!("not written yet")
}

pub fn source(_starter: &str, _code: &str) -> Result<String> {
    bail!("not written yet")
}
