use std::process::Command;

use judge_tests::{Ran, Scratch};

use super::stand_ins::solved;

#[test]
fn every_command_has_examples_of_its_own_options() {
    let scratch = Scratch::empty();
    let overview = scratch.ladle(&["--help"]).exits(0).stdout;
    let lines = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"submit"), "{overview}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = scratch.ladle(&[command, "--help"]).exits(0).stdout;
        let (options, examples) = help.split_once("Examples:").expect(command);
        let own = format!("ladle {command}");
        let examples: Vec<&str> = examples.lines().filter(|line| line.contains(&own)).collect();
        assert!(!examples.is_empty(), "{help}");
        let is_option = |word: &&str| word.starts_with("--") && word.ends_with(char::is_alphabetic);
        for option in examples.iter().flat_map(|line| line.split_whitespace()).filter(is_option) {
            assert!(options.contains(option), "`{command}` has no {option}");
        }
    }
}

#[test]
fn each_shell_is_taught_the_options_and_the_problems() {
    let script =
        |shell| Scratch::empty().ladle(&["completions", shell]).exits(0).stdout_has("no-follow");
    for shell in ["bash", "fish", "powershell"] {
        script(shell).stdout_has("list --names");
    }
    script("zsh").stdout_has("list --names").stdout_has(":_ladle_problems'");
}

#[test]
#[cfg_attr(any(windows, not(has = "bash")), ignore = "needs bash, and not WSL's")]
fn bash_completes_problems_without_running_their_names() {
    let scratch = solved("");
    scratch.write("solutions/codeforces/1543c/main.rs", "").write("solutions/1$(id)/main.rs", "");
    let script = r#"eval "$("$0" completions bash)"
        COMP_WORDS=("$0" submit 1) COMP_CWORD=2
        _ladle_with_problems "$0" 1 submit
        printf '%s\n' "${COMPREPLY[@]}""#;
    let mut bash = Command::new("bash");
    bash.args(["-c", script]).arg(scratch.command().get_program()).current_dir(scratch.root());
    assert_eq!(Ran::of(&mut bash, b"").exits(0).stdout, "1\\$\\(id\\)\n1543c\n");
}
