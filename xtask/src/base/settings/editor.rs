//! Tells whether the editor of `ladle.toml` runs in a terminal.

use std::path::Path;

use super::config::Config;

/// For any other, `editor_in_terminal` says so.
const IN_TERMINAL: [&str; 16] = [
    "vi", "vim", "nvim", "lvim", "hx", "helix", "kak", "nano", "pico", "micro", "edit", "joe",
    "ne", "mg", "vis", "mcedit",
];
/// How Emacs is told to stay in the terminal.
const TERMINAL_FLAGS: [&str; 4] = ["-nw", "--no-window-system", "-t", "--tty"];

impl Config {
    pub fn has_terminal_editor(&self) -> bool {
        let is_known = || self.editor.as_deref().is_some_and(is_terminal_editor);
        self.editor_in_terminal.unwrap_or_else(is_known)
    }
}

fn is_terminal_editor(words: &[String]) -> bool {
    let program = Path::new(&words[0]).file_stem().unwrap_or_default();
    let program = program.to_string_lossy().to_lowercase();
    if program.starts_with("emacs") {
        return words.iter().any(|word| TERMINAL_FLAGS.contains(&word.as_str()));
    }
    IN_TERMINAL.contains(&program.as_str())
}
