//! The trie of some words, with its suffix links. O(26) a letter.

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let automaton = AhoCorasick::new(&io.read::<Vec<String>>());
    io.println(automaton.link.len());
    for (parent, link) in automaton.parent.iter().zip(&automaton.link).skip(1) {
        writeln!(io, "{parent} {link}");
    }
    io.print_row(automaton.ends);
}
