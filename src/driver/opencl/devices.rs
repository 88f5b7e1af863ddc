//! Asking a driver about its devices.

use super::api::up_to_nul;
use super::errors::{OfFunction, code_of};
use super::library;
use super::textures::{image_support, list_formats};
use crate::plan::calls::Sharing;
use crate::plan::{DeviceInfo, DeviceKind, LanguageSupport, version_after};
use anyhow::Result;
use opencl3::command_queue::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
use opencl3::device::*;
use opencl3::error_codes::CL_DEVICE_NOT_AVAILABLE;
use opencl3::platform::Platform;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A device that a driver lists. One that cannot be used must not keep the others from being tested.
#[derive(Serialize, Deserialize)]
pub enum ListedDevice {
    Usable(Box<DeviceInfo>),
    Unavailable { name: String },
    Broken { name: String, reason: String },
}

/// How much is asked of each device.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    Full,
    /// Listing image formats takes a context, and making one holds up all other workers on a GPU.
    WithoutFormats,
}

impl ListedDevice {
    pub fn name(&self) -> &str {
        match self {
            ListedDevice::Usable(device) => &device.name,
            ListedDevice::Unavailable { name } | ListedDevice::Broken { name, .. } => name,
        }
    }
}

/// Every device of the driver that was loaded, or with none loaded every one that the loader shows.
pub fn all_devices(driver_is_installed: bool) -> Result<Vec<(Platform, Device)>> {
    let mut devices = Vec::new();
    for platform in library::platforms(driver_is_installed)? {
        let ids = platform.get_devices(CL_DEVICE_TYPE_ALL).of_function("clGetDeviceIDs")?;
        devices.extend(ids.into_iter().map(|id| (platform, Device::new(id))));
    }
    Ok(devices)
}

pub fn describe_devices(driver_is_installed: bool, detail: Detail) -> Result<Vec<ListedDevice>> {
    Ok(all_devices(driver_is_installed)?.iter().map(|(platform, device)| offer(platform, device, detail)).collect())
}

fn offer(platform: &Platform, device: &Device, detail: Detail) -> ListedDevice {
    let name = device.name().map(up_to_nul).map_or("a device with no name".into(), |name| name.trim().into());
    if matches!(device.available(), Ok(false)) {
        return ListedDevice::Unavailable { name };
    }
    match describe(platform, device, detail) {
        Ok(info) => ListedDevice::Usable(Box::new(info)),
        // A GPU that another process holds exclusively says so only when it is asked for a context.
        Err(error) if code_of(&error) == Some(CL_DEVICE_NOT_AVAILABLE) => ListedDevice::Unavailable { name },
        Err(error) => ListedDevice::Broken { name, reason: format!("describing it: {error:#}") },
    }
}

fn describe(platform: &Platform, device: &Device, detail: Detail) -> Result<DeviceInfo> {
    let (kind, floats) = (device.dev_type()?, device.single_fp_config()?);
    let extensions: Vec<String> = device.extensions().map(up_to_nul)?.split_whitespace().map(String::from).collect();
    let halves = device.half_fp_config().unwrap_or(0);
    let mut max_work_items = device.max_work_item_sizes()?;
    max_work_items.resize(3, 1);
    let mut info = DeviceInfo {
        name: device.name().map(up_to_nul)?.trim().into(),
        vendor: device.vendor().map(up_to_nul)?,
        // A simulator claims every type at once, and must not pass for a GPU.
        kind: match (kind & CL_DEVICE_TYPE_CPU != 0, kind & CL_DEVICE_TYPE_GPU != 0) {
            (true, _) => DeviceKind::Cpu,
            (_, true) => DeviceKind::Gpu,
            _ => DeviceKind::Other,
        },
        platform: platform.name().map(up_to_nul)?,
        platform_version: platform.version().map(up_to_nul)?,
        driver_version: device.driver_version().map(up_to_nul)?,
        driver_library: library::behind(platform).unwrap_or_default(),
        opencl_version: device.version().map(up_to_nul)?,
        compute_units: device.max_compute_units()?.max(1) as usize,
        max_work_group: device.max_work_group_size()?,
        max_work_items,
        local_bytes: device.local_mem_size()?,
        global_bytes: device.global_mem_size()?,
        max_allocation: device.max_mem_alloc_size()?,
        cache_bytes: device.global_mem_cache_size()?,
        base_alignment: device.mem_base_addr_align()? as usize / 8,
        little_endian: device.endian_little()?,
        fp64: extensions.iter().any(|extension| extension == "cl_khr_fp64"),
        denormals: floats & CL_FP_DENORM != 0,
        rounded_divide_sqrt: floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0,
        max_image_size: [device.image2d_max_width()?, device.image2d_max_height()?],
        images: image_support(device),
        api: super::api_support::of(platform, device),
        embedded: device.profile().map(up_to_nul)?.contains("EMBEDDED"),
        lacks_compiler: !device.compiler_available()?,
        // OpenCL 1.1 has no linker, and no query for one.
        lacks_linker: !device.linker_available().unwrap_or(false),
        c_versions: c_versions(device),
        rounds_to_zero: floats & CL_FP_ROUND_TO_NEAREST == 0,
        lacks_inf_and_nan: floats & CL_FP_INF_NAN == 0,
        half_denormals: halves & CL_FP_DENORM != 0,
        half_rounds_to_zero: halves != 0 && halves & CL_FP_ROUND_TO_NEAREST == 0,
        out_of_order_queues: device.queue_on_host_properties()? & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0,
        non_uniform_groups: device
            .non_uniform_work_group_support()
            .unwrap_or(device.version().map(up_to_nul)?.starts_with("OpenCL 2.")),
        address_bits: device.address_bits()?,
        max_argument_bytes: device.max_parameter_size()?,
        max_constant_bytes: device.max_constant_buffer_size()?,
        further_limits: super::stated_limits::further_limits(device),
        shares_host_memory: kind & CL_DEVICE_TYPE_CPU != 0 || device.host_unified_memory().unwrap_or(false),
        language: language_support(device),
        extensions,
        ..Default::default()
    };
    if detail == Detail::Full && device.image_support()? {
        list_formats(device, &mut info)?;
    }
    Ok(info)
}

/// OpenCL 3.0 lists them. An older device names one, and has the earlier ones too.
fn c_versions(device: &Device) -> Vec<[u32; 2]> {
    let listed = device.opencl_c_all_versions().unwrap_or_default();
    let mut versions: Vec<[u32; 2]> =
        listed.iter().map(|entry| [entry.version >> 22, entry.version >> 12 & 0x3ff]).collect();
    if versions.is_empty() {
        let named = device.opencl_c_version().map(up_to_nul).unwrap_or_default();
        let newest = version_after("OpenCL C ", &named).unwrap_or([1, 0]);
        versions = [[1, 0], [1, 1], [1, 2], [2, 0]].into_iter().filter(|version| *version <= newest).collect();
    }
    versions.sort();
    versions.dedup();
    versions
}

/// An older device answers these queries with an error, which says as much as an empty answer.
fn language_support(device: &Device) -> LanguageSupport {
    let features = device.opencl_c_features().unwrap_or_default();
    let name = |bytes: &[u8]| up_to_nul(String::from_utf8_lossy(bytes).into());
    let features = BTreeSet::from_iter(features.iter().map(|feature| name(&feature.name)));
    let svm = device.svm_capabilities().unwrap_or(0);
    let kinds = [
        (Sharing::Coarse, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER),
        (Sharing::Fine, CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
        (Sharing::Atomic, CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS),
        (Sharing::System, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
    ];
    // Before OpenCL 2.1 only an extension's own function takes a module.
    let version = version_after("OpenCL ", &device.version().map(up_to_nul).unwrap_or_default());
    let languages = device.il_version().ok().filter(|_| version >= Some([2, 1])).map(up_to_nul).unwrap_or_default();
    LanguageSupport {
        c_features: features.into_iter().collect(),
        sharing: kinds.into_iter().filter(|(_, bits)| svm & bits == *bits).map(|(sharing, _)| sharing).collect(),
        spirv_versions: languages.split(' ').filter_map(|language| version_after("SPIR-V_", language)).collect(),
    }
}
