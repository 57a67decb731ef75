//! Takes binaries out of the manifest and puts them back, with all that the user gave them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml_edit::{Item, Table};

use super::entry::{self, BinEntry, Located};
use super::{FEATURE, Manifest, folded, free_name, is_untested, program_of, set_text};
use crate::base::files;

/// What it takes to undo [`Manifest::unlist`].
#[derive(Serialize, Deserialize)]
pub struct Unlisted {
    entries: Vec<BinEntry>,
    /// The whole manifest as it was.
    before: String,
    /// A fingerprint of the manifest without the entries.
    after: String,
}

impl Manifest {
    /// Takes out the binaries of these programs, with their comments.
    pub fn unlist(&mut self, programs: &[String]) -> Result<Unlisted> {
        let before = self.source.clone();
        let taken = self.take_listed(programs)?;
        let entries = taken.into_iter().map(|it| it.entry).collect();
        Ok(Unlisted { entries, before, after: files::fingerprint([&self.source]) })
    }

    /// Puts binaries back: in their old places if nothing else has changed, or else at the end.
    pub fn relist(&mut self, unlisted: Unlisted) -> Result<()> {
        if files::fingerprint([&self.source]) == unlisted.after {
            return self.replace(unlisted.before);
        }
        self.append_entries(unlisted.entries)
    }

    /// Takes out the binaries of these programs. Each that [`Self::list`] would not write again as
    /// it is stays as a comment, and so does the one that `default-run` names. Gives the programs
    /// of those.
    pub fn shelve(&mut self, programs: &[String]) -> Result<Vec<String>> {
        let default_run = self.default_run().map(str::to_owned);
        let taken = self.take_listed(programs)?;
        let is_test_usual = self.binaries().any(is_untested);
        let (mut shelved, mut comments) = (Vec::new(), String::new());
        for Located { program, entry, .. } in taken {
            let is_default = default_run.is_some() && entry.name() == default_run;
            if is_default || entry.0.contains('#') || has_own_keys(&entry.table()?, is_test_usual) {
                comments += &format!("\n{}", entry.shelved());
                shelved.push(program);
            }
        }
        self.append_text(&comments)?;
        Ok(shelved)
    }

    /// The shelved programs whose files are back, and that have no other entry.
    pub fn returned(&self) -> Vec<String> {
        let (folder, listed) = (self.path.with_file_name(""), BTreeSet::from_iter(self.programs()));
        let shelved = entry::shelved(&self.source).into_iter().map(|it| it.program);
        shelved.filter(|it| folder.join(it).is_file() && !listed.contains(it)).collect()
    }

    /// Lists again those of `programs` that are shelved, and gives them.
    pub fn unshelve(&mut self, programs: &[String]) -> Result<Vec<String>> {
        let taken = self.take(entry::shelved(&self.source), programs)?;
        let (programs, entries) = taken.into_iter().map(|it| (it.program, it.entry)).unzip();
        self.append_entries(entries)?;
        Ok(programs)
    }

    /// Gives the binaries of some programs new paths. A name that ladle chose follows the path.
    pub fn redirect(&mut self, moves: &BTreeMap<String, String>) -> Result<()> {
        if moves.is_empty() {
            return Ok(());
        }
        let mut taken = self.taken_names();
        let programs = Vec::from_iter(self.binaries().map(program_of));
        for (at, old) in programs.iter().enumerate() {
            let Some((old, new)) = old.as_ref().and_then(|old| moves.get_key_value(old)) else {
                continue;
            };
            let default_run = self.default_run().map(str::to_owned);
            let binary = &mut self.document["bin"][at];
            set_text(&mut binary["path"], new);
            let name = binary.get("name").and_then(Item::as_str);
            if let Some(name) = name.filter(|name| is_derived(name, old)) {
                let is_default = default_run.as_deref() == Some(name);
                taken.remove(&folded(name));
                let name = free_name(new, &taken);
                taken.insert(folded(&name));
                set_text(&mut binary["name"], &name);
                if is_default {
                    self.set_default_run(&name);
                }
            }
        }
        self.print_document()
    }

    /// Cuts the binaries of `programs` from the text, and shelves a `default-run` that names one.
    fn take_listed(&mut self, programs: &[String]) -> Result<Vec<Located>> {
        let taken = self.take(entry::listed(&self.source)?, programs)?;
        let is_taken = |name: &str| taken.iter().any(|it| it.entry.name().as_deref() == Some(name));
        if self.default_run().is_some_and(is_taken) {
            self.shelve_default_run()?;
        }
        Ok(taken)
    }

    /// Cuts from the text those of `found` that are of `programs`.
    fn take(&mut self, mut found: Vec<Located>, programs: &[String]) -> Result<Vec<Located>> {
        let wanted = BTreeSet::from_iter(programs);
        found.retain(|it| wanted.contains(&it.program));
        if !found.is_empty() {
            self.replace(entry::without(&self.source, &found))?;
        }
        Ok(found)
    }

    /// Passes over a program that is listed already, and renames a binary whose name is taken.
    fn append_entries(&mut self, entries: Vec<BinEntry>) -> Result<()> {
        let listed = BTreeSet::from_iter(self.programs());
        let (mut taken, mut tables) = (self.taken_names(), String::new());
        let package = self.package_name().map(folded);
        // A binary may be called as its package, which `list` only avoids.
        taken.retain(|name| Some(name) != package.as_ref() || self.has_binary_named(name));
        let (mut is_inline_changed, mut names) = (false, Vec::new());
        for mut entry in entries {
            let table = entry.table()?;
            let Some(program) = program_of(&table).filter(|it| !listed.contains(it)) else {
                continue;
            };
            let name = table.get("name").and_then(Item::as_str);
            if name.is_some_and(|name| !taken.insert(folded(name))) {
                let name = free_name(&program, &taken);
                taken.insert(folded(&name));
                entry = entry.named(&name)?;
            }
            names.extend(name.map(str::to_owned).zip(entry.name()));
            match self.document.get_mut("bin").and_then(Item::as_array_mut) {
                Some(inline) => {
                    inline.push_formatted(entry.inline()?);
                    is_inline_changed = true;
                }
                None => tables += &format!("\n{}", entry.0),
            }
        }
        if is_inline_changed {
            self.print_document()?
        } else {
            self.append_text(&tables)?
        }
        names.iter().try_for_each(|(old, new)| self.unshelve_default_run(old, new))
    }

    fn has_binary_named(&self, folded_name: &str) -> bool {
        let mut names = self.binaries().filter_map(|binary| binary.get("name")?.as_str());
        names.any(|name| folded(name) == folded_name)
    }
}

/// Whether it has a key that ladle does not write, or not with that value.
fn has_own_keys(binary: &Table, is_test_usual: bool) -> bool {
    let program = program_of(binary).unwrap_or_default();
    let is_ladles = |(key, value): (&str, &Item)| match key {
        "path" => true,
        "name" => value.as_str().is_some_and(|name| is_derived(name, &program)),
        "test" => is_test_usual && is_untested(binary),
        "required-features" => {
            value.as_array().is_some_and(|all| all.iter().map(|it| it.as_str()).eq([Some(FEATURE)]))
        }
        _ => false,
    };
    !binary.iter().all(is_ladles)
}

/// Whether [`free_name`] may have given `name` to `program`.
fn is_derived(name: &str, program: &str) -> bool {
    let is_number = |rest: &str| rest.strip_prefix('-').is_some_and(|it| it.parse::<u32>().is_ok());
    let rest = name.strip_prefix(&free_name(program, &BTreeSet::new()));
    rest.is_some_and(|rest| rest.is_empty() || is_number(rest))
}
