//! Commands trim the cache, every folder that they make in it has a bound, and it may be deleted.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use judge_tests::{Ran, Scratch};

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn after_two_years_only_verdicts_are_left_and_nothing_is_lost() {
    let scratch = Scratch::with_algo();
    scratch.write("solutions/Cargo.toml", scratch.read("solutions/Cargo.toml") + "either = '1'\n");
    scratch.write("solutions/p/main.rs", "fn main() { algo::io::Io::stdio().println(1) }");
    scratch.write("solutions/p/gen.rs", "use either as _; fn main() { println!(\"1\") }");
    scratch.write("solutions/p/check.rs", "fn main() { println!(\"Score = 5\") }");
    scratch.write("solutions/p/problem.toml", "checker = 'check.rs'");
    scratch.write("judge-tests/cases/p/1.in", "").write("empty.rs", "fn main() {}");
    let ladle = |line: &str| {
        Ran::of(scratch.command().env("LADLE_CACHE", "cache").args(line.split(' ')), b"").exits(0)
    };
    scratch.write("old.rs", ladle("bundle p --no-prune").stdout);
    ladle("bundle p -o old.rs").stderr_has("a copy of it is in judge-tests/saved/replaced");
    ladle("bundle p --copy").stderr_has("judge-tests/saved/submissions/p.rs");
    ladle("judge p").stdout_has("judge-tests/saved/outputs");
    ladle("stress p --runs 1").stdout_has("cache/slowest");

    let cache = scratch.root().join("cache");
    let long_ago = SystemTime::now() - Duration::from_secs(2 * 365 * 24 * 60 * 60);
    let made = files_below(&cache);
    for file in &made {
        File::options().write(true).open(file).unwrap().set_modified(long_ago).unwrap();
    }
    ladle("bundle empty.rs --no-check");
    let is_old = |file: &&PathBuf| {
        fs::metadata(file)
            .is_ok_and(|it| it.modified().unwrap() < long_ago + Duration::from_secs(60))
    };
    let folders = made.iter().filter(is_old).map(|file| file.parent().unwrap().to_owned());
    let mut folders: Vec<PathBuf> = folders.collect();
    folders.sort();
    folders.dedup();
    assert_eq!(folders, [cache.join("verdicts")]);

    ladle("list").stdout_has("AC");
    scratch.write("solutions/p/main.rs", "fn main() {}");
    ladle("stress p --runs 1");

    fs::remove_dir_all(&cache).unwrap();
    assert!(!ladle("bundle p -o old.rs").stderr.contains("a copy of it"));
    ladle("judge p").stdout_has("score 5 (+0)");
}
