//! The families of drivers that have entries in the catalogue.

use crate::names::named_enum;
use crate::plan::{DeviceInfo, DeviceKind};

named_enum! {
    pub enum Family as "family of drivers" {
        Nvidia = "nvidia", IntelCpu = "intel_cpu", Pocl = "pocl", Rusticl = "rusticl", Oclgrind = "oclgrind",
    }
}

impl Family {
    pub fn of(device: &DeviceInfo) -> Option<Family> {
        match device.platform.as_str() {
            "NVIDIA CUDA" => Some(Family::Nvidia),
            // Intel's GPU driver is another program, though it has had the same platform name.
            "Intel(R) OpenCL" if device.kind == DeviceKind::Cpu => Some(Family::IntelCpu),
            "Portable Computing Language" => Some(Family::Pocl),
            "rusticl" => Some(Family::Rusticl),
            "Oclgrind" => Some(Family::Oclgrind),
            _ => None,
        }
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Family::Nvidia => "NVIDIA",
            Family::IntelCpu => "Intel's CPU runtime",
            Family::Pocl => "PoCL",
            Family::Rusticl => "rusticl",
            Family::Oclgrind => "Oclgrind",
        }
    }
}
