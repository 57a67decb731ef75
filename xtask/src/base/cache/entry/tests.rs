use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::base::process::Priority;

fn entry<'e>(cache: &'e TempDir, schedule: &'e Schedule) -> Entry<'e> {
    Entry::new(cache.path(), Folder::Builds, ["key"], schedule)
}

/// The entry's folder, and whether it had to be filled.
fn make(entry: &Entry, inputs: impl Fn() -> Inputs) -> (PathBuf, bool) {
    let mut was_filled = false;
    let folder = entry.folder(inputs, |draft| {
        was_filled = true;
        Ok(fs::write(draft.join("result"), "whole")?)
    });
    (folder.unwrap(), was_filled)
}

#[test]
fn a_folder_is_made_once_and_each_use_is_noted() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let entry = entry(&cache, &schedule);
    assert!(!entry.has_folder(&Inputs::none()));
    let (folder, was_filled) = make(&entry, Inputs::none);
    assert!(was_filled && entry.has_folder(&Inputs::none()));
    let used = File::options().write(true).open(folder.join(USED)).unwrap();
    used.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(make(&entry, Inputs::none), (folder, false));
    assert!(used.metadata().unwrap().modified().unwrap() > SystemTime::UNIX_EPOCH);
}

#[test]
fn an_edit_that_is_undone_finds_the_earlier_folder() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let source = cache.path().join("source");
    let filled = ["a", "b", "a"].map(|text| {
        fs::write(&source, text).unwrap();
        make(&entry(&cache, &schedule), || Inputs::none().contents([&source])).1
    });
    assert_eq!(filled, [true, true, false]);
}

#[test]
fn a_folder_is_made_while_a_virus_scanner_holds_its_program() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let folder = entry(&cache, &schedule).folder(Inputs::none, |draft| {
        let scanned = File::create(draft.join("main.exe"))?;
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            drop(scanned);
        });
        Ok(())
    });
    assert!(folder.unwrap().join("main.exe").is_file());
}

#[test]
fn half_a_folder_is_made_again_and_a_failure_leaves_none() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let entry = entry(&cache, &schedule);
    assert!(entry.folder(Inputs::none, |_| bail!("no")).is_err());
    assert_eq!(entry.try_folder(Inputs::none, |_| Ok(Err("no"))).unwrap(), Err("no"));
    assert_eq!(fs::read_dir(Folder::Builds.path(cache.path())).unwrap().count(), 0);
    let result = entry.folder_for(&Inputs::none()).join("result");
    files::write_new(&result, b"half").unwrap();
    assert!(make(&entry, Inputs::none).1);
    assert_eq!(fs::read(result).unwrap(), b"whole");
}

#[test]
fn the_errors_of_a_half_saved_source_are_not_reported_and_retries_end() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let (entry, source) = (entry(&cache, &schedule), cache.path().join("source"));
    let inputs = || Inputs::none().contents([&source]);
    let mut builds = 0;
    let built = entry.folder(inputs, |_| {
        builds += 1;
        fs::write(&source, builds.to_string())?;
        bail!("a syntax error")
    });
    assert!(built.unwrap_err().to_string().starts_with("a source was saved each time"));
    assert_eq!(builds, 3);
    let unchanged = entry.folder(inputs, |_| bail!("a syntax error"));
    assert_eq!(unchanged.unwrap_err().to_string(), "a syntax error");
}

#[test]
fn a_value_lasts_while_its_inputs_are_complete_and_unchanged() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let entry = entry(&cache, &schedule);
    let ask = |fact: &str, is_complete, offered: u8| {
        let inputs = |_: &u8| Inputs::none().fact(fact).only_if(is_complete);
        entry.value(inputs, || Ok(offered)).unwrap().value
    };
    assert_eq!([ask("a", true, 1), ask("a", true, 2), ask("b", true, 3)], [1, 1, 3]);
    assert_eq!([ask("b", false, 4), ask("b", true, 5)], [4, 3]);
}

#[test]
fn a_check_is_run_until_it_has_passed() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let entry = entry(&cache, &schedule);
    assert!(entry.pass_once(|| bail!("no")).is_err());
    assert!(entry.pass_once(|| bail!("no")).is_err());
    entry.pass_once(|| Ok(())).unwrap();
    entry.pass_once(|| bail!("it ran again")).unwrap();
}

#[test]
fn a_value_is_not_kept_after_a_save_or_a_cancellation() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let (entry, source) = (entry(&cache, &schedule), cache.path().join("source"));
    let inputs = |_: &()| Inputs::none().contents([&source]);
    entry.value(inputs, || Ok(fs::write(&source, "saved meanwhile")?)).unwrap();
    assert!(!entry.value_file().exists());
    let cancel = || {
        schedule.cancellation.cancel();
        Ok(())
    };
    entry.value(|()| Inputs::none(), cancel).unwrap();
    assert!(!entry.value_file().exists());
}

#[test]
fn threads_that_want_one_entry_make_it_once() {
    let (cache, schedule) = (tempdir().unwrap(), Schedule::default());
    let (entry, made) = (entry(&cache, &schedule), AtomicUsize::new(0));
    let slowly = || {
        made.fetch_add(1, Ordering::SeqCst);
        thread::sleep(Duration::from_millis(50));
        Ok(())
    };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| entry.folder(Inputs::none, |_| slowly()).unwrap());
            scope.spawn(|| entry.value(|()| Inputs::none(), slowly).unwrap());
        }
    });
    assert_eq!(made.into_inner(), 2);
}

#[test]
fn a_wait_ends_on_cancellation_and_a_lower_priority_is_not_waited_for() {
    let cache = tempdir().unwrap();
    let idle = || Schedule { priority: Some(Priority::Idle), ..Schedule::default() };
    let (maker, waiter, urgent) = (idle(), idle(), Schedule::default());
    let folder = entry(&cache, &maker).folder_for(&Inputs::none());
    let _claim = Claim::take(&folder, &maker).unwrap();
    thread::scope(|scope| {
        let (started, has_started) = mpsc::channel();
        let waiting = scope.spawn(|| {
            let inputs = move || {
                started.send(()).unwrap();
                Inputs::none()
            };
            entry(&cache, &waiter).folder(inputs, |_| panic!("it was to wait"))
        });
        has_started.recv().unwrap();
        waiter.cancellation.cancel();
        assert!(waiting.join().unwrap().is_err());
    });
    assert_eq!(make(&entry(&cache, &urgent), Inputs::none), (folder, true));
}
