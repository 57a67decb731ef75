//! Reads files as people save them, and writes files so that none is ever half written.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use anyhow::{Context, Result, anyhow};
use encoding_rs::UTF_8;
use tempfile::NamedTempFile;

use crate::base::{in_use, text};

/// The largest source or settings file that is read, in bytes.
pub const TEXT_LIMIT: u64 = 16 << 20;

/// Reads UTF-8, or UTF-16 with a byte order mark. The mark goes, and CRLF becomes LF.
pub fn read_text(path: &Path) -> Result<String> {
    decode_file(&read_bytes(path)?, path)
}

/// Decodes the content of `path`, whose name is worked out only for an error.
pub fn decode_file(bytes: &[u8], path: &Path) -> Result<String> {
    decode(bytes, "").or_else(|_| decode(bytes, &shown(path)))
}

/// Reads a file of at most [`TEXT_LIMIT`] bytes.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        read_bounded(&file, file.metadata()?.len())
    };
    read().with_context(|| format!("cannot read {}", shown(path)))
}

/// Reads to the end, which must come within [`TEXT_LIMIT`] bytes. `likely_size` may be 0.
pub fn read_bounded(source: impl Read, likely_size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(likely_size.min(TEXT_LIMIT) as usize + 1);
    if source.take(TEXT_LIMIT + 1).read_to_end(&mut bytes)? as u64 > TEXT_LIMIT {
        return Err(io::Error::other(format!("it is past the limit of {} MiB", TEXT_LIMIT >> 20)));
    }
    Ok(bytes)
}

/// Decodes as [`read_text`] does. `origin` names the bytes in an error.
pub fn decode(bytes: &[u8], origin: &str) -> Result<String> {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if malformed {
        let (line, _) = text::line_and_column(&text, text.find('\u{fffd}').unwrap_or(0));
        let name = encoding.name();
        return Err(anyhow!("{origin}:{line}: this is not {name} text; save the file as UTF-8"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into_owned() })
}

/// Creates or replaces `path` in one step, making its folder if need be.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if is_device(path) {
            // Not `fs::write`, since a device cannot be truncated.
            return File::options().write(true).open(path)?.write_all(bytes);
        }
        // Follow a link, so that the file behind it is replaced and not the link itself.
        let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = draft(&target, bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        replace(draft, &target)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Whether `path` is a device or a pipe, such as `/dev/null` or Windows's `NUL`.
pub fn is_device(path: &Path) -> bool {
    // Windows has no metadata for `NUL`, but makes the full path `\\.\NUL` of it.
    let full = std::path::absolute(path).unwrap_or_default();
    match full.components().next() {
        Some(Component::Prefix(start)) if matches!(start.kind(), Prefix::DeviceNS(_)) => {
            // `\\.\C:\a.rs` is an ordinary file.
            !start.as_os_str().as_encoded_bytes().ends_with(b":")
        }
        _ => fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()),
    }
}

/// Creates or replaces `to` in one step, with a copy of the file `from`.
pub fn copy_atomic(from: &Path, to: &Path) -> Result<()> {
    let copy = || {
        let mut draft = draft(to, b"")?;
        io::copy(&mut File::open(from)?, draft.as_file_mut())?;
        replace(draft, to)
    };
    copy().with_context(|| format!("cannot write {}", shown(to)))
}

/// Creates `path` in one step. Where it exists already, leaves it alone and returns `false`.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool> {
    let write = || create(draft(path, bytes)?, path);
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// As [`write_new`], with a copy of the file `from`. It is on the disk when this returns, so the
/// original may go.
pub fn copy_new(from: &Path, to: &Path) -> Result<bool> {
    let copy = || {
        let (mut original, mut draft) = (File::open(from)?, draft(to, b"")?);
        io::copy(&mut original, draft.as_file_mut())?;
        draft.as_file().set_modified(original.metadata()?.modified()?)?;
        draft.as_file().sync_all()?;
        create(draft, to)
    };
    copy().with_context(|| format!("cannot copy {} to {}", shown(from), shown(to)))
}

/// Whether both files can be read, and hold the same bytes.
pub fn are_equal(one: &Path, other: &Path) -> bool {
    fs::read(other).is_ok_and(|bytes| fs::read(one).is_ok_and(|own| own == bytes))
}

fn create(draft: NamedTempFile, target: &Path) -> io::Result<bool> {
    match draft.persist_noclobber(target) {
        Ok(_) => Ok(true),
        Err(refused) if refused.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(refused) => Err(refused.error),
    }
}

/// Unlike tempfile's `persist`, std's `rename` can replace a file that is being read on Windows.
fn replace(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let mut draft = draft.into_temp_path();
    in_use::retry(|| fs::rename(&draft, target))?;
    draft.disable_cleanup(true);
    Ok(())
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where tempfile's own would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    Ok(draft)
}

/// Where the user's programs keep one kind of file: the folder that `xdg_variable` or Windows
/// names, or else `below_home`.
pub fn user_folder(xdg_variable: &str, below_home: &str) -> Option<PathBuf> {
    let stated = [xdg_variable, "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
    let stated = stated.map(PathBuf::from).find(|path| path.is_absolute());
    stated.or_else(|| Some(std::env::home_dir()?.join(below_home)))
}

/// Where ladle keeps what belongs to the user and to no workspace, and must outlast the cache.
pub fn data_folder() -> Option<PathBuf> {
    if let Some(stated) = std::env::var_os("LADLE_DATA").filter(|path| !path.is_empty()) {
        return Some(stated.into());
    }
    let below_home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    Some(user_folder("XDG_DATA_HOME", below_home)?.join("ladle"))
}

/// The nearest file called `name` in `folder` or above it.
pub fn find_above(folder: &Path, name: &str) -> Option<PathBuf> {
    folder.ancestors().map(|above| above.join(name)).find(|path| path.is_file())
}

/// Whether the name ends in `.rs`, in whatever capitals.
pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

/// A path as messages show it: from the current folder where it lies below that, with `/`.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inner) if inner.as_os_str().is_empty() => ".".to_owned(),
        Ok(inner) if inner.is_relative() => text::printable(&slashed(inner)),
        _ if path.is_relative() => text::printable(&slashed(path)),
        _ => text::printable(&path.to_string_lossy()),
    }
}

/// A relative path with `/` between its parts, on every platform.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Drops `.` and `x/..` from a path, for display. Links are not followed.
pub fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    tidy
}

/// A name for a cache entry that changes whenever any of `parts` does.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for part in parts {
        hasher.update(&part.as_ref().len().to_le_bytes());
        hasher.update(part.as_ref());
    }
    format!("{:032x}", hasher.digest128())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_text_reads_like_clean_text() {
        let wide = "\u{feff}풀이\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(decode(&wide.collect::<Vec<_>>(), "a").unwrap(), "풀이\n");
        assert_eq!(decode("\u{feff}풀이\r\n".as_bytes(), "a").unwrap(), "풀이\n");
    }

    #[test]
    fn a_legacy_encoding_is_named_with_its_line() {
        let error = decode(b"ok\n// \xc7\xd1", "main.rs").unwrap_err().to_string();
        assert_eq!(error, "main.rs:2: this is not UTF-8 text; save the file as UTF-8");
    }

    #[test]
    fn only_write_atomic_replaces_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/a.txt");
        assert!(write_new(&path, b"first").unwrap());
        assert!(!write_new(&path, b"second").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        write_atomic(&path, b"third").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"third");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_replaced_while_another_program_reads_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("built.json");
        write_atomic(&path, b"old").unwrap();
        let reader = File::open(&path).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(200));
                assert_eq!(io::read_to_string(reader).unwrap(), "old");
            });
            write_atomic(&path, b"new").unwrap();
        });
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
