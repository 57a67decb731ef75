//! A module of types with operators, conversions, `Deref` chains and blanket impls.
//!
//! Every impl mixes a number of its own into its result, so the output shows which one was chosen.

use std::fmt::Write;

use algo::random::Random;

pub const TYPES: usize = 4;
pub const INTEGERS: [&str; 4] = ["u8", "i32", "u64", "usize"];
pub const METHODS: [&str; 4] = ["get", "len", "size", "max"];
const OPERATORS: [(&str, &str, &str); 4] =
    [("Add", "add", "+"), ("Mul", "mul", "*"), ("Shl", "shl", "<<"), ("BitOr", "bitor", "|")];

/// What does not depend on the seed.
const FIXED: &str = "use std::ops::*;
pub fn mix(a: u64, b: u64) -> u64 { (a * 31 + b) % 9973 }
pub fn same<T>(value: T) -> T { value }
pub fn apply<T, U>(value: T, call: impl FnOnce(T) -> U) -> U { call(value) }
pub fn sum<A: Add<B>, B>(a: A, b: B) -> A::Output { a + b }
pub fn first<I: IntoIterator>(all: I) -> I::Item { all.into_iter().next().unwrap() }
pub struct Holder<T> { pub held: T }
impl<T> Holder<T> { pub fn new(held: T) -> Self { Holder { held } } pub fn take(self) -> T { self.held } }
pub enum Either<A, B> { Left(A), Right { value: B } }
pub trait Marked { fn mark(&self) -> u64; }
pub trait Special { fn rank(&self) -> u64; }
impl<T: Marked> Special for T { fn rank(&self) -> u64 { self.mark() } }
pub trait General { fn rank(&self) -> u64 { 1 } }
impl<T> General for &Holder<T> {}
pub trait Width { fn width(self) -> u64; }
pub trait Power { fn pow(self, by: u32) -> u64; }
pub type Same<T> = T;
pub type Borrowed<'a, T> = &'a T;
#[macro_export] macro_rules! through { ($e:expr) => {{ let v = 0u8; let w = $e; let _ = v + 1; w }} }
#[macro_export] macro_rules! bind { ($n:ident = $e:expr) => { let v = 'v'; let $n = $e; let _ = v; } }
";

#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    Type(usize),
    /// There is an impl for each of [`INTEGERS`].
    Integers,
}

pub struct Operator {
    pub name: &'static str,
    pub method: &'static str,
    pub sign: &'static str,
    pub left: usize,
    pub right: Operand,
    pub output: usize,
}

/// Type n is `Tn`. Each can be cloned, shown, parsed, negated, indexed, iterated over and summed,
/// and be made from each integer type.
#[derive(Default)]
pub struct Library {
    pub text: String,
    pub operators: Vec<Operator>,
    /// There is a `From` for each source and target.
    pub conversions: Vec<(usize, usize)>,
    /// The methods that each type has, of its own, by a trait or through `Deref`.
    pub methods: Vec<Vec<&'static str>>,
    impls: u64,
}

impl Library {
    pub fn new(random: &mut Random) -> Self {
        let mut library = Library { text: FIXED.to_owned(), ..Library::default() };
        for method in &METHODS[..3] {
            library.add(format!("pub trait Has_{method} {{ fn {method}(&self) -> u64; }}"));
        }
        for integer in INTEGERS {
            let own = library.number();
            library
                .add(format!("impl Width for {integer} {{ fn width(self) -> u64 {{ {own} }} }}"));
        }
        library.add_power(random);
        for index in 0..TYPES {
            library.add_type(random, index);
            library.add_std_traits(random, index);
            library.add_operators(random, index);
        }
        library
    }

    fn add(&mut self, text: String) {
        writeln!(self.text, "{text}").unwrap();
    }

    fn number(&mut self) -> u64 {
        self.impls += 1;
        self.impls
    }

    /// A trait's `pow` wins over the number's own only if it is for a reference.
    fn add_power(&mut self, random: &mut Random) {
        self.add("pub type Lent<'a> = &'a u64; pub type Relent<'a> = Lent<'a>;".to_owned());
        self.add("pub type Word = u64;".to_owned());
        let of = random.pick(&[
            "&u64",
            "Lent<'_>",
            "Relent<'_>",
            "Same<&u64>",
            "Borrowed<'_, Word>",
            "Word",
        ]);
        let own = self.number();
        self.add(format!("impl Power for {of} {{ fn pow(self, _: u32) -> u64 {{ {own} }} }}"));
    }

    /// One of the ways to write the type of this index in the header of an impl.
    fn spelled(random: &mut Random, index: usize) -> String {
        let spelling = random.pick(&["T@", "T@", "Alias@", "Renamed@", "Same<T@>", "Same<Alias@>"]);
        spelling.replace('@', &index.to_string())
    }

    fn add_type(&mut self, random: &mut Random, index: usize) {
        let name = format!("T{index}");
        self.add(format!("pub struct {name}(pub u64);"));
        self.add(format!(
            "pub type Alias{index} = {name}; pub use self::{name} as Renamed{index};"
        ));
        let mut methods = Vec::new();
        if index > 0 && random.chance(0.5) {
            let (target, own) = (random.range(0..index), self.number());
            let written = Self::spelled(random, index);
            self.add(format!(
                "impl Deref for {written} {{ type Target = T{target}; fn deref(&self) -> &T{target} {{ &T{target}({own}) }} }}"
            ));
            methods.extend(&self.methods[target]);
        }
        for method in METHODS {
            let mut headers = Vec::new();
            let written = Self::spelled(random, index);
            headers.extend(random.chance(0.5).then(|| (format!("impl {written}"), "pub ")));
            if method != "max" && random.chance(0.4) {
                headers.push((format!("impl Has_{method} for {written}"), ""));
            }
            for (header, visibility) in headers {
                let own = self.number();
                self.add(format!(
                    "{header} {{ {visibility}fn {method}(&self) -> u64 {{ mix(self.0, {own}) }} }}"
                ));
                methods.push(method);
            }
        }
        self.methods.push(methods);
        if random.chance(0.5) {
            let own = self.number();
            self.add(format!(
                "impl Marked for Holder<{name}> {{ fn mark(&self) -> u64 {{ {own} }} }}"
            ));
        }
        for source in (0..index).filter(|_| random.chance(0.5)).collect::<Vec<_>>() {
            let own = self.number();
            self.add(format!(
                "impl From<T{source}> for {name} {{ fn from(a: T{source}) -> Self {{ {name}(mix(a.0, {own})) }} }}"
            ));
            self.conversions.push((source, index));
        }
    }

    fn add_std_traits(&mut self, random: &mut Random, index: usize) {
        let impls = [
            "Clone for @ { fn clone(&self) -> @ { @(mix(self.0, #)) } }",
            "Default for @ { fn default() -> @ { @(#) } }",
            "PartialEq for @ { fn eq(&self, b: &@) -> bool { (self.0 + b.0 + #) % 2 == 0 } }",
            "Neg for @ { type Output = @; fn neg(self) -> @ { @(mix(self.0, #)) } }",
            "Index<usize> for @ { type Output = u64; fn index(&self, _: usize) -> &u64 { &# } }",
            "std::fmt::Display for @ { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { mix(self.0, #).fmt(f) } }",
            "std::str::FromStr for @ { type Err = (); fn from_str(_: &str) -> Result<@, ()> { Ok(@(#)) } }",
            "std::iter::Sum for @ { fn sum<I: Iterator<Item = @>>(all: I) -> @ { @(all.fold(#, |a, b| mix(a, b.0))) } }",
            "IntoIterator for @ { type Item = T0; type IntoIter = std::option::IntoIter<T0>; fn into_iter(self) -> Self::IntoIter { Some(T0(mix(self.0, #))).into_iter() } }",
        ];
        let from =
            |of| format!("From<{of}> for @ {{ fn from(a: {of}) -> @ {{ @(mix(a as u64, #)) }} }}");
        for text in impls.map(str::to_owned).into_iter().chain(INTEGERS.map(from)) {
            let own = self.number().to_string();
            let text = text.replacen("for @", &format!("for {}", Self::spelled(random, index)), 1);
            self.add(format!(
                "impl {}",
                text.replace('@', &format!("T{index}")).replace('#', &own)
            ));
        }
    }

    fn add_operators(&mut self, random: &mut Random, left: usize) {
        for (name, method, sign) in OPERATORS {
            for right in [Operand::Integers, Operand::Type(random.range(0..TYPES))] {
                if random.chance(0.3) {
                    continue;
                }
                let output = random.range(0..TYPES);
                let text = |of: &str, value: &str, own: &str| {
                    format!(
                        "impl {name}<{of}> for T{left} {{ type Output = T{output}; \
                         fn {method}(self, b: {of}) -> T{output} {{ T{output}(mix(mix(self.0, {value}), {own})) }} }}"
                    )
                };
                let made = match right {
                    Operand::Type(of) => text(&format!("T{of}"), "b.0", &self.number().to_string()),
                    Operand::Integers if random.chance(0.5) => INTEGERS
                        .map(|of| text(of, "b as u64", &self.number().to_string()))
                        .join("\n"),
                    Operand::Integers => {
                        let rule = text("$t", "b as u64", "$n");
                        let calls = INTEGERS.map(|of| format!("make!({of}, {});", self.number()));
                        format!(
                            "macro_rules! make {{ ($t:ty, $n:expr) => {{ {rule} }} }}\n{}",
                            calls.join(" ")
                        )
                    }
                };
                self.add(made);
                self.operators.push(Operator { name, method, sign, left, right, output });
            }
        }
    }
}
