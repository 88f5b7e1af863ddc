//! Which device of a new run is which of an old one, although a driver update can rename it.

use crate::names::unknown;
use crate::plan::DeviceInfo;
use crate::store::DeviceEntry;
use anyhow::{Result, anyhow, bail};

/// From the surest likeness to the loosest.
const LIKENESSES: [fn(&DeviceInfo) -> String; 6] = [
    |device| format!("{} {}", device.key, device.name),
    |device| format!("{} {}", device.name, device.driver()),
    |device| format!("{} {}", device.name, device.platform),
    |device| format!("{} {}", device.key, device.kind),
    |device| format!("{} {}", device.platform, device.kind),
    |device| format!("{} {}", device.vendor, device.kind),
];

/// Pairs of an old and a new key. `stated` pairs come first; a guess between several devices is refused.
pub fn match_devices(
    old: &[DeviceEntry],
    new: &[DeviceEntry],
    stated: &[(String, String)],
) -> Result<Vec<(String, String)>> {
    for (side, devices, key) in
        stated.iter().flat_map(|(before, after)| [("old device", old, before), ("new device", new, after)])
    {
        let keys = || devices.iter().map(|device| device.info.key.as_str());
        keys().find(|known| known == key).ok_or_else(|| anyhow!("--match: {}", unknown(side, key, keys())))?;
    }
    let mut pairs = stated.to_vec();
    let unpaired = |devices: &[DeviceEntry], taken: Vec<&String>| -> Vec<DeviceInfo> {
        devices.iter().map(|device| device.info.clone()).filter(|device| !taken.contains(&&device.key)).collect()
    };
    for likeness in LIKENESSES {
        let old = unpaired(old, pairs.iter().map(|pair| &pair.0).collect());
        let new = unpaired(new, pairs.iter().map(|pair| &pair.1).collect());
        for device in &old {
            let alike = |devices: &[DeviceInfo]| -> Vec<String> {
                devices
                    .iter()
                    .filter(|other| likeness(other) == likeness(device))
                    .map(|other| other.key.clone())
                    .collect()
            };
            match (&*alike(&old), &*alike(&new)) {
                (_, []) => {}
                ([before], [after]) => pairs.push((before.clone(), after.clone())),
                (before, after) => bail!(
                    "it is not clear which of the old devices [{}] is which of the new [{}]: say so with --match OLD_KEY=NEW_KEY",
                    before.join(", "),
                    after.join(", ")
                ),
            }
        }
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn devices(keys_and_names: &[(&str, &str)]) -> Vec<DeviceEntry> {
        let info = |(key, name): &(&str, &str)| DeviceInfo {
            key: key.to_string(),
            name: name.to_string(),
            ..Default::default()
        };
        keys_and_names.iter().map(|device| DeviceEntry::new(info(device), None, 0)).collect()
    }

    #[test]
    fn a_renamed_device_is_found_and_a_doubtful_one_needs_a_flag() {
        let (old, two) = (devices(&[("a", "first")]), devices(&[("b", "second"), ("c", "third")]));
        assert_eq!(match_devices(&old, &two[..1], &[]).unwrap(), [("a".into(), "b".into())]);
        assert!(match_devices(&old, &two, &[]).unwrap_err().to_string().contains("--match"));
        assert_eq!(match_devices(&old, &two, &[("a".into(), "c".into())]).unwrap(), [("a".into(), "c".into())]);
    }

    #[test]
    fn one_of_two_identical_cards_can_vanish() {
        let old = devices(&[("gpu", "card"), ("gpu-2", "card")]);
        assert_eq!(match_devices(&old, &old[..1], &[]).unwrap(), [("gpu".into(), "gpu".into())]);
    }
}
