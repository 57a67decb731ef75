//! The commands that the manual shows work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use judge_tests::{Ran, Scratch, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "README.ko.md"].map(|name| repository().join(name)));
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A workspace with the problems and files that the manual's examples speak of.
fn workspace() -> Scratch {
    let scratch = Scratch::with_algo();
    let own = ["soup", "rank", "dice", "examples/reverse-list"].map(|name| (name, name));
    for (from, to) in own.into_iter().chain([("examples/max-subarray", "codeforces/1543c")]) {
        for folder in ["solutions", "judge-tests/cases"] {
            scratch.copy(&format!("{folder}/{from}"), &format!("{folder}/{to}"));
        }
    }
    scratch.copy("templates/starters", "templates/starters");
    let url = "url = 'https://codeforces.com/contest/1543/problem/C'";
    scratch.write("solutions/codeforces/1543c/problem.toml", url);
    scratch.write("solutions/baekjoon/1008/main.rs", "fn main() { println!(\"0.5\"); }");
    scratch
        .write("judge-tests/cases/baekjoon/1008/1.in", "2 4")
        .write("judge-tests/cases/baekjoon/1008/1.out", "0.5");
    scratch.write("big.txt", "4 8").write("big-answer.txt", "0.5");
    scratch.write("statement.txt", "Example 1:\nInput: nums = [2,7], target = 9\nOutput: [0,1]\n");
    let code =
        "impl Solution {\n    pub fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32> {\n    }\n}";
    scratch.write("code.rs", code);
    scratch
}

/// The `ladle` commands in a page's `sh` blocks, each with what is piped into it.
fn commands(page: &str) -> impl Iterator<Item = (String, Vec<&str>)> {
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.flat_map(str::lines).filter_map(|line| {
        let (piped, line) = line.split_once("' | ").unwrap_or(("", line));
        let line = line.strip_prefix("ladle ").or(line.strip_prefix("cargo xtask "))?;
        let words = line.split_whitespace().take_while(|&word| word != "#").collect();
        Some((piped.trim_start_matches("printf '").replace("\\n", "\n"), words))
    })
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let scratch = workspace();
        for (stdin, mut words) in commands(&page) {
            // These wait for a browser, a save or the clipboard, or write to the home folder, and
            // have tests of their own.
            if ["listen", "extension"].contains(&words[0])
                || words.contains(&"--watch")
                || words.last() == Some(&"--paste")
            {
                words.push("--help");
            }
            let ran = Ran::of(scratch.command().args(&words), stdin.as_bytes());
            assert_eq!(
                ran.status,
                Some(0),
                "{}: {words:?}\n{}{}",
                path.display(),
                ran.stdout,
                ran.stderr
            );
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn the_readmes_show_a_real_solution_and_its_bundle() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    for readme in ["README.md", "README.ko.md"].map(read) {
        let blocks = Vec::from_iter(readme.split("```rust").skip(1));
        let files = ["solutions/soup/main.rs", "judge-tests/snapshots/soup.bundle.snap"].map(read);
        assert_eq!(blocks.len(), files.len());
        for (block, file) in blocks.iter().zip(&files) {
            let mut lines = file.lines();
            for shown in block.split("```").next().unwrap().lines().skip(1) {
                // A comment stands for a module's body.
                let shown = shown.split(" /*").next().unwrap();
                assert!(lines.any(|line| line == shown), "{shown}");
            }
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        let text = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        text.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .any(|line| line.starts_with('#') && slug(line) == anchor)
}

#[test]
fn every_link_leads_somewhere() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}
