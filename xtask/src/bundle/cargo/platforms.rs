//! The platforms that a bundle may be compiled for: those of the sites, and those of contestants.

use std::env::consts;

/// For each `cfg` option, the values that it has on some of them.
const VALUES: [(&str, &[&str]); 7] = [
    ("target_os", &["linux", "windows", "macos"]),
    ("target_family", &["unix", "windows"]),
    ("target_vendor", &["unknown", "pc", "apple"]),
    ("target_env", &["gnu", "musl", "msvc", ""]),
    ("target_abi", &["", "llvm"]),
    ("target_arch", &["x86_64", "x86", "aarch64"]),
    ("target_pointer_width", &["32", "64"]),
];

/// What `name = "value"` is on every such platform, if it is the same on all. On any other machine
/// nothing is known, so that the bundle runs there too.
pub fn settled(name: &str, value: &str) -> Option<bool> {
    let is_listed = |name: &str, value: &str| {
        let (_, values) = VALUES.iter().find(|(option, _)| *option == name)?;
        Some(values.contains(&value))
    };
    if !is_listed("target_os", consts::OS)? || !is_listed("target_arch", consts::ARCH)? {
        return None;
    }
    match (name, value) {
        ("target_endian", _) => Some(value == "little"),
        ("target_has_atomic", "8" | "16" | "32" | "64" | "ptr") => Some(true),
        _ => (!is_listed(name, value)?).then_some(false),
    }
}
