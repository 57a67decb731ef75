//! The Cargo workspace that lies around `solutions/`, read by Cargo's rules.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};
use toml_edit::{Array, DocumentMut, Item, Value, value};

use super::{FILE, Manifest};
use crate::base::files;
use crate::base::settings::parse_toml;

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

    pub fn manifest(&self) -> PathBuf {
        self.folder.join(FILE)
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
        let mut patterns = self.list("members").filter(|it| is_pattern(it));
        patterns.any(|member| matches(member) == Some(true))
    }

    /// A member such as `solutions/*`, which matches folders below `inner` that are yet to be made.
    pub fn pattern_below(&self, inner: &Path) -> Option<&str> {
        let ends_in_pattern = |member: &&str| {
            self.resolved(member).file_name().and_then(OsStr::to_str).is_some_and(is_pattern)
        };
        self.members_below(inner).find(ends_in_pattern)
    }

    /// A member that names packages below `inner`, which exist.
    pub fn member_below(&self, inner: &Path) -> Option<&str> {
        let is_below = |folder: &PathBuf| folder != inner && folder.starts_with(inner);
        let has_package = |member: &&str| self.packages(member).iter().any(is_below);
        self.members_below(inner).find(has_package)
    }

    /// The folder of the member whose package has this name.
    pub fn package_named(&self, name: &str) -> Option<PathBuf> {
        let is_it = |folder: &PathBuf| {
            Manifest::read(folder.join(FILE)).is_ok_and(|it| it.package_name() == Some(name))
        };
        self.list("members").chain(["."]).flat_map(|member| self.packages(member)).find(is_it)
    }

    /// The folders of the packages that `member` takes in.
    fn packages(&self, member: &str) -> Vec<PathBuf> {
        let folder = Pattern::escape(&self.folder.to_string_lossy());
        let pattern = files::tidied(&Path::new(&folder).join(member));
        let found = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
        found.filter(|folder| folder.join(FILE).exists() && !self.excludes(folder)).collect()
    }

    /// The members whose paths lead through `inner` and further.
    fn members_below(&self, inner: &Path) -> impl Iterator<Item = &str> {
        let leads_below = move |member: &str| {
            let member = self.relative(&self.resolved(member))?;
            let mut parts = member.split('/');
            for name in self.relative(inner)?.split('/') {
                match parts.next()? {
                    "**" => return Some(true),
                    part if Pattern::new(part).ok()?.matches(name) => {}
                    _ => return Some(false),
                }
            }
            Some(parts.next().is_some())
        };
        self.list("members").filter(move |member| leads_below(member) == Some(true))
    }

    /// Adds `inner` to `exclude`, and gives the manifest's path.
    pub fn exclude(&self, inner: &Path) -> Result<PathBuf> {
        let mut manifest = Manifest::read(self.manifest())?;
        let list = manifest.document["workspace"]["exclude"].or_insert(value(Array::new()));
        let (list, name) = list
            .as_array_mut()
            .zip(self.relative(inner))
            .with_context(|| format!("{}: `exclude` is no list", files::shown(&manifest.path)))?;
        list.push(name);
        manifest.print_document()?;
        manifest.save().map(|()| manifest.path)
    }

    /// A member that is named with no pattern, such as `.`, wins over `exclude` for all below it.
    pub fn can_exclude(&self, inner: &Path) -> bool {
        !self.covers("members", inner)
    }

    fn excludes(&self, inner: &Path) -> bool {
        self.covers("exclude", inner) && self.can_exclude(inner)
    }

    fn covers(&self, key: &str, inner: &Path) -> bool {
        self.list(key).any(|it| inner.starts_with(self.folder.join(it)))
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

fn is_pattern(member: &str) -> bool {
    member.contains(['*', '?', '['])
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
    fn a_pattern_is_known_to_reach_the_folders_of_problems() {
        let reaches = |member: &str| {
            let document = format!("workspace.members = ['{member}']").parse().unwrap();
            let outer = OuterWorkspace { folder: "top".into(), document };
            outer.pattern_below(&Path::new("top").join("solutions")).is_some()
        };
        for member in "solutions/* ./solutions/*/ */* sol*/day? solutions/*/* **".split(' ') {
            assert!(reaches(member), "{member}");
        }
        for member in "* solutions solutions/day1 */solutions **/solutions crates/*".split(' ') {
            assert!(!reaches(member), "{member}");
        }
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
