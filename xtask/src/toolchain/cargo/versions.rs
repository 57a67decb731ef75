//! How Cargo names packages and their versions.

use cargo_metadata::semver::{Version, VersionReq};

/// Whether `version` is of the same series as `other`, which may be as short as `0.14` or `1`.
pub fn is_compatible(version: &str, other: &str) -> bool {
    let length = if other.starts_with("0.") { 2 } else { 1 };
    let series: Vec<&str> = other.split('.').take(length).collect();
    let series = VersionReq::parse(&series.join(".")).unwrap_or(VersionReq::STAR);
    Version::parse(version).is_ok_and(|version| series.matches(&version))
}

/// What code calls the library of a site's package.
pub fn library_name(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".to_owned() } else { package.replace('-', "_") }
}

/// What `--package` takes for a package's id. Before 1.77, an id is `name version (source)`.
pub fn package_spec(id: &str) -> String {
    match id.strip_suffix(')').map(|old| old.splitn(3, ' ').collect::<Vec<_>>()).as_deref() {
        Some([name, version, _source]) => format!("{name}@{version}"),
        _ => id.to_owned(),
    }
}

/// The requirement for a site's `version` of a crate.
pub fn requirement(version: &str) -> String {
    if is_exact(version) { format!("={version}") } else { version.to_owned() }
}

/// Whether a site's crate is known to the patch, as `0.14.0` is and `0.14` is not.
pub fn is_exact(version: &str) -> bool {
    version.split('.').count() > 2
}
