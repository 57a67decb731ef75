//! The files that a problem starts from: the workspace's own, or else those built in.

use anyhow::Result;

use crate::base::files;
use crate::base::settings::Settings;
use crate::base::site::Site;
use crate::workspace::Workspace;

/// What `main.rs` starts as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Starter {
    /// One case per input
    Single,
    /// The number of cases, then each case
    Many,
    /// Questions and replies
    Interactive,
    /// A method or a class
    Leetcode,
}

/// Why a problem got its starter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StarterReason {
    /// The user named it, now or for the file that it replaces.
    Asked,
    /// The site calls a method.
    Driver,
    Interactive,
    MultiTest(MultiTestSign),
    /// Nothing speaks for another.
    Default,
}

/// What shows that an input holds several tests, from the surest to the least.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MultiTestSign {
    /// The JSON has the `testType` for it.
    Marked,
    /// The statement speaks of a number of tests.
    Statement,
    /// The page marks off as many tests in a sample as its first line counts.
    Groups,
    /// The samples divide into that many blocks, each of which states its own size.
    SizedBlocks,
    /// The only sample divides into that many parts, and its answer has a line for each.
    LineForEach,
}

impl MultiTestSign {
    /// Whether it is enough for `multi_test = true`, on which `judge` relies to cut out a test.
    /// One test of n queries has a line for each too.
    pub fn sets_multi_test(self) -> bool {
        self != MultiTestSign::LineForEach
    }
}

/// A file in `templates/starters`, and the text, using std only, that stands in where it is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Template {
    file: &'static str,
    pub built_in: &'static str,
}

const SINGLE: &str = include_str!("starters/single.rs");
const MANY: &str = include_str!("starters/many.rs");

/// A further program beside `main.rs`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    Brute,
    Generator,
    Checker,
    Interactor,
}

impl Extra {
    /// Its file's name without the extension.
    pub fn stem(self) -> &'static str {
        match self {
            Extra::Brute => "brute",
            Extra::Generator => "gen",
            Extra::Checker => "check",
            Extra::Interactor => "talk",
        }
    }

    pub fn template(self, has_driver: bool) -> Template {
        let (file, built_in) = match self {
            Extra::Brute => ("brute.rs", SINGLE),
            Extra::Generator if has_driver => {
                ("leetcode-gen.rs", include_str!("starters/leetcode-gen.rs"))
            }
            Extra::Generator => ("gen.rs", include_str!("starters/gen.rs")),
            Extra::Checker => ("check.rs", include_str!("starters/check.rs")),
            Extra::Interactor => ("talk.rs", include_str!("starters/talk.rs")),
        };
        Template { file, built_in }
    }

    /// The template that agrees with [`Starter::Many`].
    pub fn multi_test_template(self) -> Template {
        match self {
            Extra::Brute => Template { file: "many-brute.rs", built_in: MANY },
            Extra::Generator => {
                Template { file: "many-gen.rs", built_in: include_str!("starters/many-gen.rs") }
            }
            Extra::Checker | Extra::Interactor => self.template(false),
        }
    }
}

impl Starter {
    pub const ALL: [Starter; 4] =
        [Starter::Single, Starter::Many, Starter::Interactive, Starter::Leetcode];

    /// As `--starter` takes it.
    pub fn name(self) -> &'static str {
        self.template().file.trim_end_matches(".rs")
    }

    pub fn template(self) -> Template {
        let (file, built_in) = match self {
            Starter::Single => ("single.rs", SINGLE),
            Starter::Many => ("many.rs", MANY),
            Starter::Interactive => ("interactive.rs", include_str!("starters/interactive.rs")),
            Starter::Leetcode => ("leetcode.rs", include_str!("starters/leetcode.rs")),
        };
        Template { file, built_in }
    }
}

impl Template {
    /// One in a folder that is named for the site, as in `starters/boj/single.rs`, comes first.
    pub fn text_for(self, workspace: &Workspace, site: Option<&Site>) -> Result<String> {
        let starters = workspace.root.join("templates").join("starters");
        let names = site.into_iter().flat_map(|site| [&site.name].into_iter().chain(&site.aliases));
        let folders = names.map(|name| starters.join(name)).chain([starters.clone()]);
        match folders.map(|folder| folder.join(self.file)).find(|path| path.exists()) {
            Some(own) => files::read_text(&own),
            None => Ok(self.built_in.to_owned()),
        }
    }
}

/// Makes a starter read and write the files that the problem names.
pub fn with_named_files(source: &str, settings: &Settings) -> String {
    let open = |verb: &str, name: &String| format!("std::fs::File::{verb}({name:?}).unwrap()");
    let (input, output) = (&settings.input_file, &settings.output_file);
    let io = match (input, output) {
        (None, None) => return source.to_owned(),
        (Some(input), Some(output)) => format!("Io::files({input:?}, {output:?})"),
        (Some(input), None) => format!("Io::from_file({input:?})"),
        (None, Some(output)) => format!("Io::new(std::io::stdin(), {})", open("create", output)),
    };
    if source.contains("Io::stdio()") {
        return source.replace("Io::stdio()", &io);
    }
    let streams = [("(io::stdin())", "open", input), ("(io::stdout())", "create", output)];
    streams.into_iter().fold(source.to_owned(), |source, (stream, verb, name)| match name {
        Some(name) => source.replace(stream, &format!("({})", open(verb, name))),
        None => source,
    })
}
