//! An answer as a value, free of how it was spaced and spelled.

use std::cmp::Ordering;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::json::Json;
use super::types::{Integer, Type};

#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i128),
    /// Always finite, so values have a total order.
    Float(f64),
    Text(String),
    List(Vec<Value>),
    /// Level order without the nulls at its end. No setting frees this order.
    Tree(Vec<Value>),
    /// Something that no method returns, as it was written.
    Other(String),
}

impl Value {
    /// Reads `json`, taking `2` for a float and a list for a tree where `holds` says so.
    pub fn read(json: Json, holds: &Type) -> Self {
        let written = json.0;
        if let Some(elements) = json.elements() {
            let element = if let Type::Vec(element) = holds { element } else { &Type::Unit };
            let mut values: Vec<_> =
                elements.iter().map(|&json| Self::read(json, element)).collect();
            if *holds != Type::Tree {
                return Value::List(values);
            }
            while values.pop_if(|last| *last == Value::Null).is_some() {}
            return Value::Tree(values);
        }
        if let (Type::Integer(Integer { name: "u32", .. }), Some(bits)) = (holds, json.bits()) {
            return Value::Integer(bits.into());
        }
        let is_float = *holds == Type::Float || written.contains(['.', 'e', 'E']);
        let number = match is_float {
            true => written.parse().ok().filter(|x: &f64| x.is_finite()).map(Value::Float),
            false => written.parse().ok().map(Value::Integer),
        };
        number
            .or_else(|| written.parse().ok().map(Value::Bool))
            .or_else(|| json.is_null().then_some(Value::Null))
            .or_else(|| json.string().map(Value::Text))
            .unwrap_or_else(|| Value::Other(written.to_owned()))
    }

    /// Sorts this list if `outer`, and all the lists within it if `inner`.
    pub fn sort(&mut self, outer: bool, inner: bool) {
        let Value::List(elements) = self else { return };
        if inner {
            elements.iter_mut().for_each(|element| element.sort(true, true));
        }
        if outer {
            elements.sort_by(Self::order);
        }
    }

    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }

    pub fn lowercase(&mut self) {
        match self {
            Value::Text(text) => *text = text.to_lowercase(),
            Value::List(elements) => elements.iter_mut().for_each(Self::lowercase),
            _ => {}
        }
    }

    /// Rounds its floats to the five decimals that the site prints.
    pub fn round(&mut self) {
        match self {
            Value::Float(number) => *number = format!("{number:.5}").parse().unwrap_or(*number),
            Value::List(elements) => elements.iter_mut().for_each(Self::round),
            _ => {}
        }
    }

    /// A hash of all but its floats, which are added to `floats`. If `is_free`, the order within
    /// lists makes no difference to it.
    pub fn shape(&self, is_free: bool, floats: &mut Vec<f64>) -> u64 {
        match self {
            Value::Float(number) => {
                floats.push(*number);
                0
            }
            Value::List(elements) | Value::Tree(elements) => {
                let shapes = elements.iter().zip(0..).map(|(element, index)| {
                    let seed = if is_free { 0 } else { index };
                    xxh3_64_with_seed(&element.shape(is_free, floats).to_le_bytes(), seed)
                });
                shapes.fold(0, u64::wrapping_add)
            }
            exact => xxh3_64_with_seed(exact.to_string().as_bytes(), 0),
        }
    }

    pub fn has_floats(&self) -> bool {
        match self {
            Value::List(elements) => elements.iter().any(Self::has_floats),
            other => matches!(other, Value::Float(_)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => f.write_str("null"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Integer(number) => write!(f, "{number}"),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Value::Other(written) => f.write_str(written),
            Value::List(elements) | Value::Tree(elements) => {
                f.write_str("[")?;
                for (index, element) in elements.iter().enumerate() {
                    write!(f, "{}{element}", if index == 0 { "" } else { "," })?;
                }
                f.write_str("]")
            }
        }
    }
}
