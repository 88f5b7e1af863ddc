//! Asks which optional parts of the API a device has.

use super::api::up_to_nul;
use crate::plan::calls::ApiSupport;
use cl3::ext::{CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, CL_EXEC_NATIVE_KERNEL};
use opencl3::device::Device;
use opencl3::platform::Platform;

pub fn of(platform: &Platform, device: &Device) -> ApiSupport {
    let built_in = device.built_in_kernels().map(up_to_nul).unwrap_or_default();
    let partitions = device.partition_properties().unwrap_or_default();
    ApiSupport {
        svm_buffers: device.svm_mem_capability() & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER != 0,
        spir_v: device.il_version().is_ok_and(|versions| versions.contains("SPIR-V")),
        pipes: device.max_pipe_args().is_ok_and(|count| count > 0),
        device_queues: device.max_on_device_queues().is_ok_and(|count| count > 0),
        native_kernels: device.execution_capabilities().is_ok_and(|bits| bits & CL_EXEC_NATIVE_KERNEL != 0),
        sub_groups: device.max_num_sub_groups().is_ok_and(|count| count > 0),
        host_timer: platform.host_timer_resolution().is_ok_and(|nanoseconds| nanoseconds > 0),
        equal_partitions: partitions.contains(&CL_DEVICE_PARTITION_EQUALLY)
            && device.partition_max_sub_devices().is_ok_and(|count| count >= 2),
        built_in_kernels: built_in
            .split(';')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect(),
    }
}
