//! The limits that `DeviceInfo` has no field for, and the host's own limit.

use crate::plan::Limit;
use opencl3::device::Device;
use std::collections::BTreeMap;
use sysinfo::System;

/// A query that the device does not know is left out.
pub fn further_limits(device: &Device) -> BTreeMap<String, u64> {
    let counts = [
        (Limit::Dimensions, device.max_work_item_dimensions()),
        (Limit::SubGroups, device.max_num_sub_groups()),
        (Limit::ConstantArguments, device.max_constant_args()),
        (Limit::ReadImages, device.max_read_image_args()),
        (Limit::WriteImages, device.max_write_image_args()),
        (Limit::ReadWriteImages, device.max_read_write_image_args()),
        (Limit::Samplers, device.max_device_samples()),
        (Limit::SubDevices, device.partition_max_sub_devices()),
        (Limit::PipeArguments, device.max_pipe_args()),
        (Limit::PipeReservations, device.pipe_max_active_reservations()),
        (Limit::PipePacket, device.pipe_max_packet_size()),
        (Limit::DeviceQueues, device.max_on_device_queues()),
        (Limit::DeviceEvents, device.max_on_device_events()),
    ];
    let sizes = [
        (Limit::GlobalVariable, device.max_global_variable_size()),
        (Limit::PrintfBuffer, device.printf_buffer_size()),
        (Limit::DeviceQueueBytes, device.queue_on_device_max_size()),
    ];
    let counts = counts.into_iter().filter_map(|(limit, answer)| Some((limit.to_string(), answer.ok()?.into())));
    let sizes = sizes.into_iter().filter_map(|(limit, answer)| Some((limit.to_string(), answer.ok()? as u64)));
    counts.chain(sizes).collect()
}

/// Says why the host cannot give a plan this many bytes, if it cannot. A quarter of what is free is left to others.
/// A system that does not tell is taken to have enough.
pub fn host_shortage(bytes: u64) -> Option<String> {
    if bytes == 0 {
        return None;
    }
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let spare = system.available_memory().min(in_container) / 4 * 3;
    (bytes > spare).then(|| format!("the host is short of memory: the check needs {} MiB", bytes.div_ceil(1 << 20)))
}

#[test]
fn a_host_has_a_mebibyte_to_spare_and_not_a_pebibyte() {
    assert_eq!(host_shortage(1 << 20), None);
    assert_eq!(host_shortage(1 << 50).unwrap(), "the host is short of memory: the check needs 1073741824 MiB");
}
