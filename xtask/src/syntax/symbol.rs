//! Interned text, which is copied, compared and hashed as one pointer.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::{fmt, ptr};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::lock::locked;

/// The text of a token. Each distinct text is stored once, for the life of the process.
///
/// Its hash differs from run to run, so no output may follow the order of a map with such keys.
#[derive(Clone, Copy)]
pub struct Symbol(&'static &'static str);

static EMPTY: &str = "";

static INTERNED: LazyLock<Mutex<FxHashMap<&str, Symbol>>> =
    LazyLock::new(|| Mutex::new([("", Symbol(&EMPTY))].into_iter().collect()));

/// Makes symbols while it holds the lock on them all, which is quicker for a whole file.
pub struct Interner {
    interned: MutexGuard<'static, FxHashMap<&'static str, Symbol>>,
    /// Half of all tokens are one character.
    by_byte: [Option<Symbol>; 128],
}

impl Interner {
    /// No other symbol can be made until it is dropped.
    pub fn lock() -> Self {
        Interner { interned: lock(), by_byte: [None; 128] }
    }

    #[inline]
    pub fn symbol(&mut self, text: &str) -> Symbol {
        match *text.as_bytes() {
            [byte] => *self.by_byte[usize::from(byte)]
                .get_or_insert_with(|| intern(&mut self.interned, text)),
            _ => intern(&mut self.interned, text),
        }
    }

    /// See [`Symbol::identifier`].
    #[inline]
    pub fn identifier(&mut self, text: &str) -> Symbol {
        if text.is_ascii() {
            self.symbol(text)
        } else {
            self.symbol(&text.nfc().collect::<String>())
        }
    }
}

fn lock() -> MutexGuard<'static, FxHashMap<&'static str, Symbol>> {
    locked(&INTERNED)
}

fn intern(interned: &mut FxHashMap<&'static str, Symbol>, text: &str) -> Symbol {
    if let Some(&known) = interned.get(text) {
        return known;
    }
    let text: &'static str = Box::leak(text.into());
    let symbol = Symbol(Box::leak(Box::new(text)));
    interned.insert(text, symbol);
    symbol
}

impl Symbol {
    pub fn new(text: &str) -> Self {
        intern(&mut lock(), text)
    }

    /// An identifier in Unicode's form NFC, as rustc compares them: `한` is the same name whether
    /// it is saved as one syllable or, as macOS may, as three letters.
    pub fn identifier(text: &str) -> Self {
        Interner::lock().identifier(text)
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// `r#type` and `type` are one name.
    #[inline]
    pub fn unraw(self) -> Self {
        self.strip_prefix("r#").map_or(self, Self::new)
    }
}

impl Default for Symbol {
    fn default() -> Self {
        Symbol(&EMPTY)
    }
}

impl Deref for Symbol {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Symbol {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl PartialEq<&str> for Symbol {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self.0 == other
    }
}

impl Hash for Symbol {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        ptr::hash(self.0, hasher);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
