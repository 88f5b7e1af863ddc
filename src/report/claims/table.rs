//! data/report/claims.yaml: which checks rely on which claim.

use crate::folder::Folder;
use crate::yaml::Document;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use wildmatch::WildMatch;

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let document = Document::read(&Folder::DATA, Path::new("report/claims.yaml"));
    document.and_then(|document| document.typed()).expect("the built-in table is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// The checks that judge the texels of the formats which their records name.
    #[serde(deserialize_with = "patterns")]
    pub texel_checks: Vec<WildMatch>,
    pub claims: BTreeMap<String, Claim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    #[serde(default, deserialize_with = "patterns")]
    pub checks: Vec<WildMatch>,
    /// Why it is not tested, or not to its end.
    note: Option<String>,
}

fn patterns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<WildMatch>, D::Error> {
    Ok(Vec::<String>::deserialize(deserializer)?.iter().map(|text| WildMatch::new(text)).collect())
}

impl Table {
    pub fn claim(&self, name: &str) -> Option<&Claim> {
        self.claims.get(name)
    }

    pub fn judges_texels(&self, id: &str) -> bool {
        self.texel_checks.iter().any(|pattern| pattern.matches(id))
    }
}

impl Claim {
    pub fn is_tested_by(&self, id: &str) -> bool {
        self.checks.iter().any(|pattern| pattern.matches(id))
    }

    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}
