//! `completions`: a script that teaches a shell the commands, their options and the problems.

use anyhow::Result;
use clap_complete::Shell;

use super::status::Status;
use super::terminal;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  ladle completions bash > ~/.local/share/bash-completion/completions/ladle
  ladle completions zsh > ~/.zfunc/_ladle
  ladle completions fish > ~/.config/fish/completions/ladle.fish
  ladle completions powershell | Out-String | Invoke-Expression    (a line for $PROFILE)";

/// The commands whose argument is a problem. They stand in the place of `COMMANDS` below.
const WITH_PROBLEMS: [&str; 13] = [
    "bundle", "judge", "run", "debug", "stress", "scale", "gen", "new", "open", "submit", "add",
    "history", "remove",
];

/// The names go through no expansion, since a folder can be called anything.
const BASH_PROBLEMS: &str = r#"
_ladle_with_problems() {
    _ladle "$@"
    case "${COMP_WORDS[1]}" in COMMANDS) ;; *) return ;; esac
    [[ $COMP_CWORD -lt 2 || $2 == -* || $3 == -* ]] && return
    COMPREPLY=()
    local name
    while IFS= read -r name; do
        [[ $name == "$2"* ]] || name=${name##*/}
        [[ $name == "$2"* ]] && COMPREPLY+=("$(printf %q "$name")")
    done < <("$1" list --names 2>/dev/null)
}
complete -F _ladle_with_problems -o bashdefault -o default ladle
"#;

const FISH_PROBLEMS: &str = "complete -c ladle \
    -n '__fish_seen_subcommand_from COMMANDS' \
    -a '(ladle list --names 2>/dev/null)'\n";

const ZSH_PROBLEMS: &str = r#"_ladle_problems() {
    local -a names=(${(f)"$(ladle list --names 2>/dev/null)"})
    compadd -- $names ${names:t} || _files
}

_ladle() {"#;

const POWERSHELL_PROBLEMS: &str = r#"if ($command -match '^ladle;(COMMANDS)$') {
        $encoding = [Console]::OutputEncoding
        [Console]::OutputEncoding = [Text.Encoding]::UTF8
        $names = @(ladle list --names 2>$null)
        [Console]::OutputEncoding = $encoding
        $completions += @($names + ($names -replace '.*/') | Select-Object -Unique |
            Where-Object { $_ -match '^[\w/.-]+$' } | ForEach-Object { [CompletionResult]::new($_) })
    }

    $completions.Where"#;

pub fn run(args: Args, mut command: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ladle", &mut script);
    let script = String::from_utf8(script)?;
    let listing = |part: &str, separator| part.replace("COMMANDS", &WITH_PROBLEMS.join(separator));
    let script = match args.shell {
        Shell::Bash => script + &listing(BASH_PROBLEMS, " | "),
        Shell::Fish => script + &listing(FISH_PROBLEMS, " "),
        Shell::Zsh => {
            script.replacen("_ladle() {", ZSH_PROBLEMS, 1).lines().map(zsh_line).collect()
        }
        Shell::PowerShell => {
            script.replacen("$completions.Where", &listing(POWERSHELL_PROBLEMS, "|"), 1)
        }
        _ => script,
    };
    terminal::verbatim(script.as_bytes())?;
    Ok(Status::Success)
}

/// A line of the script for zsh, which offers the problems where it describes that argument.
fn zsh_line(line: &str) -> String {
    let argument = line.trim_start_matches(['\'', '*', ':']);
    let is_problem = argument.starts_with("problem") || argument.starts_with("wanted");
    line.replace(":_default'", if is_problem { ":_ladle_problems'" } else { ":_default'" }) + "\n"
}
