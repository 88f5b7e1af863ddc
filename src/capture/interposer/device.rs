//! What a capture notes of the device that ran a launch.

use super::api::*;
use super::json::Object;

const DEVICE_TYPE: u32 = 0x1000;
const DEVICE_NAME: u32 = 0x102b;
const DRIVER_VERSION: u32 = 0x102d;
const DEVICE_PLATFORM: u32 = 0x1031;
const PLATFORM_NAME: u32 = 0x0902;
const CPU: u64 = 1 << 1;

pub unsafe fn is_cpu(device: Handle) -> bool {
    property::<u64>(clGetDeviceInfo, device, DEVICE_TYPE) & CPU != 0
}

pub unsafe fn describe(device: Handle) -> Object {
    let platform = property(clGetDeviceInfo, device, DEVICE_PLATFORM);
    // Every object of a driver starts with a pointer to that driver's dispatch table.
    let function = if device == 0 { 0 } else { (*(device as *const *const usize)).add(slot::clGetDeviceInfo).read() };
    Object::new()
        .with("name", text_property(clGetDeviceInfo, device, DEVICE_NAME).trim())
        .with("platform", text_property(clGetPlatformInfo, platform, PLATFORM_NAME))
        .with("driver_version", text_property(clGetDeviceInfo, device, DRIVER_VERSION))
        .with("is_cpu", is_cpu(device))
        .with("library", file_that_holds(function))
}
