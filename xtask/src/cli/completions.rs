//! `completions`: a script that teaches a shell the commands, their options and the problems.

use anyhow::Result;
use clap_complete::Shell;

use super::{Status, terminal};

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
  ladle completions powershell >> $PROFILE";

/// The names go through no expansion, since a folder can be called anything.
const BASH_PROBLEMS: &str = r#"
_ladle_with_problems() {
    _ladle "$@"
    case "${COMP_WORDS[1]}" in bundle | judge | stress | submit | add) ;; *) return ;; esac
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
    -n '__fish_seen_subcommand_from bundle judge stress submit add' \
    -a '(ladle list --names 2>/dev/null)'\n";

pub fn run(args: Args, mut command: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ladle", &mut script);
    match args.shell {
        Shell::Bash => script.extend(BASH_PROBLEMS.bytes()),
        Shell::Fish => script.extend(FISH_PROBLEMS.bytes()),
        _ => {}
    }
    terminal::verbatim(&script)?;
    Ok(Status::Success)
}
