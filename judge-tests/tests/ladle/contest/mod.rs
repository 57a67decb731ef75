//! From the problem's page to the submit form.

mod add;
#[cfg(target_os = "linux")]
mod clipboard;
mod collection;
mod cph;
mod editor;
mod extension;
mod help;
mod history;
mod import;
mod leetcode;
mod list;
mod listen;
mod manual;
mod mutants;
mod new;
mod new_generators;
mod new_names;
mod new_starters;
mod outdated;
mod recordings;
mod settings;
mod stand_ins;
mod submit;
mod tutorial;
mod verdicts;
