//! The Cargo workspace that lies around `solutions/`, read by Cargo's rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};
use toml_edit::{Array, DocumentMut, Item, Value, value};

use super::{FILE, Manifest};
use crate::files;
use crate::settings::parse_toml;

pub struct OuterWorkspace {
    folder: PathBuf,
    document: DocumentMut,
}

impl OuterWorkspace {
    /// The nearest workspace above `inner` that does not exclude it.
    pub fn around(inner: &Path) -> Option<Self> {
        let open = |folder: &Path| {
            let path = folder.join(FILE);
            let document = parse_toml(&files::read_text(&path).ok()?, &path).ok()?;
            let is_workspace = document.contains_key("workspace");
            is_workspace.then(|| OuterWorkspace { folder: folder.to_owned(), document })
        };
        inner.ancestors().skip(1).filter_map(open).find(|outer| !outer.excludes(inner))
    }

    /// Whether a package in `inner` is a member. It must then have no `[workspace]` of its own.
    pub fn takes_in(&self, inner: &Path) -> bool {
        let kinds = ["dependencies", "dev-dependencies", "build-dependencies"].into_iter();
        let tables = kinds.filter_map(|kind| self.document.get(kind)?.as_table_like());
        let dependencies = tables.flat_map(|table| table.iter());
        let paths = dependencies.filter_map(|(_, dependency)| dependency.get("path")?.as_str());
        let is_it =
            |path: PathBuf| path == inner || same_file::is_same_file(path, inner).unwrap_or(false);
        self.list("members").chain(paths).map(|it| self.resolved(it)).any(is_it)
            || self.has_pattern_for(inner)
    }

    /// Whether a member such as `*` matches `inner`. Cargo fails if that is no package.
    pub fn has_pattern_for(&self, inner: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let matches = |member: &str| {
            let pattern = Pattern::new(&self.relative(&self.resolved(member))?).ok()?;
            Some(pattern.matches_with(&self.relative(inner)?, options))
        };
        let mut patterns = self.list("members").filter(|it| it.contains(['*', '?', '[']));
        patterns.any(|member| matches(member) == Some(true))
    }

    /// Adds `inner` to `exclude`, and gives the manifest's path.
    pub fn exclude(&self, inner: &Path) -> Result<PathBuf> {
        let mut manifest = Manifest::read(self.folder.join(FILE))?;
        let list = manifest.document["workspace"]["exclude"].or_insert(value(Array::new()));
        let (list, name) = list
            .as_array_mut()
            .zip(self.relative(inner))
            .with_context(|| format!("{}: `exclude` is no list", files::shown(&manifest.path)))?;
        list.push(name);
        manifest.print_document()?;
        manifest.save().map(|()| manifest.path)
    }

    /// A member that is named with no pattern wins over `exclude`.
    fn excludes(&self, inner: &Path) -> bool {
        let covers = |key| self.list(key).any(|it| inner.starts_with(self.folder.join(it)));
        covers("exclude") && !covers("members")
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        let list = self.document["workspace"].get(key).and_then(Item::as_array);
        list.into_iter().flatten().filter_map(Value::as_str)
    }

    fn resolved(&self, path: &str) -> PathBuf {
        files::tidied(&self.folder.join(path))
    }

    fn relative(&self, path: &Path) -> Option<String> {
        path.strip_prefix(&self.folder).ok().map(files::slashed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the folder `inner` is a member, below a manifest with this text.
    fn is_member(text: &str, inner: &str) -> bool {
        let folder = tempfile::Builder::new().prefix("대회 [1]").tempdir().unwrap();
        files::write_new(&folder.path().join(FILE), text.as_bytes()).unwrap();
        let inner = folder.path().join(inner);
        OuterWorkspace::around(&inner).is_some_and(|outer| outer.takes_in(&inner))
    }

    #[test]
    fn a_member_is_known_in_every_spelling() {
        let names = "solutions solutions/ ./solutions solutions/. a/../solutions * */ ./* sol* \
                     s?lutions [st]*";
        for name in names.split_whitespace() {
            assert!(
                is_member(&format!("[workspace]\nmembers = ['{name}']"), "solutions"),
                "{name}"
            );
        }
        for text in [
            "\u{feff}[workspace]\r\nmembers = [\r\n  # 풀이\r\n  \"solutions\",\r\n]\r\n",
            "workspace = { members = ['solutions'] }",
            "workspace.members = [\"\\u0073olutions\"]",
            "[workspace]\nmembers = ['solutions']\nexclude = ['solutions']",
            "[workspace]\n[dependencies]\ns.path = './solutions'",
        ] {
            assert!(is_member(text, "solutions"), "{text}");
        }
        assert!(is_member("[workspace]\nmembers = ['*/solutions']", "contests/solutions"));
    }

    #[test]
    fn a_mention_makes_no_member() {
        for text in [
            "[workspace]\nmembers = [] # \"solutions\"",
            "[workspace]\nmembers = ['solutions/*', 'old/solutions', 'solutions2']",
            "[workspace]\nmembers = ['*']\nexclude = ['./solutions/']",
            "[package]\nname = \"solutions\"",
        ] {
            assert!(!is_member(text, "solutions"), "{text}");
        }
        assert!(!is_member("[workspace]\nmembers = ['*']", "contests/solutions"));
    }
}
