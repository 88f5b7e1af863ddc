//! The drivers and graphics cards that Windows knows of, from the places where Khronos's loader looks.

use windows_sys::Win32::Devices::DeviceAndDriverInstallation::{
    CM_GETIDLIST_FILTER_CLASS, CM_GETIDLIST_FILTER_PRESENT, CM_Get_Device_ID_List_SizeW, CM_Get_Device_ID_ListW,
    CR_SUCCESS,
};
use winreg::HKLM;
use winreg::types::FromRegValue;

const VENDORS_KEY: &str = r"SOFTWARE\Khronos\OpenCL\Vendors";
const DISPLAY_CLASS: &str = "{4d36e968-e325-11ce-bfc1-08002be10318}";
/// A graphics driver may bring OpenCL as a device of this class.
const SOFTWARE_COMPONENT_CLASS: &str = "{5c4c3332-344d-483c-8739-259e934c9cc8}";
const LIBRARY_VALUE: &str = if cfg!(target_pointer_width = "64") { "OpenCLDriverName" } else { "OpenCLDriverNameWow" };

/// The library of each driver, whether or not the file is still there.
pub fn libraries() -> Vec<String> {
    let mut libraries = Vec::new();
    for device in [DISPLAY_CLASS, SOFTWARE_COMPONENT_CLASS].into_iter().flat_map(present_devices) {
        libraries.extend(library_of(&device));
    }
    if let Ok(vendors) = HKLM.open_subkey(VENDORS_KEY) {
        // Any value but 0 switches a driver off.
        let enabled = vendors.enum_values().flatten().filter(|(_, value)| matches!(u32::from_reg_value(value), Ok(0)));
        libraries.extend(enabled.map(|(library, _)| library));
    }
    libraries
}

/// The makers of the graphics cards, written as Linux does: `0x10de`.
pub fn gpu_pci_ids() -> Vec<String> {
    let pci_id = |device: &String| Some(format!("0x{}", device.strip_prefix(r"PCI\VEN_")?.get(..4)?.to_lowercase()));
    present_devices(DISPLAY_CLASS).iter().filter_map(pci_id).collect()
}

fn library_of(device: &str) -> Option<String> {
    let device_key = HKLM.open_subkey(format!(r"SYSTEM\CurrentControlSet\Enum\{device}")).ok()?;
    let driver: String = device_key.get_value("Driver").ok()?;
    let driver_key = HKLM.open_subkey(format!(r"SYSTEM\CurrentControlSet\Control\Class\{driver}")).ok()?;
    // The value may be a list, of which the loader takes the first.
    let libraries: String = driver_key.get_value(LIBRARY_VALUE).ok()?;
    libraries.lines().next().map(String::from)
}

/// The registry alone would also name a card that was taken out long ago.
fn present_devices(class: &str) -> Vec<String> {
    const FLAGS: u32 = CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT;
    let class = Vec::from_iter(class.encode_utf16().chain([0]));
    let mut length = 0;
    // SAFETY: the name ends with a NUL, and the list has room for as many characters as the call is told.
    let list = unsafe {
        CM_Get_Device_ID_List_SizeW(&mut length, class.as_ptr(), FLAGS);
        let mut list = vec![0; length as usize];
        if list.is_empty() || CM_Get_Device_ID_ListW(class.as_ptr(), list.as_mut_ptr(), length, FLAGS) != CR_SUCCESS {
            return Vec::new();
        }
        list
    };
    list.split(|&unit| unit == 0).take_while(|id| !id.is_empty()).map(String::from_utf16_lossy).collect()
}
