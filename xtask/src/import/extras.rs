//! Gives a problem a brute force, a generator, a checker or an interactor.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::generator::{self, GeneratorOrigin};
use super::placeholders::{self, Placeholders};
use super::starter::{self, Extra, Starter};
use super::{leetcode, manifest, own_settings, problem_file, store};
use crate::base::files;
use crate::workspace::{Problem, Workspace};

/// What [`add_program`] did.
#[derive(Debug)]
pub struct AddedProgram {
    pub path: PathBuf,
    pub is_new: bool,
    /// What a generator was written from, if it is new or has replaced an untouched one.
    pub origin: Option<GeneratorOrigin>,
    /// Why it is not listed as a Cargo binary.
    pub warning: Option<String>,
}

/// Gives a problem a further program, unless it has that one in some language already.
pub fn add_program(workspace: &Workspace, problem: &Problem, extra: Extra) -> Result<AddedProgram> {
    // Only `solutions/` has a manifest to guard, and a lock would litter any other folder.
    let is_listed = problem.folder.starts_with(workspace.solutions());
    let _lock = is_listed.then(|| manifest::take_turn(workspace)).transpose()?;
    let (key, named) = match extra {
        Extra::Checker => (Some("checker"), problem.settings.checker.as_ref()),
        Extra::Interactor => (Some("interactor"), problem.settings.interactor.as_ref()),
        Extra::Brute | Extra::Generator => (None, None),
    };
    let stem = match key {
        Some(_) => own_settings::stem_of(workspace, problem, extra)?,
        None => problem.stress_stem(extra.stem())?,
    };
    let path = match named {
        Some(name) => Some(problem.folder.join(name)),
        None => problem.program(&stem)?,
    };
    let path = path.unwrap_or_else(|| problem.folder.join(format!("{stem}.rs")));
    let is_rust = files::is_rust(&path);
    ensure!(
        is_rust || path.exists(),
        "{} names {}, and only a .rs file can be started; write it, or change the name",
        files::shown(&problem.settings_file()),
        files::shown(&path)
    );
    let (mut is_new, mut origin) = (false, None);
    if !path.exists() {
        let (source, written_from) = extra_source(workspace, problem, extra)?;
        is_new = files::write_new(&path, source.as_bytes())?;
        origin = written_from.filter(|_| is_new);
    } else if extra == Extra::Generator {
        origin = refit_generator(workspace, problem)?.map(|(_, origin)| origin);
    }
    if let (Some(key), None, Some(name)) = (key, named, path.file_name()) {
        problem_file::set(&problem.settings_file(), key, name.display().to_string().into())?;
    }
    let warning = if is_rust { store::list_binary(workspace, &path) } else { None };
    Ok(AddedProgram { path, is_new, origin, warning })
}

/// The brute force and the generator, where they hold nothing of the user's.
pub fn untouched(workspace: &Workspace, problem: &Problem) -> Vec<(Extra, PathBuf)> {
    let untouched = |extra| Some((extra, untouched_file(workspace, problem, extra)?));
    [Extra::Brute, Extra::Generator].into_iter().filter_map(untouched).collect()
}

fn untouched_file(workspace: &Workspace, problem: &Problem, extra: Extra) -> Option<PathBuf> {
    let path = problem.folder.join(format!("{}.rs", problem.stress_stem(extra.stem()).ok()?));
    let own = files::read_text(&path).ok()?;
    let is_untouched = match extra {
        Extra::Generator => generator::is_untouched(&own),
        _ => own == extra_source(workspace, problem, extra).ok()?.0,
    };
    is_untouched.then_some(path)
}

/// Writes [`untouched`] programs again for the problem as it is now. Gives those that have changed.
pub fn start_again(
    workspace: &Workspace,
    problem: &Problem,
    untouched: Vec<(Extra, PathBuf)>,
) -> Result<Vec<PathBuf>> {
    let mut changed = Vec::new();
    for (extra, path) in untouched {
        if replace(&path, &extra_source(workspace, problem, extra)?.0)? {
            changed.push(path);
        }
    }
    Ok(changed)
}

/// Writes an untouched generator again, for the samples that the problem has now. Gives its file
/// and what it was written from, if it has changed.
pub fn refit_generator(
    workspace: &Workspace,
    problem: &Problem,
) -> Result<Option<(PathBuf, GeneratorOrigin)>> {
    let Some(path) = untouched_file(workspace, problem, Extra::Generator) else { return Ok(None) };
    let (source, origin) = extra_source(workspace, problem, Extra::Generator)?;
    Ok(replace(&path, &source)?.then_some(path).zip(origin))
}

/// Leaves a file alone that differs only in its layout. Says whether it was written.
fn replace(path: &Path, source: &str) -> Result<bool> {
    let differs = !generator::are_alike(&files::read_text(path)?, source);
    if differs {
        files::write_atomic(path, source.as_bytes())?;
    }
    Ok(differs)
}

/// A `many` that was only guessed has not set `multi_test`, so the solution is looked at too: it
/// may still have that starter's loop over the tests.
fn reads_count_of_tests(workspace: &Workspace, problem: &Problem) -> bool {
    let has_loop = || {
        let text = |starter: Starter| starter.template().text_for(workspace, problem.site.as_ref());
        let (many, single) = (text(Starter::Many).ok()?, text(Starter::Single).ok()?);
        let mut lines = many.lines().map(str::trim);
        let over_tests = lines.find(|line| line.starts_with("for ") && !single.contains(line))?;
        Some(files::read_text(&problem.entry).ok()?.contains(over_tests))
    };
    problem.settings.multi_test || has_loop().unwrap_or(false)
}

/// The program's text, and for a generator what that was written from.
fn extra_source(
    workspace: &Workspace,
    problem: &Problem,
    extra: Extra,
) -> Result<(String, Option<GeneratorOrigin>)> {
    let has_tests = !problem.has_driver() && reads_count_of_tests(workspace, problem);
    if extra == Extra::Generator {
        let new = generator::write(workspace, problem, has_tests)?;
        return Ok((new.text, Some(new.origin)));
    }
    Ok((starter_source(workspace, problem, extra, has_tests)?, None))
}

fn starter_source(
    workspace: &Workspace,
    problem: &Problem,
    extra: Extra,
    has_tests: bool,
) -> Result<String> {
    let has_driver = problem.has_driver();
    let template = match has_tests {
        true => extra.multi_test_template(),
        false => extra.template(has_driver),
    };
    let values = Placeholders::today(&problem.name, &problem.settings);
    let text = || {
        let text = template.text_for(workspace, problem.site.as_ref());
        text.map(|text| placeholders::filled(&text, &values))
    };
    match extra {
        Extra::Brute if has_driver => leetcode::unsolved(&problem.entry, &problem.settings),
        Extra::Checker if has_driver => {
            let starter =
                Starter::Leetcode.template().text_for(workspace, problem.site.as_ref())?;
            leetcode::checker(&placeholders::filled(&starter, &values), problem)
        }
        Extra::Brute => Ok(starter::with_named_files(&text()?, &problem.settings)),
        _ => text(),
    }
}
