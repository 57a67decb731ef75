//! `ladle.toml`, as written.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Deserializer, de};

use super::problem::Compare;
use super::toml;
use super::units::{Edition, RustVersion, Size};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The site of problems that name none.
    pub default_site: Option<String>,
    /// The user's Codeforces handle.
    #[serde(deserialize_with = "handle")]
    pub handle: Option<String>,
    /// The program, with any arguments, that opens the `main.rs` of a new problem.
    #[serde(deserialize_with = "editor")]
    pub editor: Option<Vec<String>>,
    /// The output cap of problems that set none.
    pub output_limit: Option<Size>,
    /// Changes to the known sites, and sites of the user's own.
    pub sites: BTreeMap<String, SiteOverrides>,
    /// Whether `editor` needs the terminal, where its name does not tell.
    pub editor_in_terminal: Option<bool>,
    /// Clones in testcase.ac's layout, from the folder of `ladle.toml` or from `~`.
    #[serde(deserialize_with = "collections")]
    pub collections: Option<Vec<String>>,
}

/// One `[sites.<name>]` table. Each key replaces the field of that name in [`crate::base::site::Site`].
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SiteOverrides {
    #[serde(deserialize_with = "hosts")]
    pub hosts: Option<Vec<String>>,
    pub rustc: Option<RustVersion>,
    pub toolchain: Option<String>,
    #[serde(deserialize_with = "editions")]
    pub editions: Option<Vec<Edition>>,
    pub source_limit: Option<Size>,
    #[serde(deserialize_with = "opt_level")]
    pub opt_level: Option<u8>,
    #[serde(deserialize_with = "cfg")]
    pub cfg: Option<Vec<String>>,
    pub stack: Option<Size>,
    pub crates: Option<BTreeMap<String, String>>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    /// These do not replace the known ones, but are tried before them.
    #[serde(deserialize_with = "pages")]
    pub pages: Vec<PageRule>,
    #[serde(deserialize_with = "form")]
    pub form: Option<String>,
    pub upload: Option<bool>,
    pub language: Option<String>,
    #[serde(deserialize_with = "target")]
    pub target: Option<String>,
    pub features: Option<BTreeMap<String, Vec<String>>>,
}

/// One shape of a problem's address. A part of `path` in braces is a field, which `name` and
/// `form` may repeat.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageRule {
    pub path: String,
    /// The problem's name within its site. By default, all the fields.
    pub name: Option<String>,
    /// The submit form: a path on the same host, or a whole address.
    pub form: Option<String>,
}

impl PageRule {
    /// The `id` of `{id}`.
    pub fn field_name(part: &str) -> Option<&str> {
        part.strip_prefix('{')?.strip_suffix('}')
    }

    fn is_sound(&self) -> bool {
        let fields: Vec<&str> = self.path.split('/').filter_map(Self::field_name).collect();
        let fits = |template: &String| {
            template.split(['{', '}']).skip(1).step_by(2).all(|field| fields.contains(&field))
        };
        self.path.starts_with('/')
            && !fields.is_empty()
            && self.path.matches('{').count() == fields.len()
            && self.name.iter().chain(&self.form).all(fits)
            && self.form.iter().all(|form| form.starts_with('/') || is_web_address(form))
    }
}

impl Config {
    pub const FILE: &str = "ladle.toml";

    pub fn read(path: &Path) -> Result<Self> {
        toml::read_or_default(path)
    }
}

/// Reads a value, and says what was `expected` where it has the wrong type or is not `sound`.
fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    expected: &str,
    sound: impl Fn(&T) -> bool,
) -> Result<Option<T>, D::Error> {
    let value = T::deserialize(deserializer).ok().filter(sound);
    value.map(Some).ok_or_else(|| de::Error::custom(format_args!("expected {expected}")))
}

/// Whether `text` is not empty, and holds only ASCII letters, digits and these `marks`.
fn is_word(text: &str, marks: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

fn is_web_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

fn handle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let expected = "a Codeforces handle in quotes: letters, digits, `_`, `-` and `.`";
    checked(deserializer, expected, |handle: &String| is_word(handle, "_-."))
}

fn editor<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let expected = r#"a list of a program and its arguments, such as ["code", "-r"]"#;
    checked(deserializer, expected, |words: &Vec<String>| !words.is_empty())
}

fn collections<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Vec<String>>, D::Error> {
    let expected = r#"a list of folders, such as ["~/testcase-ac"]"#;
    checked(deserializer, expected, |folders: &Vec<String>| !folders.iter().any(String::is_empty))
}

fn hosts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let expected = r#"a list of host names with no scheme, port or path, such as ["dmoj.ca"]"#;
    let sound = |hosts: &Vec<String>| hosts.iter().all(|host| is_word(host, "-."));
    let hosts = checked(deserializer, expected, sound)?;
    Ok(hosts.map(|hosts| hosts.iter().map(|host| host.to_lowercase()).collect()))
}

fn editions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Edition>>, D::Error> {
    let expected = "a list of one or more of 2015, 2018, 2021 and 2024, such as [2021]";
    checked(deserializer, expected, |editions: &Vec<Edition>| !editions.is_empty())
}

fn opt_level<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    checked(deserializer, "0, 1, 2 or 3, without quotes", |&level: &u8| level <= 3)
}

fn cfg<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let is_option = |option: &String| {
        let (name, value) = option.split_once('=').unwrap_or((option, r#""""#));
        syn::parse_str::<syn::Ident>(name).is_ok() && syn::parse_str::<syn::LitStr>(value).is_ok()
    };
    let expected = r#"a list of what follows `--cfg`, such as ["ONLINE_JUDGE", 'judge="x"']"#;
    checked(deserializer, expected, |options: &Vec<String>| options.iter().all(is_option))
}

fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let expected = r#"a target as rustc names it, such as "x86_64-unknown-linux-gnu""#;
    let sound = |target: &String| is_word(target, "-_.") && target.split('-').count() > 2;
    checked(deserializer, expected, sound)
}

fn form<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let expected = "a whole address, from https:// on; one with {fields} belongs in `pages`";
    checked(deserializer, expected, |form: &String| is_web_address(form) && !form.contains('{'))
}

fn pages<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PageRule>, D::Error> {
    let rules = Vec::<PageRule>::deserialize(deserializer)?;
    match rules.iter().find(|rule| !rule.is_sound()) {
        None => Ok(rules),
        Some(rule) => Err(de::Error::custom(format_args!(
            "the page `{}` needs a `path` such as \"/problem/{{id}}\", and a `form` such as \
             \"/submit/{{id}}\"; `name` and `form` may use only the fields of `path`",
            rule.path
        ))),
    }
}
