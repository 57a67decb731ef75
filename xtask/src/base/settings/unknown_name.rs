//! Finds the key or the value that a settings type does not know, and those that it does.
//!
//! serde hands both to the error type of the deserializer, and toml_edit's keeps only a sentence.
//! So a file that has failed is deserialized once more, with an error type that keeps them.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use toml_edit::{DocumentMut, Value};

use crate::base::text;

#[derive(Debug)]
pub struct UnknownName {
    /// "key" or "value".
    kind: &'static str,
    typed: String,
    choices: &'static [&'static str],
}

impl UnknownName {
    /// `None` unless the first fault in reading `source` as a `T` is an unknown name.
    pub fn find<T: DeserializeOwned>(source: &str) -> Option<Self> {
        let document: DocumentMut = source.parse().ok()?;
        let root = Value::InlineTable(document.into_table().into_inline_table());
        match T::deserialize(Node(&root)) {
            Err(FirstFault::Unknown(name)) => Some(name),
            Err(FirstFault::Other) | Ok(_) => None,
        }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let UnknownName { kind, typed, choices } = self;
        write!(f, "unknown {kind} `{typed}`; {}", text::suggestion(typed, choices))
    }
}

#[derive(Debug)]
enum FirstFault {
    Unknown(UnknownName),
    Other,
}

impl de::Error for FirstFault {
    fn custom<T: fmt::Display>(_: T) -> Self {
        FirstFault::Other
    }

    fn unknown_field(typed: &str, choices: &'static [&'static str]) -> Self {
        FirstFault::Unknown(UnknownName { kind: "key", typed: typed.to_owned(), choices })
    }

    fn unknown_variant(typed: &str, choices: &'static [&'static str]) -> Self {
        FirstFault::Unknown(UnknownName { kind: "value", typed: typed.to_owned(), choices })
    }
}

impl std::error::Error for FirstFault {}

impl fmt::Display for FirstFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A TOML value as a deserializer that fails with a [`FirstFault`].
struct Node<'v>(&'v Value);

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = FirstFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FirstFault> {
        match self.0 {
            Value::String(text) => visitor.visit_str(text.value()),
            Value::Integer(number) => visitor.visit_i64(*number.value()),
            Value::Float(number) => visitor.visit_f64(*number.value()),
            Value::Boolean(flag) => visitor.visit_bool(*flag.value()),
            Value::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.iter().map(Node))),
            Value::InlineTable(table) => {
                let entries = table.iter().map(|(key, value)| (key, Node(value)));
                visitor.visit_map(MapDeserializer::new(entries))
            }
            // No setting is a date.
            Value::Datetime(_) => Err(FirstFault::Other),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FirstFault> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FirstFault> {
        if let Some(variant) = self.0.as_str() {
            return visitor.visit_enum(variant.into_deserializer());
        }
        // toml_edit also takes the only key of a table for a variant, as in `{ lines = {} }`.
        let table = self.0.as_inline_table().filter(|table| table.len() == 1);
        match table.and_then(|table| table.iter().next()) {
            Some((key, _)) if !variants.contains(&key) => {
                Err(de::Error::unknown_variant(key, variants))
            }
            _ => Err(FirstFault::Other),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, FirstFault> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::settings::{Config, Settings};

    fn found<T: DeserializeOwned>(source: &str) -> Option<String> {
        UnknownName::find::<T>(source).map(|name| name.to_string())
    }

    #[test]
    fn a_name_is_found_at_any_depth_with_the_choices_of_its_place() {
        assert_eq!(
            found::<Settings>("time_limit = '2s'\ntolerance = 0\ncompare = 'line'").unwrap(),
            "unknown value `line`; did you mean `lines`?"
        );
        assert_eq!(
            found::<Config>("[[sites.cf.pages]]\npath = '/{id}'\n'x`y' = 1").unwrap(),
            "unknown key `x`y`; use one of: path, name, form"
        );
    }

    #[test]
    fn an_earlier_fault_of_another_kind_comes_first() {
        for source in ["title = 1\ntitel = 'a'", "compare = 1\ntitel = 'a'", "titel = ", ""] {
            assert_eq!(found::<Settings>(source), None, "{source}");
        }
    }
}
