//! What a target's name says about it.

use std::fmt;

/// An operating system and a processor. The C library makes no difference to a solution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Platform<'t> {
    /// As `target_os` has it.
    pub os: &'t str,
    pub arch: &'t str,
}

impl<'t> Platform<'t> {
    /// Reads a name such as `x86_64-pc-windows-msvc`, or a C++ compiler's `x86_64-w64-mingw32`.
    pub fn of(target: &'t str) -> Self {
        let has = |words: &[&str]| words.iter().any(|word| target.contains(word));
        let os = if has(&["windows", "mingw", "cygwin", "msys"]) {
            "windows"
        } else if has(&["darwin", "macos"]) {
            "macos"
        } else if has(&["linux"]) {
            "linux"
        } else {
            target.rsplit('-').next().unwrap_or(target)
        };
        Platform { os, arch: target.split('-').next().unwrap_or(target) }
    }

    pub fn is_windows(self) -> bool {
        self.os == "windows"
    }
}

impl fmt::Display for Platform<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let os = match self.os {
            "windows" => "Windows",
            "macos" => "macOS",
            "linux" => "Linux",
            other => other,
        };
        write!(f, "{os} on {}", self.arch)
    }
}

/// What the C compiler or the linker of `target` must be told for a main thread's stack of `bytes`.
/// Linux needs nothing, since it sets the stack when a program starts.
pub fn stack_argument(target: &str, bytes: u64) -> Option<String> {
    match Platform::of(target).os {
        "windows" if target.contains("msvc") => Some(format!("/STACK:{bytes}")),
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        // The linker takes whole pages, and on Apple silicon no more than this.
        "macos" => {
            Some(format!("-Wl,-stack_size,{:#x}", bytes.min(512 << 20).next_multiple_of(16 << 10)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_gets_the_stack_in_its_own_words() {
        for (target, wanted) in [
            ("x86_64-pc-windows-msvc", Some("/STACK:1073741824")),
            ("x86_64-pc-windows-gnu", Some("-Wl,--stack,1073741824")),
            ("x86_64-w64-mingw32", Some("-Wl,--stack,1073741824")),
            ("arm64-apple-darwin24.1.0", Some("-Wl,-stack_size,0x20000000")),
            ("x86_64-linux-gnu", None),
        ] {
            assert_eq!(stack_argument(target, 1 << 30).as_deref(), wanted, "{target}");
        }
    }
}
