use std::fs;

use judge_tests::{Ran, Scratch};

use super::{cargo, initialised, ladle_in};

fn solves_a_problem(scratch: &Scratch, name: &str) {
    scratch.ladle(&["new", name]).exits(0);
    assert!(scratch.read(&format!("solutions/{name}/main.rs")).contains("algo::prelude"));
    assert_eq!(Ran::of(scratch.command().args(["run", name]), b"7").exits(0).stdout, "7\n");
}

#[test]
fn a_new_workspace_passes_cargo_check_and_has_the_usual_crates() {
    let scratch = Scratch::empty();
    let mut offline = scratch.command();
    Ran::of(offline.args(["init", "."]).env("PATH", "").env_remove("CARGO"), b"").exits(0);
    assert_eq!(
        cargo(&scratch, &["check", "--quiet"]).exits(0).stderr.matches("warning").count(),
        0
    );
    scratch.ladle(&["new", "p"]).exits(0);
    let source = "use itertools::Itertools;\nfn main() {\n    proconio::input!(n: usize);\n    \
                  println!(\"{}\", ac_library::Dsu::new(n).groups().concat().iter().join(\" \"));\n}\n";
    scratch.write("solutions/p/main.rs", source);
    cargo(&scratch, &["check", "-F", "problems", "--bin", "p"]).exits(0);
}

#[test]
fn init_again_writes_only_what_is_missing() {
    let scratch = initialised();
    ladle_in(&scratch, "solutions/src", &["init"]).exits(0).stdout_has("complete already");
    let own = ["ladle.toml", "templates/starters/single.rs", "templates/algo/src/kmp.rs"];
    let lost = [".gitignore", "templates/starters/many.rs", "templates/algo/src/grid.rs"];
    for (own, lost) in own.into_iter().zip(lost) {
        scratch.write(own, "");
        fs::remove_file(scratch.root().join(lost)).unwrap();
    }
    let manifest = scratch.read("solutions/Cargo.toml");
    assert_eq!(scratch.ladle(&["init"]).exits(0).stdout.lines().count(), 3);
    assert!(own.iter().all(|file| scratch.read(file).is_empty()));
    assert!(lost.iter().all(|file| !scratch.read(file).is_empty()));
    assert_eq!(scratch.read("solutions/Cargo.toml"), manifest);

    scratch.write("templates/algo/src/lib.rs", "pub mod kmp;");
    fs::remove_file(scratch.root().join("templates/algo/src/grid.rs")).unwrap();
    scratch.ladle(&["init"]).exits(0).stdout_has("complete already");
}

#[test]
fn a_folder_that_new_has_started_is_completed() {
    let scratch = Scratch::empty();
    scratch.ladle(&["new", "old"]).exits(0);
    scratch.ladle(&["init"]).exits(0).stdout_has("`algo` to solutions/Cargo.toml");
    solves_a_problem(&scratch, "p");
    scratch.ladle(&["bundle", "old"]).exits(0);
}

#[test]
fn algo_gets_its_feature_only_where_that_can_work() {
    let feature = "features = [\"ac-library-rs\"]";
    let older = Scratch::empty();
    older.write("templates/algo/Cargo.toml", "[package]\nname = \"algo\"\n");
    older.write("templates/algo/src/lib.rs", "").ladle(&["init"]).exits(0);
    assert!(!older.read("solutions/Cargo.toml").contains(feature));

    let started = Scratch::empty();
    let manifest = "[package]\nname = \"solutions\"\n[dependencies]\nac-library-rs = \"0.2\"\n";
    started.write("solutions/Cargo.toml", manifest).ladle(&["init"]).exits(0);
    assert!(started.read("solutions/Cargo.toml").contains(feature));
}

#[test]
fn a_project_around_it_is_left_alone() {
    let scratch = Scratch::empty();
    let manifest = "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    scratch.write("Cargo.toml", manifest).write("src/lib.rs", "");
    scratch.ladle(&["init"]).exits(0);
    assert_eq!(scratch.read("Cargo.toml"), manifest);
    assert!(scratch.read("solutions/Cargo.toml").contains("mine = { path = \"..\" }"));
    cargo(&scratch, &["metadata", "--no-deps", "--manifest-path=solutions/Cargo.toml"]).exits(0);
}

#[test]
fn cargo_still_loads_a_workspace_around_it() {
    for (members, command) in [
        ("'solutions/'", "init"),
        ("'*'", "init"),
        ("'sol*', 'templates/*'", "init"),
        ("'contests/solutions'", "init contests"),
        ("'*'", "init contests"),
        ("'./solutions'", "new p"),
    ] {
        let scratch = Scratch::empty();
        let manifest = format!("[workspace] # 내 것\r\nmembers = ['own', {members}]\r\n");
        scratch.write("Cargo.toml", &manifest).write("own/src/lib.rs", "");
        scratch.write("own/Cargo.toml", "[package]\nname = 'own'");
        scratch.ladle(&Vec::from_iter(command.split(' '))).exits(0);
        assert!(scratch.read("Cargo.toml").starts_with(&manifest));
        let root = command.strip_prefix("init ").unwrap_or(".");
        for package in ["Cargo.toml", &format!("{root}/solutions/Cargo.toml")] {
            cargo(&scratch, &["metadata", "--no-deps", "--manifest-path", package]).exits(0);
        }
    }
}

#[test]
fn cargo_works_in_algo_below_a_workspace_that_does_not_take_it_in() {
    for member in ["own", "."] {
        let scratch = Scratch::empty();
        let manifest = format!("[package]\nname = 'top'\n[workspace]\nmembers = ['{member}']\n");
        scratch.write("Cargo.toml", manifest).write("src/lib.rs", "");
        scratch.write("own/Cargo.toml", "[package]\nname = 'own'").write("own/src/lib.rs", "");
        scratch.ladle(&["init"]).exits(0);
        for folder in [".", "solutions", "templates/algo"] {
            let package = format!("--manifest-path={folder}/Cargo.toml");
            cargo(&scratch, &["metadata", "--no-deps", &package]).exits(0);
        }
        scratch.ladle(&["new", "p"]).exits(0);
        scratch.ladle(&["bundle", "p", "--no-check"]).exits(0);
    }
}

#[test]
fn init_writes_nothing_where_the_packages_of_a_workspace_lie_in_solutions() {
    for (member, source) in
        [("solutions/*", "main.rs"), ("sol*/*", "lib.rs"), ("solutions/day1", "lib.rs")]
    {
        let scratch = Scratch::empty();
        scratch.write("Cargo.toml", format!("[workspace]\nmembers = ['{member}']\n"));
        scratch.write("solutions/day1/Cargo.toml", "[package]\nname = 'day1'");
        scratch.write(&format!("solutions/day1/src/{source}"), "");
        let count = |folder| fs::read_dir(scratch.root().join(folder)).unwrap().count();
        let before = [".", "solutions"].map(count);
        scratch.ladle(&["init"]).exits(2).stderr_has(member).stderr_has("`ladle init contests`");
        assert_eq!([".", "solutions"].map(count), before);
        scratch.ladle(&["new", "a"]).exits(2).stderr_has("`ladle init contests`");
        scratch.write("a.json", r#"{"name": "A", "tests": [{"input": "1", "output": "1"}]}"#);
        scratch.ladle(&["import", "a.json"]).exits(2).stderr_has("`ladle init contests`");
        assert_eq!(count("solutions"), before[1]);
        assert!(!scratch.root().join("judge-tests").exists());
        cargo(&scratch, &["metadata", "--no-deps"]).exits(0);

        scratch.ladle(&["init", "contests"]).exits(0);
        ladle_in(&scratch, "contests", &["new", "a"]).exits(0);
        for package in ["Cargo.toml", "contests/solutions/Cargo.toml"] {
            cargo(&scratch, &["metadata", "--no-deps", "--manifest-path", package]).exits(0);
        }
    }
}

#[test]
fn init_adds_no_second_algo_to_a_workspace() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['*']\n").write("own/src/lib.rs", "");
    scratch.write("own/Cargo.toml", "[package]\nname = 'algo'");
    scratch.ladle(&["init"]).exits(2).stderr_has("the package in own is called `algo`");
    cargo(&scratch, &["metadata", "--no-deps"]).exits(0);
    scratch.ladle(&["init", "contests"]).exits(0);
    cargo(&scratch, &["metadata", "--no-deps"]).exits(0);
}

#[test]
fn a_refusal_leaves_no_new_folder() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['a/**']\n");
    scratch.ladle(&["init", "a/b"]).exits(2).stderr_has("add a/b to `exclude`");
    assert!(!scratch.root().join("a").exists());
}

#[test]
fn a_workspace_inside_another_is_its_own() {
    let scratch = initialised();
    scratch.ladle(&["init", "새 폴더"]).exits(0).stdout_has("새 폴더/solutions/Cargo.toml");
    cargo(&scratch, &["metadata", "--no-deps", "--manifest-path=새 폴더/Cargo.toml"]).exits(0);
}

/// Broken and deleted problems, beside one that is in order.
fn litter(scratch: &Scratch) {
    for name in ["good", "broken", "deleted"] {
        scratch.ladle(&["new", name]).exits(0);
    }
    scratch.write("solutions/broken/main.rs", "fn main( {");
    fs::remove_dir_all(scratch.root().join("solutions/deleted")).unwrap();
}

fn only_the_problem_asked_for_is_checked(scratch: &Scratch) {
    cargo(scratch, &["check", "--workspace", "--all-targets"]).exits(0);
    // As rust-analyzer does it on a save, with the settings from `init`.
    let check =
        |name| cargo(scratch, &["check", "-p", "solutions", "--all-features", "--bin", name]);
    check("good").exits(0);
    check("broken").exits(101).stderr_has("unclosed delimiter");
}

#[test]
fn an_unfinished_problem_fails_cargo_for_no_other() {
    let scratch = initialised();
    litter(&scratch);
    only_the_problem_asked_for_is_checked(&scratch);
}

#[test]
fn an_older_workspace_can_be_made_as_quiet() {
    let scratch = Scratch::with_algo();
    litter(&scratch);
    cargo(&scratch, &["check", "--bin", "good"]).exits(0);
    scratch.ladle(&["tidy", "--on-demand"]).exits(0).stdout_has("2 more programs");
    only_the_problem_asked_for_is_checked(&scratch);
}

#[test]
fn in_the_clone_an_unfinished_problem_is_not_among_the_tests() {
    let scratch = Scratch::empty();
    let listed =
        fs::read_to_string(judge_tests::repository().join("solutions/Cargo.toml")).unwrap();
    let first = listed.split("[[bin]]").nth(1).unwrap();
    scratch.write("solutions/Cargo.toml", format!("[package]\nname = 's'\n[[bin]]{first}"));
    scratch.write("solutions/soup/main.rs", "fn main() {}").write("solutions/src/lib.rs", "");
    scratch.ladle(&["new", "mine"]).exits(0);
    scratch.write("solutions/mine/main.rs", "fn main( {");
    cargo(&scratch, &["test", "--no-run", "--manifest-path=solutions/Cargo.toml"]).exits(0);
}

#[test]
fn the_editors_tasks_are_commands_that_work() {
    let scratch = initialised();
    solves_a_problem(&scratch, "p");
    scratch.write("judge-tests/cases/p/1.in", "1\n").write("judge-tests/cases/p/1.out", "1\n");
    let json = |file| serde_json::from_str::<serde_json::Value>(&scratch.read(file)).unwrap();
    let (tasks, launch) = (json(".vscode/tasks.json"), json(".vscode/launch.json"));
    let file = scratch.root().join("solutions/p/main.rs");
    for task in tasks["tasks"].as_array().unwrap() {
        let words = task["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let words = words
            .map(|it| it.replace("${file}", file.to_str().unwrap()).replace("${input:case}", ""));
        Ran::of(scratch.command().args(words).env_remove("LADLE_CACHE"), b"1").exits(0);
    }
    let launch = &launch["configurations"][0];
    assert!(
        tasks["tasks"].as_array().unwrap().iter().any(|it| it["label"] == launch["preLaunchTask"])
    );
    let program = if cfg!(windows) { &launch["windows"]["program"] } else { &launch["program"] };
    for path in [program, &launch["stdio"][0]] {
        let path = path.as_str().unwrap().strip_prefix("${workspaceFolder}/").unwrap();
        assert!(scratch.root().join(path).is_file(), "{path}");
    }
}
