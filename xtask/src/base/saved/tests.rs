use tempfile::TempDir;

use super::migration::Rescued;
use super::*;

/// A user's home, with the workspace `대회 1` and the folder `data` in it.
struct Home {
    _guard: TempDir,
    path: PathBuf,
}

const SAVED: &str = "대회 1/judge-tests/saved";
const CACHE: &str = "대회 1/target/ladle";

impl Home {
    fn new() -> Self {
        let guard = tempfile::tempdir().unwrap();
        Home { path: dunce::canonicalize(guard.path()).unwrap(), _guard: guard }
    }

    fn saved(&self, workspace: &str) -> Saved {
        Saved::in_workspace(&self.path.join(workspace), Saved::of_user(&self.path.join("data")))
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path.join(name.split('/').collect::<PathBuf>());
        files::write_atomic(&path, text.as_ref()).unwrap();
        path
    }

    /// Leaves `text` in a file to which cfa4b89 wrote `bundle`.
    fn write_with_receipt(&self, cache: &str, name: &str, bundle: &str, text: &str) -> PathBuf {
        let file = self.write(name, text);
        let receipt = receipt::receipt(&self.path.join(cache), &file);
        files::write_atomic(&receipt, files::fingerprint([bundle]).as_bytes()).unwrap();
        file
    }

    fn migrate(&self, cache: &str, is_chosen: bool) -> Result<Option<Rescued>> {
        migration::run(&self.path.join(cache), is_chosen, &self.saved("대회 1"))
    }

    /// `name: text` for each file below `folder`, but for ladle's own records.
    fn listing(&self, folder: &str) -> Vec<String> {
        let folder = self.path.join(folder);
        let walk = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        let line = |path: &Path| {
            let name = files::slashed(path.strip_prefix(&folder).ok()?);
            let is_record = [WRITTEN, ".git", "ladle-"].iter().any(|it| name.starts_with(it));
            let text = fs::read_to_string(path).ok().filter(|_| !is_record)?;
            Some(format!("{name}: {text}"))
        };
        walk.filter_map(|entry| line(entry.path())).collect()
    }

    fn with_old_cache(cache: &str) -> Self {
        let home = Home::new();
        home.write_with_receipt(cache, &format!("{cache}/submissions/boj/1.rs"), "one", "one");
        home.write_with_receipt(cache, &format!("{cache}/submissions/풀이.rs"), "two", "edited");
        home.write_with_receipt(cache, "대회 1/out.rs", "out", "out");
        home.write(&format!("{cache}/submissions/older.rs"), "no receipt");
        home.write(&format!("{cache}/replaced/0123abcd.rs"), "replaced");
        home.write(&format!("{cache}/outputs/p-3f9c2e/.scores.json"), "{}");
        home.write(&format!("{cache}/outputs/p-3f9c2e/big/1.txt"), "output");
        home
    }
}

const MIGRATED: [&str; 6] = [
    "outputs/p-3f9c2e/.scores.json: {}",
    "outputs/p-3f9c2e/big/1.txt: output",
    "replaced/0123abcd.rs: replaced",
    "submissions/boj/1.rs: one",
    "submissions/older.rs: no receipt",
    "submissions/풀이.rs: edited",
];

#[test]
fn a_submission_is_replaced_until_it_is_edited() {
    let home = Home::new();
    let submit = |text| home.saved("대회 1").submission("1.5", text).unwrap();
    let first = submit("a").file;
    assert_eq!(submit("b"), Submission { file: first.clone(), spared: None });
    fs::write(&first, "mine").unwrap();
    let second = submit("c");
    assert_eq!(second.spared, Some(first));
    assert_eq!(submit("d").file, second.file);
    assert_eq!(home.listing(SAVED), ["submissions/1.5.2.rs: d", "submissions/1.5.rs: mine"]);

    fs::write(&second.file, b"// \xc7\xd1").unwrap();
    assert!(submit("e").file.ends_with("1.5.3.rs"));
    assert_eq!(fs::read(&second.file).unwrap(), b"// \xc7\xd1");
}

#[test]
fn a_submission_with_no_receipt_is_the_users() {
    let home = Home::new();
    home.write(&format!("{SAVED}/submissions/p.rs"), "mine");
    home.saved("대회 1").submission("p", "new").unwrap();
    assert_eq!(home.listing(SAVED), ["submissions/p.2.rs: new", "submissions/p.rs: mine"]);
}

#[test]
fn receipts_move_with_their_workspace() {
    let home = Home::new();
    home.saved("old").note_written(&home.write("old/out.rs", "text"), "text");
    fs::rename(home.path.join("old"), home.path.join("new")).unwrap();
    assert_eq!(home.saved("new").is_unchanged(&home.path.join("new/out.rs")), Some(true));
    assert_eq!(home.saved("new").is_unchanged(&home.write("new/out.rs", "edit")), Some(false));
    assert_eq!(home.saved("new").is_unchanged(&home.write("new/other.rs", "text")), None);
}

#[test]
fn no_backup_replaces_another() {
    let home = Home::new();
    for text in ["first", "second", "first"] {
        let copy = home.saved("대회 1").back_up(&home.write("out.rs", text)).unwrap();
        assert_eq!(fs::read_to_string(copy).unwrap(), text);
    }
    assert_eq!(home.listing(SAVED), ["replaced/out.2.rs: second", "replaced/out.rs: first"]);
    assert_eq!(fs::read_to_string(home.path.join(SAVED).join(".gitignore")).unwrap(), "*\n");
}

#[test]
fn the_migration_empties_the_cache_and_keeps_what_receipts_say() {
    let home = Home::with_old_cache(CACHE);
    let (saved, folder) = (home.saved("대회 1"), home.path.join(SAVED));
    fs::create_dir(home.path.join(CACHE).join("submissions/empty")).unwrap();
    let rescued = Rescued { count: 3, folder: folder.clone() };
    assert_eq!(home.migrate(CACHE, false).unwrap(), Some(rescued));
    assert_eq!(home.listing(SAVED), MIGRATED);
    assert_eq!(fs::read_dir(home.path.join(CACHE)).unwrap().count(), 1, "only the stamp is left");

    let state = |name| saved.is_unchanged(&folder.join("submissions").join(name));
    assert_eq!(["boj/1.rs", "풀이.rs", "older.rs"].map(state), [Some(true), Some(false), None]);
    assert_eq!(saved.is_unchanged(&home.path.join("대회 1/out.rs")), Some(true));
    assert_eq!(home.migrate(CACHE, false).unwrap(), None);
}

#[test]
fn with_nothing_to_migrate_nothing_is_written() {
    let home = Home::new();
    assert_eq!(home.migrate(CACHE, false).unwrap(), None);
    assert_eq!(fs::read_dir(&home.path).unwrap().count(), 0);
}

#[test]
fn a_migration_that_was_cut_short_is_completed() {
    for folder in [SUBMISSIONS, REPLACED, OUTPUTS, WRITTEN] {
        let home = Home::with_old_cache(CACHE);
        let obstacle = home.write(&format!("{SAVED}/{folder}"), "");
        let error = home.migrate(CACHE, false).unwrap_err();
        assert!(error.to_string().starts_with("keep "), "{error}");
        fs::remove_file(obstacle).unwrap();
        // This one was copied, and not yet removed.
        home.write(&format!("{SAVED}/submissions/풀이.rs"), "edited");
        home.migrate(CACHE, false).unwrap();
        assert_eq!(home.listing(SAVED), MIGRATED, "{folder}");
        assert_eq!(home.listing(CACHE), [""; 0], "{folder}");
    }
}

#[test]
fn what_an_older_ladle_writes_later_replaces_nothing() {
    let home = Home::new();
    for text in ["first", "second"] {
        home.write(&format!("{CACHE}/submissions/p.rs"), text);
        home.migrate(CACHE, false).unwrap();
    }
    assert_eq!(home.listing(SAVED), ["submissions/p.2.rs: second", "submissions/p.rs: first"]);
}

#[test]
fn a_chosen_cache_keeps_the_users_files_and_serves_every_workspace() {
    let home = Home::with_old_cache("shared");
    for name in ["outputs/p/1.txt", "replaced/a.rs", "submissions/notes.md"] {
        home.write(&format!("shared/{name}"), "mine");
    }
    home.migrate("shared", true).unwrap();
    assert_eq!(home.listing("data/saved"), MIGRATED);
    let left = [
        "outputs/p/1.txt: mine",
        "replaced/a.rs: mine",
        "submissions/notes.md: mine",
        "submissions/older.rs: no receipt",
    ];
    assert_eq!(home.listing("shared"), left);
    assert_eq!(home.migrate("shared", true).unwrap(), None);

    let another = home.saved("another");
    assert!(another.outputs("p-3f9c2e").join(SCORES).is_file());
    assert_eq!(another.is_unchanged(&home.path.join("대회 1/out.rs")), Some(true));
}

#[test]
fn a_file_that_is_in_its_place_already_stays() {
    let home = Home::with_old_cache(SAVED);
    home.migrate(SAVED, true).unwrap();
    assert_eq!(home.listing(SAVED), MIGRATED);
}
