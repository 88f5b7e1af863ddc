//! Snapshots: the outputs that a point once gave, saved beside its case file to judge later runs by.
//!
//! Each point has one JSON file in `snapshots/`, which names the outputs' values in `snapshots/data/`.

use super::{Point, data};
use crate::digest::{Digest, stable_hash};
use crate::folder::{Folder, write_file};
use crate::names::slug;
use crate::pixels::Shape;
use crate::plan::DeviceInfo;
use crate::task::Images;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;

const FORMAT: u64 = 1;
const LONGEST_NAME: usize = 80;

/// It holds no date, so that saving the same outputs again changes no file.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    format: u64,
    point: String,
    device: Origin,
    given: Given,
    /// The digest of the kernel's source, options and launch sizes. A change here is what a snapshot is there to judge.
    code: String,
    outputs: BTreeMap<String, Output>,
}

/// The device that gave the outputs.
#[derive(Serialize, Deserialize)]
struct Origin {
    key: String,
    name: String,
    vendor: String,
    platform: String,
    driver_version: String,
    opencl_version: String,
}

/// Digests of what the kernel was given. If one differs now, the snapshot is stale.
#[derive(Serialize, Deserialize)]
struct Given {
    inputs: BTreeMap<String, String>,
    params: String,
    arguments: String,
}

#[derive(Serialize, Deserialize)]
struct Output {
    shape: Shape,
    data: String,
}

/// Fails if the point needs a snapshot that is missing or stale. It reads no stored data.
pub fn verify(point: &Point) -> Result<()> {
    if point.judge.is_snapshot() && point.skip.is_none() {
        Snapshot::current(point)?;
    }
    Ok(())
}

/// Saves `outputs` as the point's snapshot. The old one stays whole until the new one is.
pub fn save(point: &Point, device: &DeviceInfo, outputs: &Images) -> Result<()> {
    let folder = disk_folder(point)?;
    let mut stored = BTreeMap::new();
    for name in point.outputs.keys() {
        let image = outputs.get(name).with_context(|| format!("there is no output `{name}` to save"))?;
        data::store(&folder, image.bytes())?;
        stored.insert(name.clone(), Output { shape: image.shape(), data: data::digest(image.bytes()) });
    }
    let snapshot = Snapshot {
        format: FORMAT,
        point: point.id.to_string(),
        device: Origin::of(device),
        given: Given::of(point)?,
        code: code_digest(point),
        outputs: stored,
    };
    write_file(&folder.join(file_name(point)), serde_json::to_string_pretty(&snapshot)? + "\n")
}

/// The digests of the outputs in the point's snapshot, or none if it cannot be read.
pub fn data_digests(point: &Point) -> Vec<String> {
    match Snapshot::read(point) {
        Ok(Some(snapshot)) => snapshot.outputs.into_values().map(|output| output.data).collect(),
        Ok(None) | Err(_) => Vec::new(),
    }
}

/// The folder of the point's case file.
pub fn disk_folder(point: &Point) -> Result<PathBuf> {
    match &point.folder {
        Folder::Disk(root) => Ok(root.join(&point.base)),
        Folder::Embedded(_) => bail!("{} is built in, so it has no folder to save to", point.id),
    }
}

/// The hash tells apart the ids that have one slug, also where file names ignore letter case.
fn file_name(point: &Point) -> String {
    // A point that is timed has the snapshot of the one that it was made from.
    let id = point.id.untimed();
    let readable: String = slug(&id.workload()).trim_start_matches('.').chars().take(LONGEST_NAME).collect();
    format!("snapshots/{readable}_{:08x}.json", stable_hash(&id.to_string()) as u32)
}

fn code_digest(point: &Point) -> String {
    point.kernel.as_ref().map(|kernel| kernel.code_digest()).unwrap_or_default()
}

impl Snapshot {
    /// The point's snapshot, which must be there and fit the point as it is now.
    pub fn current(point: &Point) -> Result<Self> {
        let folder = point.base.join("snapshots");
        let folder = folder.display();
        let Some(snapshot) = Self::read(point)? else {
            bail!("{} has no snapshot in {folder}. Save one with `clconform snapshot`, on a driver you trust", point.id)
        };
        if let Some(change) = snapshot.staleness(point)? {
            bail!(
                "the snapshot of {} is stale, because {change}. Undo that, or save a new one with `clconform snapshot`",
                point.id
            );
        }
        for output in snapshot.outputs.values() {
            let file = point.base.join(data::file(&output.data));
            ensure!(point.folder.has(&file), "the snapshot of {} needs {}, which is missing", point.id, file.display());
        }
        Ok(snapshot)
    }

    /// Whatever is saved for the point, stale or not.
    pub fn read(point: &Point) -> Result<Option<Self>> {
        let file = point.base.join(file_name(point));
        if !point.folder.has(&file) {
            return Ok(None);
        }
        let damaged = || format!("the snapshot {} is damaged", file.display());
        let value: Value = serde_json::from_str(&point.folder.read_text(&file)?).with_context(damaged)?;
        let format = value["format"].as_u64().with_context(damaged)?;
        ensure!(format == FORMAT, "{} has format {format}, and this clconform reads {FORMAT}", file.display());
        let snapshot: Snapshot = serde_json::from_value(value).with_context(damaged)?;
        let is_digest =
            |output: &Output| data::promised_digest(data::file(&output.data).as_ref()) == Some(&output.data);
        ensure!(snapshot.outputs.values().all(is_digest), damaged());
        Ok(Some(snapshot))
    }

    /// What has changed in the point since it was saved, if the outputs no longer answer it.
    pub fn staleness(&self, point: &Point) -> Result<Option<String>> {
        let now = Given::of(point)?;
        let before = &self.given;
        for name in now.inputs.keys().chain(before.inputs.keys()) {
            if now.inputs.get(name) != before.inputs.get(name) {
                return Ok(Some(format!("the input `{name}` has changed")));
            }
        }
        if now.params != before.params {
            return Ok(Some(format!("the parameters have changed from {} to {}", before.params, now.params)));
        }
        for (name, layout) in &point.outputs {
            let Some(saved) = self.outputs.get(name) else { return Ok(Some(format!("the output `{name}` is new"))) };
            // The same bytes may be read as another depth, as when a kernel takes floats as `uchar *`.
            let (old, new) = (saved.shape, layout.shape);
            if old.checked().is_err() || old.bytes() != new.bytes() {
                return Ok(Some(format!("the output `{name}` has changed from {old} to {new}")));
            }
        }
        if now.arguments != before.arguments {
            return Ok(Some("the kernel's arguments have changed".into()));
        }
        Ok(None)
    }

    /// The saved values, in the shapes that the point gives its outputs. The snapshot must not be stale.
    pub fn outputs(&self, point: &Point) -> Result<Images> {
        let mut images = Images::new();
        for (name, layout) in &point.outputs {
            let file = point.base.join(data::file(&self.outputs[name].data));
            images.insert(name.clone(), data::read(&point.folder, &file, layout.shape)?);
        }
        Ok(images)
    }

    /// The device and driver that it was saved on.
    pub fn origin(&self) -> String {
        let Origin { key, platform, driver_version, .. } = &self.device;
        format!("{key} ({platform} {driver_version})")
    }

    /// What the reader of a mismatch should know before blaming the driver.
    pub fn note(&self, point: &Point) -> String {
        let mut note = format!("the snapshot is from {}", self.origin());
        if self.code != code_digest(point) {
            note += ", and the kernel's source, options or launches have changed since";
        }
        note
    }
}

impl Origin {
    fn of(device: &DeviceInfo) -> Self {
        Origin {
            key: device.key.clone(),
            name: device.name.clone(),
            vendor: device.vendor.clone(),
            platform: device.platform.clone(),
            driver_version: device.driver_version.clone(),
            opencl_version: device.opencl_version.clone(),
        }
    }
}

impl Given {
    fn of(point: &Point) -> Result<Self> {
        let mut inputs = BTreeMap::new();
        for (name, source) in &point.sources {
            inputs.insert(name.clone(), source.byte_digest()?);
        }
        let mut arguments = Digest::default();
        if let Some(kernel) = &point.kernel {
            arguments.add(kernel.value_digest());
        }
        for (output, input) in BTreeMap::from_iter(&point.starts_as) {
            arguments.add(output).add(input);
        }
        Ok(Given { inputs, params: point.sorted_params(), arguments: arguments.hex() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Suite;
    use crate::registry::Registry;

    const CASE: &str = "cases:
  - name: Every form
    expect: snapshot
    inputs: {src: {pattern: noise, size: [8, 4], roi: [4, 0, 4, 2]}}
    outputs: {dst: {starts_as: src}}
    matrix: {gain: [2]}
    kernel:
      source: kernel void k() {}
      scratch: {sums: {bytes: 4, fill: 0}}
      launches:
        - name: k
          global: [1]
          args: [src, {image: src, order: r, type: float}, {part: dst, offset: 0}, sums, null, {local: 4},
                 {sampler: {}}, {int: gain}, {pointer: {half: 1}}]
";

    /// If one of these changes, every snapshot that users have committed goes missing or stale.
    #[test]
    fn names_and_digests_stay_as_they_were_first_stored() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.yaml"), CASE).unwrap();
        let point = Suite::load(&[folder.path().into()], &Registry::default()).unwrap().cases[0].point(0);
        let given = Given::of(&point).unwrap();
        let stored =
            [file_name(&point), given.inputs["src"].clone(), given.params, given.arguments, code_digest(&point)];
        assert_eq!(
            stored,
            [
                "snapshots/every-form-gain-2_022c9490.json",
                "ec79a37a038958c0",
                r#"{"gain":2}"#,
                "bd22eb998aee767c",
                "51e6fbcba791b62c"
            ]
        );
    }
}
