//! Builds plain values from YAML.

use crate::limits;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::cell::Cell;

/// Builds a value, with merge keys applied, and counts it against a budget so that aliases cannot blow up.
#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Cell<usize>);

impl Node<'_> {
    fn charge<E: de::Error>(self, nodes: usize, value: impl Into<Value>) -> Result<Value, E> {
        let too_many = || {
            E::custom(format!("with its aliases expanded the file is over the limit of {} values", limits::YAML_NODES))
        };
        self.0.set(self.0.get().checked_sub(nodes).ok_or_else(too_many)?);
        Ok(value.into())
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;
    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a mapping, list, string or 64-bit number, with no tag")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        self.charge(1, ())
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        self.charge(1, ())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Value, E> {
        self.charge(1, value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Value, E> {
        self.charge(1, value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Value, E> {
        self.charge(1, value)
    }

    /// `Value` has no NaN or Inf, so those become text, which `Number` reads.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        if value.is_finite() { self.charge(1, value) } else { self.charge(1, value.to_string()) }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.charge(1 + value.len() / 32, value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items: Vec<Value> =
            std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect::<Result<_, _>>()?;
        self.charge(1, items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) =
            entries.next_key_seed(Key(|key: &str| map.contains_key(key).then(|| format!("duplicate key `{key}`"))))?
        {
            self.charge::<A::Error>(1 + key.len() / 32, ())?;
            map.insert(key, entries.next_value_seed(self)?);
        }
        let merged = match map.shift_remove("<<") {
            Some(Value::Array(sources)) => sources,
            other => Vec::from_iter(other),
        };
        for source in merged {
            let Value::Object(source) = source else { return Err(de::Error::custom("`<<` merges only mappings")) };
            for (key, value) in source {
                map.entry(key).or_insert(value);
            }
        }
        self.charge(1, map)
    }
}

/// Reads a key, and raises the error that the function gives for it at the key's own position.
pub struct Key<F>(pub F);

impl<'de, F: Fn(&str) -> Option<String>> DeserializeSeed<'de> for Key<F> {
    type Value = String;
    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<F: Fn(&str) -> Option<String>> Visitor<'_> for Key<F> {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a plain key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        self.0(key).map_or(Ok(key.into()), |message| Err(E::custom(message)))
    }
}
