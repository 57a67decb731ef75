//! Parses the formulas of a statement, such as `1 <= k <= min(n, nums[i].length)`.

/// Bounds the parser's recursion. No real formula nests nearly as deep.
const DEEPEST: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Formula {
    Number(i128),
    Name(Name),
    /// One of `+ - * / % ^`.
    Binary(Box<Formula>, char, Box<Formula>),
    Call(String, Vec<Formula>),
}

/// A word with what follows it, as in `grid[i].length`.
#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    pub word: String,
    pub suffixes: Vec<Suffix>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Suffix {
    Letter(char),
    Index(usize),
    Length,
    Val,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

const COMPARISONS: [(&str, Comparison); 11] = [
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("≠", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
    ("＝", Comparison::Equal),
];

/// `1 <= m, n <= 9` has three lists of operands, and a comparison between each two.
#[derive(Debug)]
pub struct Chain {
    pub operands: Vec<Vec<Formula>>,
    pub comparisons: Vec<Comparison>,
}

impl Formula {
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Formula::Number(_) => Vec::new(),
            Formula::Name(name) => vec![name],
            Formula::Binary(left, _, right) => [left.names(), right.names()].concat(),
            Formula::Call(_, arguments) => arguments.iter().flat_map(Formula::names).collect(),
        }
    }

    /// Its word, if it is no more than one.
    pub fn word(&self) -> Option<&str> {
        match self {
            Formula::Name(name) if name.suffixes.is_empty() => Some(&name.word),
            _ => None,
        }
    }
}

/// Each method reads one thing from the start of `rest`. After `None`, `rest` may be anywhere.
#[derive(Clone, Copy)]
pub struct FormulaParser<'t> {
    pub rest: &'t str,
    depth: usize,
}

impl<'t> FormulaParser<'t> {
    pub fn new(text: &'t str) -> Self {
        FormulaParser { rest: text, depth: 0 }
    }

    /// Whether no more than a full stop is left.
    pub fn is_done(&self) -> bool {
        self.rest.trim_matches([' ', '.', '。', ';', '；', ',', '，']).is_empty()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Reads nothing unless `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain { operands: vec![self.list()?], comparisons: Vec::new() };
        while let Some((comparison, list)) = self.attempt(|it| Some((it.comparison()?, it.list()?)))
        {
            chain.comparisons.push(comparison);
            chain.operands.push(list);
        }
        (!chain.comparisons.is_empty()).then_some(chain)
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        COMPARISONS.into_iter().find(|(sign, _)| self.eat(sign)).map(|(_, it)| it)
    }

    /// `[a, b]`
    pub fn bracketed(&mut self) -> Option<Vec<Formula>> {
        self.eat("[").then(|| self.list())?.filter(|_| self.eat("]"))
    }

    fn list(&mut self) -> Option<Vec<Formula>> {
        let mut list = vec![self.sum()?];
        let next =
            |it: &mut Self| (it.eat(",") || it.eat("，") || it.eat("、")).then(|| it.sum())?;
        while let Some(formula) = self.attempt(next) {
            list.push(formula);
        }
        Some(list)
    }

    pub fn sum(&mut self) -> Option<Formula> {
        self.depth += 1;
        let sum = (self.depth <= DEEPEST).then(|| self.operations("+-", Self::product))?;
        self.depth -= 1;
        sum
    }

    fn product(&mut self) -> Option<Formula> {
        self.operations("*×/%", Self::signed)
    }

    fn operations(
        &mut self,
        signs: &str,
        operand: fn(&mut Self) -> Option<Formula>,
    ) -> Option<Formula> {
        let mut left = operand(self)?;
        let next = |it: &mut Self| {
            let sign = signs.chars().find(|sign| it.eat(&sign.to_string()))?;
            Some((if sign == '×' { '*' } else { sign }, operand(it)?))
        };
        while let Some((sign, right)) = self.attempt(next) {
            left = binary(left, sign, right);
        }
        Some(left)
    }

    fn signed(&mut self) -> Option<Formula> {
        let is_negative = self.eat("-");
        let mut value = self.atom()?;
        if let Some(exponent) = self.attempt(|it| it.eat("^").then(|| it.atom())?) {
            value = binary(value, '^', exponent);
        }
        Some(if is_negative { binary(Formula::Number(0), '-', value) } else { value })
    }

    fn atom(&mut self) -> Option<Formula> {
        if self.eat("(") {
            return self.sum().filter(|_| self.eat(")"));
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return self.number();
        }
        let word = self.word()?.to_owned();
        if self.rest.starts_with('(') && self.eat("(") {
            return Some(Formula::Call(word, self.list().filter(|_| self.eat(")"))?));
        }
        let suffixes = std::iter::from_fn(|| self.attempt(Self::suffix)).collect();
        Some(Formula::Name(Name { word, suffixes }))
    }

    /// Also `1.0`, `1e9`, `10,000` and `2n`.
    fn number(&mut self) -> Option<Formula> {
        let mut digits = self.take(|c| c.is_ascii_digit()).to_owned();
        let thousands = |it: &mut Self| {
            it.rest = it.rest.strip_prefix(',')?;
            Some(it.take(|c| c.is_ascii_digit())).filter(|group| *group == "000")
        };
        while let Some(group) = self.attempt(thousands) {
            digits += group;
        }
        let number = Formula::Number(digits.parse().ok()?);
        let digits_after = |it: &mut Self, mark: char| {
            it.rest = it.rest.strip_prefix(mark)?;
            Some(it.take(|c| c.is_ascii_digit())).filter(|digits| !digits.is_empty())
        };
        if let Some(fraction) = self.attempt(|it| digits_after(it, '.')) {
            return fraction.bytes().all(|digit| digit == b'0').then_some(number);
        }
        if let Some(exponent) = self.attempt(|it| digits_after(it, 'e')) {
            let power = binary(Formula::Number(10), '^', Formula::Number(exponent.parse().ok()?));
            return Some(binary(number, '*', power));
        }
        let is_factor =
            |it: &mut Self| it.word().filter(|word| word.len() == 1 && !it.rest.starts_with('^'));
        Some(match self.attempt(is_factor) {
            Some(word) => binary(
                number,
                '*',
                Formula::Name(Name { word: word.to_owned(), suffixes: Vec::new() }),
            ),
            None => number,
        })
    }

    fn suffix(&mut self) -> Option<Suffix> {
        if let Some(rest) = self.rest.strip_prefix('.') {
            self.rest = rest;
            return match self.word()? {
                "length" | "size" => {
                    self.eat("()");
                    Some(Suffix::Length)
                }
                "val" | "value" => Some(Suffix::Val),
                _ => None,
            };
        }
        let (index, rest) = self.rest.strip_prefix('[')?.split_once(']')?;
        self.rest = rest;
        match index.parse::<char>() {
            Ok(letter) if letter.is_ascii_lowercase() => Some(Suffix::Letter(letter)),
            _ if index == "row" || index == "col" => index.chars().next().map(Suffix::Letter),
            _ => index.parse::<u8>().ok().map(|index| Suffix::Index(index.into())),
        }
    }

    pub fn word(&mut self) -> Option<&'t str> {
        let starts = self.rest.starts_with(|c: char| c.is_ascii_alphabetic());
        starts.then(|| self.take(|c| c.is_ascii_alphanumeric() || c == '_'))
    }

    fn take(&mut self, is_wanted: fn(char) -> bool) -> &'t str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

fn binary(left: Formula, sign: char, right: Formula) -> Formula {
    Formula::Binary(Box::new(left), sign, Box::new(right))
}
