//! Notices a GPU that the system shows and no driver offers.

#[cfg(windows)]
use super::windows::installed::gpu_pci_ids as shown_pci_ids;
use crate::plan::{DeviceInfo, DeviceKind};

struct Vendor {
    pci_id: &'static str,
    name: &'static str,
    /// What its drivers call it, in lower case.
    spellings: &'static [&'static str],
}

const NVIDIA_PCI_ID: &str = "0x10de";
const VENDORS: [Vendor; 3] = [
    Vendor { pci_id: NVIDIA_PCI_ID, name: "NVIDIA", spellings: &["nvidia"] },
    Vendor { pci_id: "0x1002", name: "AMD", spellings: &["amd", "advanced micro"] },
    Vendor { pci_id: "0x8086", name: "Intel", spellings: &["intel"] },
];

pub fn warnings(devices: &[&DeviceInfo]) -> Vec<String> {
    let shown = shown_pci_ids();
    let mut warnings = Vec::new();
    for vendor in VENDORS.iter().filter(|vendor| shown.iter().any(|id| id == vendor.pci_id)) {
        if !devices.iter().any(|device| vendor.makes_gpu(device)) {
            let name = vendor.name;
            warnings.push(format!("the system shows an {name} GPU, but no OpenCL driver offers it: it is NOT tested"));
        }
    }
    warnings
}

impl Vendor {
    fn makes_gpu(&self, device: &DeviceInfo) -> bool {
        let maker = device.vendor.to_lowercase();
        device.kind == DeviceKind::Gpu && self.spellings.iter().any(|spelling| maker.contains(spelling))
    }
}

/// The vendors of the GPUs on the PCI bus or in `/dev`.
#[cfg(not(windows))]
fn shown_pci_ids() -> Vec<String> {
    use std::path::{Path, PathBuf};
    const DISPLAY_CLASS: &str = "0x03";
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let mut ids = Vec::new();
    for card in std::fs::read_dir("/sys/bus/pci/devices").into_iter().flatten().flatten() {
        if read(card.path().join("class")).starts_with(DISPLAY_CLASS) {
            ids.push(read(card.path().join("vendor")).trim().into());
        }
    }
    if Path::new("/dev/nvidiactl").exists() {
        ids.push(NVIDIA_PCI_ID.into());
    }
    ids
}
