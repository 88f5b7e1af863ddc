//! YAML text to plain values, and from a path of keys back to a line and column.

use crate::folder::Folder;
use crate::limits;
use crate::problem::{Problem, typed};
use anyhow::{Result, anyhow};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::cell::Cell;
use std::path::Path;

/// The newest format of case, waiver and profile files.
pub const FORMAT: u64 = 1;

pub struct Document {
    name: String,
    text: String,
    pub value: Value,
}

impl Document {
    pub fn read(folder: &Folder, file: &Path) -> Result<Self> {
        Self::parse(file.display().to_string(), folder.read_text(file)?)
    }

    pub fn parse(name: String, text: String) -> Result<Self> {
        // The parser's time grows with the square of the depth, before its own limit on depth applies.
        let depth = |open: &mut usize, byte: u8| {
            *open = (*open + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
            Some(*open)
        };
        anyhow::ensure!(
            text.bytes().scan(0, depth).all(|open| open <= 1000),
            "{name}: brackets are nested over 1000 deep"
        );
        let value = Node(&Cell::new(limits::YAML_NODES)).deserialize(serde_yaml::Deserializer::from_str(&text));
        let value = value.map_err(|error| match error.location() {
            Some(at) => anyhow!("{name}:{}:{}: {error}{}", at.line(), at.column(), hint(&text, at.line())),
            None => anyhow!("{name}: {error}"),
        })?;
        anyhow::ensure!(!value.is_null(), "{name}:1:1: the file is empty");
        let document = Document { name, text, value };
        match document.value.get("format") {
            Some(format) if format != FORMAT => {
                let message = match format.as_u64() {
                    Some(_) => {
                        format!("this clconform reads format {FORMAT}, not {format}: a newer one may read this file")
                    }
                    None => format!("`format` must be a whole number with no quotes, such as {FORMAT}, not {format}"),
                };
                Err(anyhow!(document.describe(&Problem::at("format", message))))
            }
            _ => Ok(document),
        }
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Result<T> {
        typed(&self.value).map_err(|problem| anyhow!(self.describe(&problem)))
    }

    /// `file:line:column: message`.
    pub fn describe(&self, problem: &Problem) -> String {
        format!("{}: {}", self.locate(&problem.path), problem.message)
    }

    /// `file:line:column` of the value at `path`, or of the nearest one around it that the text spells out.
    pub fn locate(&self, path: &[String]) -> String {
        // serde_yaml gives a position only with an error, so `Seek` raises one on arrival.
        let arrival = Seek(path).deserialize(serde_yaml::Deserializer::from_str(&self.text)).err();
        let (line, column) = arrival.and_then(|error| error.location()).map_or((1, 1), |at| (at.line(), at.column()));
        format!("{}:{line}:{column}", self.name)
    }
}

/// Names what an editor does not show on a line that the parser refused.
fn hint(text: &str, line: usize) -> &'static str {
    match text.lines().nth(line.saturating_sub(1)).unwrap_or_default() {
        line if line.trim_start_matches(' ').starts_with('\t') => " (indent with spaces, not tabs)",
        line if line.contains('\u{a0}') => " (the line has a no-break space)",
        _ => "",
    }
}

pub fn to_text(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_yaml::to_string(value)?)
}

/// Builds a value, with merge keys applied, and counts it against a budget so that aliases cannot blow up.
#[derive(Clone, Copy)]
struct Node<'a>(&'a Cell<usize>);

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
struct Key<F>(F);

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

/// Follows a path, and fails where it ends.
struct Seek<'a>(&'a [String]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();
    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("more of the path")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if let Some(index) = self.0.first().and_then(|key| key.parse::<usize>().ok()) {
            (0..index).try_for_each(|_| list.next_element::<IgnoredAny>().map(drop))?;
            list.next_element_seed(Seek(&self.0[1..]))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let is_end = |key: &str| (self.0 == [key]).then(|| "here".to_string());
        while let Some(key) = entries.next_key_seed(Key(is_end))? {
            match self.0.split_first() {
                Some((first, rest)) if *first == key => entries.next_value_seed(Seek(rest))?,
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Err(de::Error::custom("here"))
    }
}
