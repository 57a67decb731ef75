use std::collections::BTreeMap;

use super::*;

const PACKAGE: &str = "[package]\nname = 's'\n";
const OWN: &str = "# 내 것\n[[bin]] # fast\nname = 'mine'\npath = './p/main.rs' # here\n\n\
                   required-features = [\n    'x', # why\n]\ndoc = false\n# bench = false\n";
const OTHER: &str = "[[bin]]\nname = \"q\"\npath = \"q/main.rs\"\n";

fn manifest(text: &str) -> Manifest {
    Manifest::parse("no-such-folder/Cargo.toml".into(), text.to_owned()).unwrap()
}

fn main_of(name: &str) -> [String; 1] {
    [format!("{name}/main.rs")]
}

/// The text as it is saved on Unix, and on Windows.
const SAVINGS: [fn(&str) -> String; 2] =
    [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))];

#[test]
fn an_entry_comes_back_to_its_place_or_after_a_change_to_the_end() {
    for saved in SAVINGS {
        let before = saved(&format!("{PACKAGE}\n# Contest\n\n{OWN}\n{OTHER}"));
        let rest = format!("{PACKAGE}\n# Contest\n\n{OTHER}");
        let mut same = manifest(&before);
        let unlisted = same.unlist(&main_of("p")).unwrap();
        assert_eq!(same.source, saved(&rest));
        same.relist(unlisted).unwrap();
        assert_eq!(same.source, before);

        let mut changed = manifest(&saved(&format!("{rest}[features]\n")));
        changed.relist(same.unlist(&main_of("p")).unwrap()).unwrap();
        assert_eq!(changed.source, saved(&format!("{rest}[features]\n\n{OWN}")));
    }
}

#[test]
fn a_comment_that_touches_the_next_entry_stays_with_it() {
    let mut tight = manifest(&format!("{PACKAGE}{OTHER}{OWN}"));
    tight.unlist(&main_of("q")).unwrap();
    assert_eq!(tight.source, format!("{PACKAGE}{OWN}"));
}

#[test]
fn an_entry_is_neither_listed_twice_nor_under_a_name_that_is_taken() {
    let unlisted = || manifest(&format!("{PACKAGE}\n{OWN}")).unlist(&main_of("p")).unwrap();
    let taken = format!("{PACKAGE}\n{}", OTHER.replace("\"q\"", "'MINE'"));
    let mut later = manifest(&taken);
    for _ in 0..2 {
        later.relist(unlisted()).unwrap();
        assert_eq!(later.source, format!("{taken}\n{}", OWN.replace("'mine'", "\"p\"")));
    }
}

#[test]
fn an_inline_entry_keeps_its_keys_and_comments() {
    let (p, q) = ("{ name = 'p', path = 'p/main.rs', doc = false }", "{ path = 'q/main.rs' }");
    let mut lines = manifest(&format!("bin = [\n  {q}, # q\n  # a\n  {p}, # b\n]\n{PACKAGE}"));
    let unlisted = lines.unlist(&main_of("p")).unwrap();
    assert_eq!(lines.source, format!("bin = [\n  {q}, # q\n]\n{PACKAGE}"));
    let mut tables = manifest(PACKAGE);
    tables.relist(unlisted).unwrap();
    let entry = "# a\n# b\n[[bin]]\nname = 'p'\npath = 'p/main.rs'\ndoc = false\n";
    assert_eq!(tables.source, format!("{PACKAGE}\n{entry}"));

    let mut line = manifest(&format!("bin = [{p}, {q}]\n{PACKAGE}"));
    line.unlist(&main_of("p")).unwrap();
    line.relist(tables.unlist(&main_of("p")).unwrap()).unwrap();
    assert_eq!(line.source, format!("bin = [{q},\n    # a\n    # b\n    {p}]\n{PACKAGE}"));
}

#[test]
fn only_an_entry_with_something_of_its_own_is_shelved() {
    for saved in SAVINGS {
        let mut shelf = manifest(&saved(&format!("{PACKAGE}\n{OWN}\n{OTHER}")));
        assert_eq!(shelf.shelve(&shelf.programs()).unwrap(), main_of("p"));
        assert_eq!(shelf.programs(), [""; 0]);
        shelf.list(&main_of("q")).unwrap();
        assert_eq!(shelf.unshelve(&main_of("p")).unwrap(), main_of("p"));
        assert_eq!(shelf.source, saved(&format!("{PACKAGE}\n{OTHER}\n{OWN}")));
    }
    for (key, is_own) in [
        ("required-features = ['problems']", false),
        ("required-features = ['problems', 'x']", true),
        ("test = false", true),
        ("edition = '2018'", true),
    ] {
        let shelved = manifest(&format!("{PACKAGE}{OTHER}{key}")).shelve(&main_of("q")).unwrap();
        assert_eq!(shelved.len(), usize::from(is_own), "{key}");
    }
}

#[test]
fn a_moved_entry_changes_only_its_path_and_a_name_that_ladle_chose() {
    let mut moved = manifest(&format!("{PACKAGE}\n{OWN}\n{OTHER}"));
    let moves = ["p", "q"].map(|it| (format!("{it}/main.rs"), format!("old/{it}/main.rs")));
    moved.redirect(&BTreeMap::from(moves)).unwrap();
    let own = OWN.replace("'./p/main.rs'", "\"old/p/main.rs\"");
    let other = "[[bin]]\nname = \"old-q\"\npath = \"old/q/main.rs\"\n";
    assert_eq!(moved.source, format!("{PACKAGE}\n{own}\n{other}"));
}

#[test]
fn default_run_goes_and_comes_back_with_its_binary() {
    for saved in SAVINGS {
        for package in [
            "[package]\n  default-run = 'q' # 내 것\nname = 's'\n",
            "[package]\nname = 's'\ndefault-run = 'q'\n",
            "package.default-run = 'q'\npackage.name = 's'\n",
        ] {
            let before = saved(&format!("{package}\n{OWN}\n{OTHER}"));
            let mut shelf = manifest(&before);
            assert_eq!(shelf.shelve(&main_of("q")).unwrap(), main_of("q"));
            assert_eq!(shelf.default_run(), None);
            shelf.unshelve(&main_of("q")).unwrap();
            assert_eq!(shelf.source, before);

            shelf.unlist(&main_of("p")).unwrap();
            assert_eq!(shelf.default_run(), Some("q"));
        }
    }
}

#[test]
fn default_run_follows_its_binary_to_another_name() {
    for package in
        ["[package]\nname = 's'\ndefault-run = 'q'", "package = { name = 's', default-run = 'q' }"]
    {
        let mut changed = manifest(&format!("{package}\n\n{OTHER}"));
        let unlisted = changed.unlist(&main_of("q")).unwrap();
        assert_eq!((changed.default_run(), changed.package_name()), (None, Some("s")));
        changed.list(&["q.rs".to_owned()]).unwrap();
        changed.relist(unlisted).unwrap();
        assert_eq!(changed.default_run(), Some("q-2"));
        assert!(!changed.source.contains("#~"));

        changed.redirect(&BTreeMap::from([("q/main.rs".into(), "r/main.rs".into())])).unwrap();
        assert_eq!(changed.default_run(), Some("r"));
    }
}

#[test]
fn a_default_run_that_was_chosen_later_stays() {
    let mut first = manifest(&format!("{PACKAGE}default-run = 'q'\n\n{OWN}\n{OTHER}"));
    let unlisted = first.unlist(&main_of("q")).unwrap();
    let mut later = manifest(&first.source.replace("#~", "default-run = 'mine'\n#~"));
    later.relist(unlisted).unwrap();
    assert_eq!(later.default_run(), Some("mine"));
}
