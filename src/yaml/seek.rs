//! Finds where a path of keys ends in the text. serde_yaml gives a position only with an error, so one is raised there.

use super::build::Key;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Follows a path, and fails where it ends.
pub struct Seek<'a>(pub &'a [String]);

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
