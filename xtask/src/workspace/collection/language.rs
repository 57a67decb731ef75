//! The language of a collection's program, from its tag in `metadata.yaml` or from its name.

use std::path::Path;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SourceLanguage {
    /// With the year of its standard, such as 23.
    Cpp(u8),
    /// With the year of its standard, 99 or 11.
    C(u8),
    /// What was written for PyPy too.
    Python,
    /// Of edition 2021.
    Rust,
    /// One that ladle does not build, by its name.
    Unsupported(String),
}

impl SourceLanguage {
    pub fn of_tag(tag: &str) -> Self {
        let other = |name: &str| Self::Unsupported(name.to_owned());
        match tag {
            "cpp23" => Self::Cpp(23),
            "cpp20" => Self::Cpp(20),
            "cpp17" => Self::Cpp(17),
            "cpp14" => Self::Cpp(14),
            "c11" => Self::C(11),
            "c99" => Self::C(99),
            "python3" | "pypy3" => Self::Python,
            "rust2021" => Self::Rust,
            "java" => other("Java"),
            "nodejs" => other("JavaScript"),
            "golang" => other("Go"),
            "kotlin" => other("Kotlin"),
            "csharp" => other("C#"),
            unknown => other(unknown),
        }
    }

    /// `None` for a file that is no program, such as an answer or an editor's backup.
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(Self::of_tag(match path.extension()?.to_str()? {
            "cpp" => "cpp23",
            "c" => "c11",
            "py" => "python3",
            "rs" => "rust2021",
            "java" => "java",
            "js" => "nodejs",
            "go" => "golang",
            "kt" => "kotlin",
            "cs" => "csharp",
            _ => return None,
        }))
    }
}
