//! The pages on settings and sites say what the tool does.

use std::fs;

use judge_tests::{Scratch, repository};
use xtask::internals::{Workspace, form};

use super::stand_ins::solved;

fn page(name: &str) -> String {
    fs::read_to_string(repository().join("docs").join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn every_key_has_a_row() {
    let page = page("settings.md");
    let keys: Vec<&str> = page.lines().filter_map(|row| row.split('|').nth(1)).collect();
    for (file, toml) in [
        ("solutions/p/problem.toml", "zzzzzzzz = 1"),
        ("ladle.toml", "zzzzzzzz = 1"),
        ("ladle.toml", "sites.cf.zzzzzzzz = 1"),
    ] {
        let error = solved("").write(file, toml).ladle(&["list"]).exits(2).stderr;
        let known = error.split_once("use one of: ").unwrap().1.lines().next().unwrap();
        for key in known.split(", ") {
            assert!(keys.iter().any(|cell| cell.contains(&format!("`{key}`"))), "{key}");
        }
    }
}

#[test]
fn every_example_is_valid() {
    let pages = page("settings.md") + &page("sites.md");
    for block in pages.split("```toml\n").skip(1) {
        let toml = block.split("```").next().unwrap();
        let file = if toml.starts_with("url") { "solutions/p/problem.toml" } else { "ladle.toml" };
        solved("").write(file, toml).ladle(&["list"]).exits(0);
    }
}

#[test]
fn every_address_gives_its_name_and_its_form() {
    let page = page("sites.md");
    let rows: Vec<&str> = page.lines().filter(|row| row.contains("` | `/")).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let cells: Vec<&str> = row.split('`').skip(1).step_by(2).collect();
        let (scratch, url) = (Scratch::empty(), |path| format!("https://{}{path}", cells[0]));
        let created = format!("solutions/{}/main.rs", cells[2]);
        scratch.ladle(&["new", &url(cells[1])]).exits(0).stdout_has(&created);
        let problem = Workspace::around(scratch.root()).unwrap().problem(cells[2]).unwrap();
        assert_eq!(form::url(&problem), Some(url(cells.get(3).unwrap_or(&cells[1]))));
    }
}
