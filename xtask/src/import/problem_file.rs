//! Writes `problem.toml`. An import never changes a key that is there.

use std::path::Path;

use anyhow::Result;
use toml_edit::Value;

use crate::files;
use crate::settings::{Settings, parse_toml};

/// Whether an import, or the user, has filled the settings in. After that, even a key that is
/// missing may be so on purpose.
pub fn is_filled_in(settings: &Settings) -> bool {
    settings.title.is_some() || settings.time_limit.is_some()
}

/// Adds the keys of `new` to the file, which holds `old`. Returns the lines that were held back.
pub fn merge(path: &Path, old: &Settings, new: &Settings) -> Result<Vec<String>> {
    let document = parse_toml(&text_of(path)?, path)?;
    let stated = lines(old);
    let news = lines(new).into_iter().filter(|line| !stated.contains(line));
    let (added, held_back): (Vec<_>, Vec<_>) =
        news.partition(|(key, _)| !is_filled_in(old) && !document.contains_key(key));
    append(path, &Vec::from_iter(added.into_iter().map(|(_, line)| line)))?;
    // One problem has several addresses, and a title in each language.
    // A solution that has been written is called as it is, whatever the starter code was.
    let matters = |key: &str| !matches!(key, "title" | "url" | "site" | "entry" | "signature");
    Ok(held_back.into_iter().filter(|(key, _)| matters(key)).map(|(_, line)| line).collect())
}

/// Adds lines at the end of the file, making it if need be.
pub fn append(path: &Path, lines: &[String]) -> Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let source = text_of(path)?;
    let gap = if source.is_empty() || source.ends_with('\n') { "" } else { "\n" };
    files::write_atomic(path, format!("{source}{gap}{}\n", lines.join("\n")).as_bytes())
}

/// Gives a key the value that the user has asked for.
pub fn set(path: &Path, key: &str, mut value: Value) -> Result<()> {
    let mut document = parse_toml(&text_of(path)?, path)?;
    let Some(old) = document.get_mut(key).and_then(|item| item.as_value_mut()) else {
        return append(path, &[format!("{key} = {value}")]);
    };
    *value.decor_mut() = old.decor().clone();
    *old = value;
    files::write_atomic(path, document.to_string().as_bytes())
}

/// Takes a key out, and leaves the comments around it.
pub fn remove(path: &Path, key: &str) -> Result<()> {
    let text = text_of(path)?;
    let document = toml_edit::Document::parse(&*text)?;
    let spans = document.get_key_value(key).and_then(|(key, item)| key.span().zip(item.span()));
    let Some((key, value)) = spans else { return Ok(()) };
    let rest = text[value.end..].trim_start_matches([' ', '\t', '\r']);
    let rest = rest.strip_prefix('\n').unwrap_or(rest);
    files::write_atomic(path, format!("{}{rest}", &text[..key.start]).as_bytes())
}

/// `1e-6`, which toml_edit would write as `0.000001`.
pub fn scientific(number: f64) -> Value {
    format!("{number:e}").parse().unwrap_or_else(|_| number.into())
}

fn text_of(path: &Path) -> Result<String> {
    if path.exists() { files::read_text(path) } else { Ok(String::new()) }
}

/// Each key that an import can set, with its line of TOML.
fn lines(settings: &Settings) -> Vec<(&'static str, String)> {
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
        ("compare", settings.compare.map(|mode| format!("{mode:?}").to_lowercase().into())),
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
    let line = |(key, value): (_, Option<Value>)| Some((key, format!("{key} = {}", value?)));
    values.into_iter().filter_map(line).collect()
}
