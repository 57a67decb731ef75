use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use tempfile::TempDir;

use super::lease::{LOCK_FILE, Lease};
use super::policy::DAY;
use super::*;
use crate::base::files;

struct Cache(TempDir);

impl Cache {
    fn new() -> Self {
        Cache(tempfile::tempdir().unwrap())
    }

    /// Makes a file that was last written `days` ago.
    fn add(&self, name: &str, days: u32) -> PathBuf {
        let path = self.0.path().join(name);
        files::write_new(&path, b"text").unwrap();
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::now() - DAY * days).unwrap();
        path
    }

    fn lease(&self) -> Lease {
        lease(self.0.path())
    }

    fn trim(&self) {
        trim::trim(self.0.path());
    }
}

fn hash(number: usize) -> String {
    format!("{number:032x}")
}

#[test]
fn each_entry_lives_as_long_as_the_manual_says() {
    let cache = Cache::new();
    let flat = ["graphs", "compilers", "scripts", "syntax", "api", "cpp"];
    let mut lives = Vec::from(flat.map(|folder| (format!("{folder}/HASH"), 30)));
    let others = [("builds/HASH/used", 30), ("crates/HASH/used", 90), ("slowest/HASH.in", 30)];
    lives.extend(others.map(|(name, days)| (name.to_owned(), days)));
    for (name, days) in lives {
        let young = cache.add(&name.replace("HASH", &hash(1)), days - 1);
        let old = cache.add(&name.replace("HASH", &hash(2)), days + 1);
        cache.trim();
        assert!(young.exists() && !old.exists(), "{name}");
    }
    let verdict = cache.add(&format!("verdicts/{}", hash(1)), 5000);
    cache.trim();
    assert!(verdict.exists());
}

#[test]
fn a_full_folder_loses_its_oldest_entries_but_none_from_today() {
    let cache = Cache::new();
    let add = |number, days| cache.add(&format!("slowest/{}.in", hash(number)), days);
    let (older, newer) = (add(0, 3), add(1, 2));
    let mut today: Vec<PathBuf> = (2..101).map(|number| add(number, 0)).collect();
    cache.trim();
    assert!(!older.exists() && newer.exists());
    today.extend((101..110).map(|number| add(number, 0)));
    cache.trim();
    assert!(!newer.exists() && today.iter().all(|file| file.exists()));
}

#[test]
fn cargos_folder_goes_whole_when_it_is_old_and_not_while_it_is_used() {
    let cache = Cache::new();
    let library = cache.add("crates/target/release/liba.rlib", 200);
    cache.add("crates/target/used", 91);
    mark_used(&cache.0.path().join("crates/target"));
    cache.trim();
    assert!(library.exists());
    cache.add("crates/target/used", 91);
    cache.trim();
    assert_eq!(fs::read_dir(cache.0.path().join("crates")).unwrap().count(), 0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sparse files")]
fn cargos_folder_goes_whole_when_it_is_too_large() {
    let cache = Cache::new();
    let library = cache.add("crates/target/liba.rlib", 1);
    cache.add("crates/target/used", 1);
    for (size, stays) in [(3 << 30, true), (5 << 30, false)] {
        File::options().write(true).open(&library).unwrap().set_len(size).unwrap();
        cache.trim();
        assert_eq!(library.exists(), stays);
    }
}

#[test]
fn old_scratch_files_go() {
    let cache = Cache::new();
    let gone = [cache.add("builds/.tmpA1b2C3/used", 2), cache.add("verdicts/.tmpA1b2C3", 2)];
    let kept = cache.add("builds/.tmpD4e5F6/a", 0);
    cache.trim();
    assert!(!gone.iter().any(|file| file.exists()) && kept.exists());
}

#[test]
fn the_users_files_stay_even_in_folders_with_ladles_names() {
    let cache = Cache::new();
    let names = "notes.txt .tmpA1b2C3 scripts/deploy.sh cpp/a.cpp crates/algo/used crates/target/a \
                 submissions/1000.rs outputs/p-3f9c2e/.scores.json well-formed/a.xml replaced/0123abcd.rs";
    let own: Vec<PathBuf> = names.split_whitespace().map(|name| cache.add(name, 5000)).collect();
    cache.trim();
    for file in own {
        assert!(file.exists(), "{file:?}");
    }
}

#[test]
fn trimming_happens_once_a_day_and_never_under_another_lease() {
    let cache = Cache::new();
    let add_old = || cache.add(&format!("graphs/{}", hash(1)), 100);
    let old = add_old();
    let other = cache.lease();
    assert!(!old.exists(), "a cache with no stamp is trimmed");

    add_old();
    cache.add(LOCK_FILE, 2);
    drop(cache.lease());
    assert!(old.exists(), "another ladle is at work");

    drop(other);
    drop(cache.lease());
    assert!(!old.exists());

    add_old();
    drop(cache.lease());
    assert!(old.exists(), "it has been trimmed today");
}
