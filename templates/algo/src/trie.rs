//! A tree of prefixes, for words or for the bits of numbers.
//!
//! ```
//! let mut words = algo::trie::Trie::new(b'a'..=b'z');
//! for word in ["soup", "so", "sole"] {
//!     words.insert(word.bytes());
//! }
//! assert_eq!((words.count(b"so"), words.count_prefix(b"so"), words.count(b"sou")), (1, 3, 0));
//! let node = words.find(b"so").unwrap();
//! assert!(words.children(node).map(|(letter, _)| letter).eq(*b"lu"));
//! ```

use std::{borrow::Borrow, ops::RangeInclusive};

/// Words with repeats, over an alphabet of σ consecutive bytes. Each prefix is a node, numbered
/// from 0 for the empty one as they first appear, and takes 4σ + 4 bytes. A word costs
/// O(its length).
#[derive(Clone, Debug)]
pub struct Trie {
    alphabet: RangeInclusive<u8>,
    /// A row of `width` for each node: how many words start with it, then its children, 0 for none.
    table: Vec<u32>,
    width: usize,
}

impl Trie {
    /// An empty trie, as for `b'a'..=b'z'` or `0..=1`.
    pub fn new(alphabet: RangeInclusive<u8>) -> Self {
        let width = alphabet.len() + 1;
        Self { alphabet, table: vec![0; width], width }
    }

    /// The number of nodes ever made, to size a vector of your own data. O(1).
    pub fn node_count(&self) -> usize {
        self.table.len() / self.width
    }

    /// Adds one copy of `word`, and returns its node. Panics on a letter outside the alphabet.
    #[track_caller]
    pub fn insert(&mut self, word: impl IntoIterator<Item = impl Borrow<u8>>) -> usize {
        let mut node = 0;
        self.table[0] += 1;
        for letter in word {
            let Some(slot) = self.slot(node, *letter.borrow()) else {
                panic!("the byte {} is not within {:?}", letter.borrow(), self.alphabet);
            };
            if self.table[slot] == 0 {
                self.table[slot] = self.node_count() as u32;
                self.table.resize(self.table.len() + self.width, 0);
            }
            node = self.table[slot] as usize;
            self.table[node * self.width] += 1;
        }
        node
    }

    /// Takes out one copy of `word`, and says whether there was one.
    pub fn remove(&mut self, word: impl IntoIterator<Item = impl Borrow<u8>> + Clone) -> bool {
        if self.count(word.clone()) == 0 {
            return false;
        }
        let mut node = 0;
        self.table[0] -= 1;
        for letter in word {
            node = self.child(node, *letter.borrow()).unwrap();
            self.table[node * self.width] -= 1;
        }
        true
    }

    /// The node for one more letter; `None` if no word goes on so. O(1).
    #[inline]
    pub fn child(&self, node: usize, letter: u8) -> Option<usize> {
        let child = self.table[self.slot(node, letter)?] as usize;
        (child != 0 && self.words_through(child) > 0).then_some(child)
    }

    /// Each letter with which some word goes on from `node`, in order, and its node. O(σ).
    pub fn children(&self, node: usize) -> impl Iterator<Item = (u8, usize)> + '_ {
        self.alphabet.clone().filter_map(move |letter| Some((letter, self.child(node, letter)?)))
    }

    /// How many words start with the prefix of `node`. O(1).
    pub fn words_through(&self, node: usize) -> usize {
        self.table[node * self.width] as usize
    }

    /// How many words end at `node`. O(σ).
    pub fn words_at(&self, node: usize) -> usize {
        let longer: usize = self.children(node).map(|(_, child)| self.words_through(child)).sum();
        self.words_through(node) - longer
    }

    /// The node of `prefix`; `None` if it has letters and no word starts with them.
    pub fn find(&self, prefix: impl IntoIterator<Item = impl Borrow<u8>>) -> Option<usize> {
        prefix.into_iter().try_fold(0, |node, letter| self.child(node, *letter.borrow()))
    }

    /// The number of copies of `word`.
    pub fn count(&self, word: impl IntoIterator<Item = impl Borrow<u8>>) -> usize {
        self.find(word).map_or(0, |node| self.words_at(node))
    }

    /// How many words start with `prefix`.
    pub fn count_prefix(&self, prefix: impl IntoIterator<Item = impl Borrow<u8>>) -> usize {
        self.find(prefix).map_or(0, |node| self.words_through(node))
    }

    #[inline]
    fn slot(&self, node: usize, letter: u8) -> Option<usize> {
        let column = usize::from(letter.wrapping_sub(*self.alphabet.start())) + 1;
        (column < self.width).then_some(node * self.width + column)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_a_list_of_words() {
        let mut random = crate::random::Random::new(1);
        let (mut trie, mut words) = (super::Trie::new(b'b'..=b'c'), Vec::<String>::new());
        for round in 0..2000 {
            let (word, asked) =
                (random.string(round % 5, "bc"), random.string(round % 4, "abbbcccd"));
            if random.chance(0.4) {
                assert_eq!(Some(trie.insert(word.bytes())), trie.find(word.as_bytes()));
                words.push(word);
            } else {
                let removed =
                    words.iter().position(|other| *other == word).map(|at| words.remove(at));
                assert_eq!(trie.remove(word.bytes()), removed.is_some());
            }
            assert_eq!(
                trie.count(asked.bytes()),
                words.iter().filter(|&word| *word == asked).count()
            );
            let starting = words.iter().filter(|word| word.starts_with(&asked)).count();
            assert_eq!(trie.count_prefix(asked.bytes()), starting);
            assert_eq!(trie.find(asked.bytes()).is_some(), starting > 0 || asked.is_empty());
        }
    }
}
