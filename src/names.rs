//! Names that users type: enums that accept any letter case, and "did you mean".

/// Says that `given` is no valid `what`, and offers the nearest valid name.
pub fn unknown<'a>(what: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let given: String = given.chars().take(80).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), name);
    match valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => format!("unknown {what} `{given}`: none is expected here"),
        Some(nearest) if likeness(nearest) == 0.0 => {
            format!("unknown {what} `{given}`. Expected one of: {}", valid.join(", "))
        }
        Some(nearest) => {
            format!("unknown {what} `{given}`; did you mean `{nearest}`? Expected one of: {}", valid.join(", "))
        }
    }
}

/// Declares an enum that is read and written by name. A `|` adds further spellings.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident as $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal $(| $alias:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[strum(ascii_case_insensitive, parse_err_ty = String, parse_err_fn = $name::unknown)]
        $vis enum $name { $($(#[$variant_meta])* #[strum(to_string = $text $(, serialize = $alias)*)] $variant),+ }

        impl $name {
            /// The name in case files and records.
            pub fn name(self) -> &'static str {
                self.into()
            }

            fn unknown(text: &str) -> String {
                $crate::names::unknown($what, text, [$($text),+])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }
            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": [$($text $(, $alias)*),+]})
            }
        }
    };
}
pub(crate) use named_enum;

/// Lower-case words joined by hyphens, for keys and file names.
pub fn slug(text: &str) -> String {
    let lower = text.to_lowercase().replace("(r)", "").replace("(tm)", "");
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// "1 check" or "2 checks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Three significant digits, for people to read.
pub fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size if !(1e-3..1e7).contains(&size) => format!("{value:.2e}"),
        size => {
            let text = format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize);
            if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
        }
    }
}
