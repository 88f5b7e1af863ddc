//! Which device of a new run is which of an old one, although a driver update can rename it.

use crate::names::unknown;
use crate::plan::DeviceInfo;
use crate::store::DeviceEntry;
use anyhow::{Result, bail, ensure};

/// From the surest likeness to the loosest.
const LIKENESSES: [fn(&DeviceInfo) -> String; 6] = [
    |device| format!("{} {}", device.key, device.name),
    |device| format!("{} {}", device.name, device.driver()),
    |device| format!("{} {}", device.name, device.platform),
    |device| format!("{} {}", device.key, device.kind),
    |device| format!("{} {}", device.platform, device.kind),
    |device| format!("{} {}", device.vendor, device.kind),
];

/// The keys of one device in an old run and in a new one.
#[derive(Clone, Debug, PartialEq)]
pub struct DevicePair {
    pub old: String,
    pub new: String,
}

impl std::str::FromStr for DevicePair {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (old, new) = text.split_once('=').ok_or("expected OLD_KEY=NEW_KEY")?;
        Ok(DevicePair { old: old.into(), new: new.into() })
    }
}

/// The `stated` pairs come first. A guess between several devices is refused.
pub fn match_devices(old: &[DeviceEntry], new: &[DeviceEntry], stated: &[DevicePair]) -> Result<Vec<DevicePair>> {
    for pair in stated {
        ensure_known("old device", &pair.old, old)?;
        ensure_known("new device", &pair.new, new)?;
    }
    let mut pairs = stated.to_vec();
    for likeness in LIKENESSES {
        let old_left = unpaired(old, |key| pairs.iter().any(|pair| pair.old == key));
        let new_left = unpaired(new, |key| pairs.iter().any(|pair| pair.new == key));
        for device in &old_left {
            let keys_alike = |devices: &[&DeviceInfo]| -> Vec<String> {
                let alike = devices.iter().filter(|other| likeness(other) == likeness(device));
                alike.map(|other| other.key.clone()).collect()
            };
            match (&keys_alike(&old_left)[..], &keys_alike(&new_left)[..]) {
                (_, []) => {}
                ([old], [new]) => pairs.push(DevicePair { old: old.clone(), new: new.clone() }),
                (old, new) => bail!(
                    "it is not clear which of the old devices [{}] is which of the new [{}]: say so with --match OLD_KEY=NEW_KEY",
                    old.join(", "),
                    new.join(", ")
                ),
            }
        }
    }
    Ok(pairs)
}

fn ensure_known(what: &str, key: &str, devices: &[DeviceEntry]) -> Result<()> {
    let keys: Vec<&str> = devices.iter().map(|device| device.info.key.as_str()).collect();
    ensure!(keys.contains(&key), "--match: {}", unknown(what, key, keys));
    Ok(())
}

fn unpaired(devices: &[DeviceEntry], is_paired: impl Fn(&str) -> bool) -> Vec<&DeviceInfo> {
    devices.iter().map(|device| &device.info).filter(|device| !is_paired(&device.key)).collect()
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
        assert_eq!(match_devices(&old, &two[..1], &[]).unwrap(), ["a=b".parse().unwrap()]);
        assert!(match_devices(&old, &two, &[]).unwrap_err().to_string().contains("--match"));
        assert_eq!(match_devices(&old, &two, &["a=c".parse().unwrap()]).unwrap(), ["a=c".parse().unwrap()]);
    }

    #[test]
    fn a_flag_that_names_no_device_is_refused() {
        let (old, new) = (devices(&[("a", "first")]), devices(&[("b", "second")]));
        for pair in ["x=b", "a=x"] {
            let error = match_devices(&old, &new, &[pair.parse().unwrap()]).unwrap_err();
            assert!(error.to_string().contains("`x`"), "{error}");
        }
    }

    #[test]
    fn one_of_two_identical_cards_can_vanish() {
        let old = devices(&[("gpu", "card"), ("gpu-2", "card")]);
        assert_eq!(match_devices(&old, &old[..1], &[]).unwrap(), ["gpu=gpu".parse().unwrap()]);
    }
}
