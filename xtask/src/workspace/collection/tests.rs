use std::time::Duration;

use tempfile::TempDir;

use super::*;

/// A workspace with this `collections`, and these files.
fn workspace(collections: &str, all: &[(&str, &str)]) -> (TempDir, Workspace) {
    let folder = tempfile::tempdir().unwrap();
    let config = format!("# mine\ncollections = {collections}\n");
    for (name, text) in [(Config::FILE, &*config)].iter().chain(all) {
        files::write_new(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let workspace = Workspace::rooted_at(folder.path()).unwrap();
    (folder, workspace)
}

fn at(workspace: &Workspace, url: &str) -> Result<Option<Collected>> {
    workspace.collections().find(&Address::parse(url).unwrap())
}

fn problem(names: &[&str], metadata: &str) -> Result<Collected> {
    let paths = Vec::from_iter(names.iter().map(|name| format!("c/testcase/boj/1005/{name}")));
    let mut all = Vec::from_iter(paths.iter().map(|path| (path.as_str(), "")));
    all.push(("c/testcase/boj/1005/metadata.yaml", metadata));
    at(&workspace("['c']", &all).1, "acmicpc.net/problem/1005").map(Option::unwrap)
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[test]
fn files_are_sorted_by_their_names() {
    let names = "correct_10.py correct_9.cpp correct_9.cpp~ correct.cs rejected.cpp generator_a.c \
                 singlegen_1.py singlegen_1.py.out sample_1.in sample_1.out ._sample_1.in \
                 additional_1.in testcase_1.in.txt testcase_1.out.txt testcase_2.txt notes.info \
                 validator.cpp checker.cpp description.md";
    let names = Vec::from_iter(names.split(' '));
    let found = problem(&names, "codes:\n  correct_9.cpp: cpp14\n").unwrap();

    let references = found.references.iter().map(|it| (name(&it.path), it.language.clone()));
    let wanted = [
        ("correct.cs", SourceLanguage::Unsupported("C#".into())),
        ("correct_9.cpp", SourceLanguage::Cpp(14)),
        ("correct_10.py", SourceLanguage::Python),
    ];
    assert_eq!(Vec::from_iter(references), wanted);
    assert!(found.references.iter().all(|it| it.is_spoiler));
    let fixed = found.fixed_inputs.iter().map(|it| (&*it.name, it.answer.as_deref().map(name)));
    let wanted = [
        ("additional_1.in", None),
        ("testcase_1.in.txt", Some("testcase_1.out.txt")),
        ("testcase_2.txt", None),
    ];
    assert_eq!(Vec::from_iter(fixed), wanted);
    let ([sample], [generator], [single]) =
        (&found.samples[..], &found.generators[..], &found.single_generators[..])
    else {
        panic!("{found:?}");
    };
    assert_eq!(sample.answer.as_deref().map(name), Some("sample_1.out"));
    assert_eq!((&generator.language, generator.is_spoiler), (&SourceLanguage::C(11), false));
    assert_eq!(single.answer.as_deref().map(name), Some("singlegen_1.py.out"));
    assert!(found.validator.is_some() && found.checker.is_some());
}

#[test]
fn a_limit_that_cannot_be_met_is_none_and_a_broken_file_names_its_line() {
    let read = |text| problem(&[], text).map(|it| it.metadata);
    let stated =
        read("\u{feff}title: 합\r\ntimeLimitMs: 1500\r\nmemoryLimitMb: 0\r\nnew: 1").unwrap();
    assert_eq!(stated.title.as_deref(), Some("합"));
    assert_eq!(
        (stated.time_limit(), stated.memory_limit()),
        (Some(Duration::from_millis(1500)), None)
    );
    assert_eq!(read("").unwrap().title, None);
    let memory = |text| read(text).unwrap().memory_limit();
    assert_eq!(["memoryLimitMb: 2", "memoryLimitMb: 4"].map(memory), [None, Some(4 << 20)]);
    let error = read("title: a\ntimeLimitMs: soon").unwrap_err().to_string();
    assert!(error.contains("1005/metadata.yaml:2: "), "{error}");
}

#[test]
fn the_first_clone_with_the_problem_gives_it() {
    let all = [("a/testcase/boj/1000/correct.py", ""), ("b c/testcase/boj/1005/correct.py", "")];
    let (_folder, workspace) = workspace(r"['a', 'b c\testcase']", &all);
    let found = at(&workspace, "https://www.acmicpc.net/problem/1005").unwrap().unwrap();
    assert!(found.references[0].headers.ends_with("b c/third_party/testlib"));
    for other in
        ["acmicpc.net/problem/1006", "acmicpc.net/contest/problem/1/1005", "a.org/problem/1005"]
    {
        assert!(at(&workspace, other).unwrap().is_none(), "{other}");
    }
}

#[test]
fn a_bad_folder_is_an_error_only_for_a_problem_that_it_might_have() {
    for (written, words) in
        [("['gone']", "gone does not exist"), ("['a']", "has no folder testcase/boj")]
    {
        let (_folder, workspace) = workspace(written, &[("a/1005/correct.py", "")]);
        let error = format!("{:#}", at(&workspace, "acmicpc.net/problem/1005").unwrap_err());
        assert!(error.contains("ladle.toml:2: ") && error.contains(words), "{error}");
        assert!(at(&workspace, "codeforces.com/contest/1/problem/A").unwrap().is_none());
    }
}

#[test]
fn a_path_starts_at_the_settings_or_at_home() {
    let path = |written| resolved(written, Path::new("/w"), Some("/h".into()));
    assert_eq!(
        ["a", "~/a", r"~\a", "~a"].map(path),
        ["/w/a", "/h/a", "/h/a", "/w/~a"].map(PathBuf::from)
    );
}

#[test]
fn the_users_own_rule_comes_before_the_collections_checker() {
    let (folder, workspace) = workspace(
        "['c', 'gone']",
        &[
            ("c/testcase/boj/1005/checker.cpp", ""),
            ("c/testcase/boj/1006/metadata.yaml", "isSpecialJudge: true"),
            ("c/testcase/boj/1007/metadata.yaml", "isSpecialJudge: false"),
        ],
    );
    for (number, settings, wanted) in [
        (1005, "", ("program", true)),
        (1005, "several_answers = true", ("program", true)),
        (1005, "several_answers = false", ("none", false)),
        (1005, "checker = 'check.py'", ("none", false)),
        (1005, "interactive = true", ("none", false)),
        (1005, "rel_tolerance = 1e-6", ("none", false)),
        (1005, "compare = 'unordered'", ("none", false)),
        (1005, "url = 'acmicpc.net/problem/1007'", ("none", false)),
        (1006, "", ("lacking", true)),
        (1008, "", ("unknown", true)),
    ] {
        let entry = folder.path().join(format!("{number}.rs"));
        files::write_atomic(&entry, b"fn main() {}").unwrap();
        let text = format!("site = 'boj'\n{settings}");
        files::write_atomic(&folder.path().join("problem.toml"), text.as_bytes()).unwrap();
        let problem = workspace.open(&entry).unwrap();
        let found = match problem.collected_checker() {
            None => "none",
            Some(CollectedChecker::Program(_)) => "program",
            Some(CollectedChecker::Lacking) => "lacking",
            Some(CollectedChecker::Unknown(_)) => "unknown",
        };
        assert_eq!((found, problem.settings.several_answers), wanted, "{number} {settings}");
    }
}

#[test]
fn a_problem_has_the_collections_limits_where_it_states_none() {
    let metadata = ("c/testcase/boj/1005/metadata.yaml", "timeLimitMs: 500\nmemoryLimitMb: 64");
    for (settings, wanted) in [
        ("", (500, 64)),
        ("time_limit = '3s'", (3000, 64)),
        ("memory_limit = '32MB'", (500, 32)),
        ("interactive = true", (2000, 256)),
    ] {
        let text = format!("site = 'boj'\n{settings}");
        let all = [metadata, ("1005.rs", "fn main() {}"), ("problem.toml", &text)];
        let (folder, workspace) = workspace("['c']", &all);
        let problem = workspace.open(&folder.path().join("1005.rs")).unwrap();
        let limits = (problem.time_limit().as_millis(), problem.memory_limit() >> 20);
        assert_eq!(limits, wanted, "{settings}");
        assert!(!problem.has_collected_inputs);
    }
}
