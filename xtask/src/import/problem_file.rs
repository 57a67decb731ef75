//! Writes `problem.toml`. An import never changes a key that is there.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use toml_edit::Value;

use crate::base::files;
use crate::base::settings::{Settings, parse_toml};

/// Whether an import, or the user, has filled the settings in. After that, even a key that is
/// missing may be so on purpose.
pub fn is_filled_in(settings: &Settings) -> bool {
    settings.title.is_some() || settings.time_limit.is_some()
}

/// A key and its value, which display as a line of the file.
#[derive(Debug, PartialEq)]
pub struct Assignment {
    pub key: &'static str,
    /// As TOML.
    value: String,
}

impl Assignment {
    pub fn new(key: &'static str, value: &Value) -> Self {
        Assignment { key, value: value.to_string() }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

/// Adds the keys of `new` to the file, which holds `old`. Returns those that were held back.
pub fn merge(path: &Path, old: &Settings, new: &Settings) -> Result<Vec<Assignment>> {
    let document = parse_toml(&text_of(path)?, path)?;
    let stated = assignments(old);
    let differing = assignments(new).into_iter().filter(|it| !stated.contains(it));
    let (added, mut held_back): (Vec<_>, Vec<_>) =
        differing.partition(|it| !is_filled_in(old) && !document.contains_key(it.key));
    append(path, &added)?;
    // A difference in these is no news. One problem has several addresses, and a title in each
    // language, and a solution that has been written keeps its signature.
    held_back.retain(|it| !matches!(it.key, "title" | "url" | "site" | "entry" | "signature"));
    Ok(held_back)
}

/// Adds lines at the end of the file, making it if need be.
fn append(path: &Path, assignments: &[Assignment]) -> Result<()> {
    if assignments.is_empty() {
        return Ok(());
    }
    let mut text = text_of(path)?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.extend(assignments.iter().map(|line| format!("{line}\n")));
    write(path, &text)
}

/// Gives a key the value that the user has asked for.
pub fn set(path: &Path, key: &'static str, mut value: Value) -> Result<()> {
    let mut document = parse_toml(&text_of(path)?, path)?;
    let Some(old) = document.get_mut(key).and_then(|item| item.as_value_mut()) else {
        return append(path, &[Assignment::new(key, &value)]);
    };
    *value.decor_mut() = old.decor().clone();
    *old = value;
    write(path, &document.to_string())
}

/// Sets `tolerance`. The keys for one kind of error would win over it, so they go.
pub fn set_tolerance(path: &Path, tolerance: f64) -> Result<()> {
    set(path, "tolerance", scientific(tolerance))?;
    remove(path, "abs_tolerance")?;
    remove(path, "rel_tolerance")
}

/// Takes a key out, and leaves the comments around it.
pub fn remove(path: &Path, key: &str) -> Result<()> {
    let text = text_of(path)?;
    let document = toml_edit::Document::parse(&*text)?;
    let spans = document.get_key_value(key).and_then(|(key, item)| key.span().zip(item.span()));
    let Some((key, value)) = spans else { return Ok(()) };
    let rest = text[value.end..].trim_start_matches([' ', '\t', '\r']);
    let rest = rest.strip_prefix('\n').unwrap_or(rest);
    write(path, &format!("{}{rest}", &text[..key.start]))
}

/// `1e-6`, which toml_edit would write as `0.000001`.
pub fn scientific(number: f64) -> Value {
    format!("{number:e}").parse().unwrap_or_else(|_| number.into())
}

fn text_of(path: &Path) -> Result<String> {
    if path.exists() { files::read_text(path) } else { Ok(String::new()) }
}

/// Writes `text`, whose lines end in LF, with the line endings that the file has.
fn write(path: &Path, text: &str) -> Result<()> {
    // A lone CR is no TOML, and looking for just that finds the CRLF of UTF-16 too.
    let has_crlf = files::read_bytes(path).is_ok_and(|old| old.contains(&b'\r'));
    let newline = if has_crlf { "\r\n" } else { "\n" };
    files::write_atomic(path, text.replace('\n', newline).as_bytes())
}

/// The keys that an import can set, where `settings` has them.
fn assignments(settings: &Settings) -> Vec<Assignment> {
    fn text(value: &Option<impl ToString>) -> Option<Value> {
        value.as_ref().map(|value| value.to_string().into())
    }
    let flag = |value: bool| value.then(|| true.into());
    let values = [
        ("title", text(&settings.title)),
        ("url", text(&settings.url)),
        ("site", text(&settings.site)),
        ("time_limit", text(&settings.time_limit)),
        ("memory_limit", text(&settings.memory_limit)),
        ("interactive", flag(settings.interactive)),
        ("input_file", text(&settings.input_file)),
        ("output_file", text(&settings.output_file)),
        ("compare", settings.compare.map(|mode| mode.name().into())),
        ("ignore_case", settings.ignore_case.map(Value::from)),
        ("tolerance", settings.tolerance.map(scientific)),
        ("abs_tolerance", settings.abs_tolerance.map(scientific)),
        ("rel_tolerance", settings.rel_tolerance.map(scientific)),
        ("entry", text(&settings.entry)),
        ("unordered_inner", flag(settings.unordered_inner)),
        ("first_k", flag(settings.first_k)),
        ("several_answers", flag(settings.several_answers)),
        ("order_undecided", flag(settings.order_undecided)),
        ("inner_order_undecided", flag(settings.inner_order_undecided)),
        ("signature", text(&settings.signature)),
    ];
    values.into_iter().filter_map(|(key, value)| Some(Assignment::new(key, &value?))).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_edit_keeps_the_line_endings() {
        for newline in ["\n", "\r\n"] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(Settings::FILE);
            let old = "# mine\nabs_tolerance = 1\nignore_case = false # why\n";
            fs::write(&path, old.replace('\n', newline)).unwrap();
            set_tolerance(&path, 1e-6).unwrap();
            set(&path, "ignore_case", true.into()).unwrap();
            let new = "# mine\nignore_case = true # why\ntolerance = 1e-6\n";
            assert_eq!(fs::read_to_string(&path).unwrap(), new.replace('\n', newline));
        }
    }
}
