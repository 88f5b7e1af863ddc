//! What a user changed in a captured case, so that it survives capturing again.

use crate::digest::stable_hash;
use crate::folder::Folder;
use crate::store::capture::{CaseEntry, Written};
use crate::yaml::Document;
use anyhow::Result;
use regex::Regex;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

/// The keys of a case that are carried over.
pub const CASE_KEYS: [&str; 4] = ["skip", "ignore_values", "tolerance", "constant_output"];
/// Those of an output are carried over together, since a tolerance means nothing without its depth.
const OUTPUT_KEYS: [&str; 3] = ["channels", "depth", "tolerance"];

/// By one of [`CASE_KEYS`], or by `outputs.NAME`. A key that the user deleted is null.
#[derive(Default)]
pub struct Edits(BTreeMap<String, Value>);

impl Edits {
    /// A file that is gone or broken has none. It is kept aside all the same when it is replaced.
    pub fn of(folder: &Path, case: &CaseEntry) -> Edits {
        let text = Folder::CURRENT.read_text(&folder.join(case.file_name())).unwrap_or_default();
        let Ok(now) = editable(&text) else { return Edits::default() };
        let then = case.written.as_ref().map_or_else(|| presumably_written(case, &text, &now), |it| it.keys.clone());
        Edits(now.into_iter().filter(|(key, value)| then.get(key).unwrap_or(&Value::Null) != value).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }
}

/// `unedited` is the case's text as it was measured, and `stored` has the user's edits in it.
pub fn written(unedited: &str, stored: &str) -> Result<Written> {
    let mut keys = editable(unedited)?;
    keys.retain(|_, value| !value.is_null());
    Ok(Written { digest: digest(stored), keys })
}

pub fn digest(text: &str) -> String {
    format!("{:016x}", stable_hash(&text.replace("\r\n", "\n")))
}

fn editable(text: &str) -> Result<BTreeMap<String, Value>> {
    let case = &Document::parse(String::new(), text.into())?.value["cases"][0];
    let mut keys = BTreeMap::from_iter(CASE_KEYS.map(|key| (key.to_string(), case[key].clone())));
    for (name, output) in case["outputs"].as_object().into_iter().flatten() {
        let stated = OUTPUT_KEYS.iter().filter_map(|key| Some((key.to_string(), output.get(key)?.clone())));
        keys.insert(format!("outputs.{name}"), Value::Object(stated.collect()));
    }
    Ok(keys)
}

/// Format 1 did not note what it wrote. An output counts as unedited if its tolerance is spelled as one of that
/// format's defaults.
fn presumably_written(case: &CaseEntry, text: &str, now: &BTreeMap<String, Value>) -> BTreeMap<String, Value> {
    static DEFAULT: LazyLock<Regex> = LazyLock::new(|| {
        let outliers = r"outliers: 0\.\d{4}";
        let measures = r"abs: (?:1|\d{3,})|abs: \d\.\de-?\d+, rel: (?:1\.0e-[2469]|2\.0e-3)";
        let tolerance = format!(r"(?:exact|\{{{outliers}\}}|\{{(?:{measures})(?:, {outliers})?\}})  # the kernel");
        let filtered = r"\{abs: \d+\}  # the kernel reads";
        Regex::new(&format!(
            r"(?m)^      (\w+):\r?\n(?:        .*\n){{3}}        tolerance: (?:{tolerance}|{filtered})"
        ))
        .unwrap()
    });
    let outputs = DEFAULT.captures_iter(text).map(|found| format!("outputs.{}", &found[1]));
    let mut keys = BTreeMap::from_iter(outputs.filter_map(|key| Some((key.clone(), now.get(&key)?.clone()))));
    keys.insert("skip".into(), case.not_judged.clone().into());
    keys
}
