//! The data behind the page of checks, as a script so that it loads from a plain folder.

use crate::record::Status;
use crate::store::{DeviceEntry, Entry, Run};
use anyhow::Result;
use indexmap::IndexSet;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The address of the page of checks, from pairs of a key and a value.
pub fn link(pairs: minijinja::value::Rest<String>) -> String {
    format!(
        "checks.html#{}",
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(pairs.chunks_exact(2).map(|pair| (&pair[0], &pair[1])))
            .finish()
    )
}

pub fn shell_line(words: &[String]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The command that reruns a check on this device, up to the check's id.
pub fn rerun_prefix(run: &Run, device: &DeviceEntry) -> String {
    let mut words = vec!["clconform".to_string(), "run".into()];
    words.extend(run.info.case_paths.iter().map(|path| path.display().to_string()));
    // A key can depend on which other drivers are loaded, and a name cannot.
    let name = if device.info.is_reference() { &device.info.key } else { &device.info.name };
    let flags = [
        ("--driver", device.driver_origin.as_ref()),
        ("--device", Some(name)),
        ("--inject", run.info.injected_fault.as_ref()),
    ];
    words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?.clone()])).flatten());
    format!("{} --tier {} --filter", shell_line(&words), run.info.tier)
}

/// What the other devices make of a check that failed on one.
fn agreement(record: &Entry, all: &[&Entry]) -> &'static str {
    let others =
        Vec::from_iter(all.iter().filter(|other| other.device != record.device && other.status != Status::Skip));
    let is_alike = |other: &&&Entry| other.status == record.status && other.output_digest == record.output_digest;
    if others.is_empty() {
        "No other device ran this check, so there is nothing to compare with."
    } else if others.iter().all(is_alike) {
        "All devices are wrong alike, which points at the kernel or the case."
    } else if others.iter().all(|other| !other.status.is_failure()) {
        "The other devices get it right, which points at this driver."
    } else if others.iter().any(|other| !other.status.is_failure()) {
        "Some other devices fail too and some pass, which points at the drivers that fail."
    } else {
        "All devices fail, but not alike, which points at undefined behaviour in the kernel."
    }
}

pub fn script(run: &Run) -> Result<String> {
    let mut by_id = BTreeMap::<String, Vec<&Entry>>::new();
    run.records.iter().for_each(|record| by_id.entry(record.id.to_string()).or_default().push(record));
    // Most records say the same, and ids share their beginnings, so both are stored once.
    let (mut outcomes, mut stems, mut details) = (IndexSet::new(), IndexSet::new(), Vec::new());
    let mut row = |(id, records): (&String, &Vec<&Entry>)| {
        let stem = records[0].id.point.to_string();
        let mut row = vec![json!(stems.insert_full(stem.to_string()).0), json!(id[stem.len()..])];
        for device in &run.info.devices {
            row.push(match records.iter().find(|record| record.device == device.info.key) {
                None => json!(0),
                Some(record) if record.status.is_failure() && !record.abandoned || !record.pictures.is_empty() => {
                    let mut detail = json!(record);
                    detail["agreement"] = json!(record.status.is_failure().then(|| agreement(record, records)));
                    details.push(detail);
                    json!(-(details.len() as i64))
                }
                Some(record) => {
                    json!(outcomes.insert_full((record.status, record.meaning, record.reason.clone())).0 + 1)
                }
            });
        }
        row
    };
    let rows: Vec<Vec<Value>> = by_id.iter().map(&mut row).collect();
    let devices =
        run.info.devices.iter().map(|device| json!({"key": device.info.key, "rerun": rerun_prefix(run, device)}));
    let data = json!({"devices": Vec::from_iter(devices), "stems": stems, "outcomes": outcomes, "details": details, "rows": rows});
    Ok(format!("const RECORDS = {};\n", data.to_string().replace('<', "\\u003c")))
}
