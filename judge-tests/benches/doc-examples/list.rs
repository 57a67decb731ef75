//! The crates whose examples are tried, from `crates.toml`.

use anyhow::{Context, Result, bail};
use toml_edit::DocumentMut;

pub struct Listed {
    /// The name of its row and its folder.
    pub label: String,
    pub package: String,
    /// The lines of its project's `[dependencies]`.
    pub dependencies: String,
}

/// Those that `names` has by label or by package, or all if there are no names.
pub fn select(names: &[String]) -> Result<Vec<Listed>> {
    let list: DocumentMut = include_str!("crates.toml").parse()?;
    let mut crates = Vec::new();
    for (label, item) in list.iter() {
        let table = item.as_table().with_context(|| format!("`{label}` is not a table"))?;
        let (package, _) = table.iter().next().with_context(|| format!("`{label}` is empty"))?;
        let dependencies = table.to_string();
        crates.push(Listed { label: label.into(), package: package.into(), dependencies });
    }
    let is_named =
        |listed: &Listed, name: &String| [&listed.label, &listed.package].contains(&name);
    for name in names {
        if !crates.iter().any(|listed| is_named(listed, name)) {
            let labels: Vec<&str> = crates.iter().map(|listed| listed.label.as_str()).collect();
            bail!("`{name}` is not in crates.toml, which has {}", labels.join(", "));
        }
    }
    crates.retain(|listed| names.is_empty() || names.iter().any(|name| is_named(listed, name)));
    Ok(crates)
}
