//! Puts a draft into the workspace, beside whatever the user has done there.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::draft::ProblemDraft;
use super::hiding::{self, HiddenName, OldNames};
use super::manifest::Manifest;
use super::name::{self, Identity, Spellings};
use super::placeholders::{self, Placeholders};
use super::problem_file::Assignment;
use super::samples::{self, Fate};
use super::starter::{self, Starter, StarterReason};
use super::{leetcode, manifest, problem_file, siblings, transcripts, untouched};
use crate::base::settings::Settings;
use crate::base::site::Site;
use crate::base::{fault, files};
use crate::workspace::Workspace;

/// What an import did.
#[derive(Debug)]
pub struct Stored {
    pub name: String,
    pub main: PathBuf,
    /// It had no `main.rs` before.
    pub is_new: bool,
    /// What `main.rs` was written as, unless it was left alone.
    pub starter: Option<(Starter, StarterReason)>,
    pub hidden: Option<HiddenName>,
    pub samples: Vec<Fate>,
    /// Where the samples are, if they are not cases.
    pub transcripts: Option<PathBuf>,
    pub notes: Vec<String>,
}

/// The workspace while problems are put into it. Nothing else changes `solutions/` meanwhile.
///
/// What takes longer the more problems there are is done once, and not for each.
pub struct Store<'w> {
    workspace: &'w Workspace,
    _lock: File,
    spellings: Spellings,
    old_names: OldNames,
    /// The solutions so far, which [`Self::close`] lists in the manifest.
    programs: Vec<String>,
}

impl<'w> Store<'w> {
    pub fn open(workspace: &'w Workspace) -> Result<Self> {
        let _lock = manifest::take_turn(workspace)?;
        let spellings = Spellings::of(workspace.solutions());
        let old_names = OldNames::of(workspace);
        Ok(Store { workspace, _lock, spellings, old_names, programs: Vec::new() })
    }

    pub fn workspace(&self) -> &'w Workspace {
        self.workspace
    }

    /// Stores the draft under the name that the user `chose`, which has passed [`name::typed`], or
    /// else under its own.
    ///
    /// `main.rs` is written late: until then the workspace sees no problem here, so an interrupted
    /// import leaves nothing half made in sight, and importing again completes it.
    pub fn put(&mut self, mut draft: ProblemDraft, chose: Option<&str>) -> Result<Stored> {
        let workspace = self.workspace;
        let name = self.free_name(&draft, chose.map(str::to_owned))?;
        self.spellings.add(&name);
        let folder = workspace.solutions().join(&name);
        let (main, settings_file) = (folder.join("main.rs"), folder.join(Settings::FILE));
        let old = Settings::read(&settings_file)?;
        let is_repeat = problem_file::is_filled_in(&old);
        let title = draft.settings.title.as_deref();
        let meanings = (!main.exists()).then(|| self.old_names.meanings(workspace, &name, title));
        let site = settle_site(workspace, &mut draft, &name)?;
        // The first import knows more of the problem than `new` did.
        let knows_more = !is_repeat && (draft.settings.title.is_some() || draft.code.is_some());
        let replaced = knows_more
            .then(|| untouched::starter_of(workspace, site, &name, &old, &main))
            .flatten();
        let (starter, reason) = choose_starter(&draft, site, replaced);
        let values = Placeholders::today(&name, &draft.settings);
        let text = placeholders::filled(&starter.template().text_for(workspace, site)?, &values);
        let source = source(&text, &mut draft)?;
        let mut notes = draft.notes;

        let program = format!("{name}/main.rs");
        let is_first = self.programs.is_empty();
        if is_first {
            manifest::ensure_room_for(workspace, &program)?;
        }

        let cases = old.cases_beside(&settings_file).unwrap_or_else(|| workspace.cases_of(&name));
        // Once the settings are filled in, they say whether it is interactive, and the site does not.
        let is_interactive = old.is_interactive() || (draft.settings.interactive && !is_repeat);
        if is_interactive && is_repeat {
            notes.extend(transcripts::set_aside_twins(&cases, &draft.samples, &folder)?);
        }
        let transcripts =
            (is_interactive || draft.is_unusual).then(|| transcripts::folder_in(&folder));
        let samples = match &transcripts {
            Some(folder) => samples::save(folder, &draft.samples, false)?,
            None => samples::save(&cases, &draft.samples, is_repeat)?,
        };

        let held_back = problem_file::merge(&settings_file, &old, &draft.settings)?;
        notes.extend(notes_on_settings(&draft.key_notes, &held_back));
        if let Some(constraints) = &draft.constraints {
            leetcode::constraints::save(&folder, constraints)?;
        }

        if is_first {
            manifest::create_if_missing(workspace, &program)?;
        }
        let is_new = files::write_new(&main, source.as_bytes())?;
        self.programs.push(program);
        if replaced.is_some() {
            files::write_atomic(&main, source.as_bytes())?;
        }
        let is_written = is_new || replaced.is_some();
        // The site's own code could not be written again, so it never counts as a starter.
        if is_written && draft.code.is_none() {
            workspace.saved.note_starter(&source, starter.name());
        }
        let is_guess = matches!(reason, StarterReason::MultiTest(sign) if !sign.sets_multi_test());
        if is_written && starter == Starter::Many && !is_guess && !old.multi_test {
            problem_file::set(&settings_file, "multi_test", true.into())?;
        }
        let starter = is_written.then_some((starter, reason));
        let hidden = is_first.then(|| self.old_names.other_tools(workspace)).flatten();
        let hidden = hidden.or_else(|| meanings?.hidden_by(workspace, &name));
        let hidden =
            hidden.or_else(|| hiding::own_letter(workspace, &name, &main).filter(|_| is_new));
        Ok(Stored { name, main, is_new, starter, hidden, samples, transcripts, notes })
    }

    /// Lists the solutions as Cargo's binaries. Gives a warning if they cannot be.
    pub fn close(mut self) -> Option<String> {
        let mut seen = HashSet::new();
        self.programs.retain(|program| seen.insert(program.clone()));
        list_binaries(self.workspace, &self.programs)
    }

    fn free_name(&mut self, draft: &ProblemDraft, chose: Option<String>) -> Result<String> {
        let workspace = self.workspace;
        let candidates = match &chose {
            Some(name) => vec![name.clone()],
            None => {
                let own = name::derived(&workspace.sites, draft);
                let others =
                    [false, true].map(|by_address| name::alternative(&own, draft, by_address));
                [own].into_iter().chain(others).collect()
            }
        };
        for candidate in &candidates {
            let name = self.spellings.as_on_disk(candidate);
            let old = Settings::read(&workspace.solutions().join(&name).join(Settings::FILE))?;
            if !are_distinct(workspace, &old, &draft.settings, chose.is_none()) {
                return Ok(name);
            }
        }
        bail!("`{}` is another problem; choose a name for this one with --name", candidates[0])
    }
}

/// The notes of the keys that the import got to set, and one on those that it did not.
fn notes_on_settings(key_notes: &[(&str, &str)], held_back: &[Assignment]) -> Vec<String> {
    let is_set = |key: &str| held_back.iter().all(|assignment| assignment.key != key);
    let true_notes = key_notes.iter().filter(|(key, _)| is_set(key));
    let mut notes: Vec<String> = true_notes.map(|(_, note)| note.to_string()).collect();
    if !held_back.is_empty() {
        let lines: Vec<String> = held_back.iter().map(Assignment::to_string).collect();
        notes.push(format!("kept problem.toml as it is; the import has {}", lines.join(", ")));
    }
    notes
}

/// Whether these are the settings of two problems. Titles decide where addresses may not.
fn are_distinct(workspace: &Workspace, old: &Settings, new: &Settings, by_title: bool) -> bool {
    let identity = |settings: &Settings| Identity::of(&workspace.sites, settings.url.as_ref()?);
    let titles_differ = matches!((&old.title, &new.title), (Some(old), Some(new)) if old != new);
    match (identity(old), identity(new)) {
        (Some(old), Some(new)) if old != new => true,
        (_, Some(new)) if new.is_certain => false,
        _ => by_title && titles_differ,
    }
}

/// The site is the one stated, or that of the address, or the one that the first folder names, or
/// that of the rest of its contest.
pub fn settle_site<'w>(
    workspace: &'w Workspace,
    draft: &mut ProblemDraft,
    name: &str,
) -> Result<Option<&'w Site>> {
    let sites = &workspace.sites;
    let settings = &mut draft.settings;
    let site = match (&settings.site, &settings.url) {
        (Some(stated), _) => Some(sites.named(stated)?),
        (None, Some(url)) => sites.at(url),
        (None, None) if draft.starter == Some(Starter::Leetcode) => sites.with_driver(),
        (None, None) => {
            let by_folder = name.split_once('/').and_then(|(folder, _)| sites.named(folder).ok());
            by_folder.or_else(|| sites.named(&siblings::site(workspace, name)?).ok())
        }
    };
    settings.site = site.map(|site| site.name.clone());
    settings.interactive |= draft.starter == Some(Starter::Interactive);
    let by_default = workspace.config.default_site.as_ref().filter(|_| settings.url.is_none());
    Ok(site.or_else(|| sites.named(by_default?).ok()))
}

/// `replaced` is the untouched starter that `new` has left for the problem.
fn choose_starter(
    draft: &ProblemDraft,
    site: Option<&Site>,
    replaced: Option<Starter>,
) -> (Starter, StarterReason) {
    match (draft.starter, replaced, draft.multi_test) {
        (Some(asked), ..) => (asked, StarterReason::Asked),
        _ if site.is_some_and(|site| site.driver) => (Starter::Leetcode, StarterReason::Driver),
        _ if draft.settings.interactive => (Starter::Interactive, StarterReason::Interactive),
        (_, Some(asked @ (Starter::Many | Starter::Interactive)), _) => {
            (asked, StarterReason::Asked)
        }
        (.., Some(sign)) if !draft.is_unusual => (Starter::Many, StarterReason::MultiTest(sign)),
        _ => (Starter::Single, StarterReason::Default),
    }
}

fn source(starter: &str, draft: &mut ProblemDraft) -> Result<String> {
    if let Some(code) = &draft.code {
        return leetcode::source(starter, code);
    }
    let source = starter::with_named_files(starter, &draft.settings);
    let named = [&draft.settings.input_file, &draft.settings.output_file].into_iter().flatten();
    for file in named.filter(|file| !source.contains(*file)) {
        draft.notes.push(format!("the problem uses the file {file}, which the starter does not"));
    }
    Ok(source)
}

/// Lists a program of a problem that was made by hand. Gives a warning if it cannot be.
pub fn ensure_listed(workspace: &Workspace, program: &Path) -> Result<Option<String>> {
    if !program.starts_with(workspace.solutions()) || !program.with_file_name("main.rs").is_file() {
        return Ok(None);
    }
    let _lock = manifest::take_turn(workspace)?;
    Ok(list_binary(workspace, program))
}

/// Lists a program below `solutions/`. Gives a warning if it cannot be.
pub fn list_binary(workspace: &Workspace, program: &Path) -> Option<String> {
    list_binaries(workspace, &[files::slashed(program.strip_prefix(workspace.solutions()).ok()?)])
}

/// A problem works without being listed, so a failure is only a warning.
fn list_binaries(workspace: &Workspace, programs: &[String]) -> Option<String> {
    let subject = match programs {
        [] => return None,
        [only] => format!("{only} is not listed as a Cargo binary"),
        _ => format!("{} solutions are not listed as Cargo binaries", programs.len()),
    };
    let list = |mut manifest: Manifest| {
        manifest.list(programs)?;
        manifest.save()
    };
    let listed = Manifest::open(workspace).and_then(|manifest| manifest.map_or(Ok(()), list));
    listed.err().map(|error| format!("{subject}; mend this and repeat: {}", fault::message(&error)))
}
