//! Puts a draft into the workspace, beside whatever the user has done there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::name::{self, Identity};
use super::samples::{self, Fate};
use super::starter::{self, Extra, Starter};
use super::{leetcode, manifest, problem_file};
use crate::files;
use crate::settings::Settings;
use crate::workspace::{Problem, Workspace};

/// What an import did.
#[derive(Debug)]
pub struct Stored {
    pub name: String,
    pub main: PathBuf,
    /// It had no `main.rs` before.
    pub is_new: bool,
    pub samples: Vec<Fate>,
    pub notes: Vec<String>,
}

/// Stores the draft under the name that the user `chose`, or else under its own.
///
/// `main.rs` is written late: until then the workspace sees no problem here, so an interrupted
/// import leaves nothing half made in sight, and importing again completes it.
pub fn store(workspace: &Workspace, mut draft: Draft, chose: Option<&str>) -> Result<Stored> {
    let chose = chose.map(name::typed).transpose()?;
    let _turn = take_turn(workspace)?;
    let name = free_name(workspace, &draft, chose)?;
    let folder = workspace.solutions().join(&name);
    let (main, settings_file) = (folder.join("main.rs"), folder.join(Settings::FILE));
    let old = Settings::read(&settings_file)?;
    let starter = settle_site_and_starter(workspace, &mut draft, &name)?;
    let source = source(workspace, &mut draft, starter)?;
    let mut notes = draft.notes;

    let again = problem_file::is_filled_in(&old);
    let samples = samples::save(&workspace.cases_of(&name), &draft.samples, again)?;
    let held_back = problem_file::merge(&settings_file, &old, &draft.settings)?;
    if !held_back.is_empty() {
        notes.push(format!("kept problem.toml as it is; the import has {}", held_back.join(", ")));
    }
    manifest::create_if_missing(workspace, &format!("{name}/main.rs"))?;
    let is_new = files::write_new(&main, source.as_bytes())?;
    let is_better =
        draft.starter.is_some() || draft.settings.title.is_some() || draft.code.is_some();
    if !is_new && !again && is_better && is_untouched(workspace, &main) {
        files::write_atomic(&main, source.as_bytes())?;
    }
    notes.extend(list_binary(workspace, &main));
    Ok(Stored { name, main, is_new, samples, notes })
}

/// What [`add_program`] did.
#[derive(Debug)]
pub struct Added {
    pub path: PathBuf,
    pub is_new: bool,
    pub warning: Option<String>,
}

/// Gives a problem a further program, unless it has that one in some language already.
pub fn add_program(workspace: &Workspace, problem: &Problem, extra: Extra) -> Result<Added> {
    let _turn = take_turn(workspace)?;
    let (key, named) = match extra {
        Extra::Checker => (Some("checker"), problem.settings.checker.as_ref()),
        Extra::Interactor => (Some("interactor"), problem.settings.interactor.as_ref()),
        Extra::Brute | Extra::Generator => (None, None),
    };
    let path = match named {
        Some(name) => Some(problem.folder.join(name)),
        None => problem.program(extra.stem())?,
    };
    let path = path.unwrap_or_else(|| problem.folder.join(extra.stem()).with_extension("rs"));
    let is_rust = path.extension().is_some_and(|extension| extension == "rs");
    ensure!(
        is_rust || path.exists(),
        "problem.toml names {}, and only a .rs file can be started; write it, or change the name",
        files::shown(&path)
    );
    let is_new = !path.exists()
        && files::write_new(&path, extra_source(workspace, problem, extra)?.as_bytes())?;
    if let (Some(key), None, Some(name)) = (key, named, path.file_name()) {
        let line = format!("{key} = \"{}\"", name.display());
        problem_file::append(&problem.folder.join(Settings::FILE), &[line])?;
    }
    Ok(Added { warning: is_rust.then(|| list_binary(workspace, &path)).flatten(), path, is_new })
}

fn extra_source(workspace: &Workspace, problem: &Problem, extra: Extra) -> Result<String> {
    let has_driver = problem.site.as_ref().is_some_and(|site| site.driver);
    let text = || extra.template(has_driver).text(workspace);
    match extra {
        Extra::Brute if has_driver => leetcode::unsolved(&problem.entry, &problem.settings),
        Extra::Brute => Ok(starter::with_named_files(&text()?, &problem.settings)),
        _ => text(),
    }
}

/// Imports take turns, or two at once would lose an edit to `Cargo.toml`, or save a sample twice.
fn take_turn(workspace: &Workspace) -> Result<fs::File> {
    // Not in the cache, which moves when the first import makes `solutions/`.
    let path = workspace.root.join("target").join("ladle").join("import.lock");
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let file = fs::File::create(&path)?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("cannot lock {}", files::shown(&path)))
}

fn free_name(workspace: &Workspace, draft: &Draft, chose: Option<String>) -> Result<String> {
    let candidates = match &chose {
        Some(name) => vec![name.clone()],
        None => {
            let own = name::derived(&workspace.sites, draft);
            let others = [false, true].map(|by_address| name::alternative(&own, draft, by_address));
            [own].into_iter().chain(others).collect()
        }
    };
    for candidate in &candidates {
        let name = name::as_on_disk(&workspace.solutions(), candidate);
        let old = Settings::read(&workspace.solutions().join(&name).join(Settings::FILE))?;
        if !are_distinct(workspace, &old, &draft.settings, chose.is_none()) {
            return Ok(name);
        }
    }
    bail!("`{}` is another problem; choose a name for this one with --name", candidates[0])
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

/// The site is the one stated, or that of the address, or the one that the first folder names.
fn settle_site_and_starter(
    workspace: &Workspace,
    draft: &mut Draft,
    name: &str,
) -> Result<Starter> {
    let sites = &workspace.sites;
    let settings = &mut draft.settings;
    let site = match (&settings.site, &settings.url) {
        (Some(stated), _) => Some(sites.named(stated)?),
        (None, Some(url)) => sites.at(url),
        (None, None) if draft.starter == Some(Starter::Leetcode) => sites.with_driver(),
        (None, None) => name.split_once('/').and_then(|(folder, _)| sites.named(folder).ok()),
    };
    settings.site = site.map(|site| site.name.clone());
    settings.interactive |= draft.starter == Some(Starter::Interactive);
    let by_default = workspace.config.default_site.as_ref().filter(|_| settings.url.is_none());
    let site = site.or_else(|| sites.named(by_default?).ok());
    Ok(match draft.starter {
        Some(starter) => starter,
        None if site.is_some_and(|site| site.driver) => Starter::Leetcode,
        None if settings.interactive => Starter::Interactive,
        None => Starter::Single,
    })
}

fn source(workspace: &Workspace, draft: &mut Draft, starter: Starter) -> Result<String> {
    let text = starter.template().text(workspace)?;
    if let Some(code) = &draft.code {
        return leetcode::source(&text, code);
    }
    let source = starter::with_named_files(&text, &draft.settings);
    let named = [&draft.settings.input_file, &draft.settings.output_file].into_iter().flatten();
    for file in named.filter(|file| !source.contains(*file)) {
        draft.notes.push(format!("the problem uses the file {file}, which the starter does not"));
    }
    Ok(source)
}

/// Whether `main.rs` is still just what `new` copied when it knew nothing of the problem.
fn is_untouched(workspace: &Workspace, main: &Path) -> bool {
    let own = files::read_text(main).ok();
    let starters = [Starter::Single, Starter::Leetcode].into_iter();
    own.is_some() && starters.map(|kind| kind.template().text(workspace).ok()).any(|s| s == own)
}

/// A problem works without being listed, so a failure is only a warning.
fn list_binary(workspace: &Workspace, program: &Path) -> Option<String> {
    let program = files::slashed(program.strip_prefix(workspace.solutions()).ok()?);
    let error = manifest::list(workspace, &program).err()?;
    Some(format!(
        "{program} is not listed as a Cargo binary; mend this and repeat: {}",
        crate::fault::message(&error)
    ))
}
