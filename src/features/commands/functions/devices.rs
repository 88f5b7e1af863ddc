//! Lists of platforms and devices, sub-devices, and their clocks.

use super::asking::at_least;
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::direct::{WORD, context_properties, direct, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::Writer;
use crate::plan::calls::Operand::{Null, Stored};
use crate::plan::calls::*;

/// Far more platforms or devices than any machine has. A count that was not written is greater still.
const MOST_LISTED: usize = 1024;

/// Returns how many devices of this type the platform has, which must be some.
pub fn count_devices(writer: &mut Writer, kind: Operand) -> Operand {
    let count = writer.room(4);
    writer.direct("clGetDeviceIDs", operands![Handle::Platform, kind, 0, Null, count]);
    writer.expect_rising(operands![1, Stored(count, 4), MOST_LISTED], "clGetDeviceIDs gave a wrong count");
    Stored(count, 4)
}

pub fn own_type(writer: &mut Writer) -> Operand {
    writer.ask_about(MAIN_DEVICE, "the device").kept(constant!(CL_DEVICE_TYPE), at_least(8, 1))
}

pub fn device_lists(writer: &mut Writer) -> Ending {
    let count = writer.room(4);
    writer.direct("clGetPlatformIDs", operands![0, Null, count]);
    writer.expect_rising(operands![1, Stored(count, 4), MOST_LISTED], "clGetPlatformIDs gave a wrong count");

    let all = count_devices(writer, constant!(CL_DEVICE_TYPE_ALL).into());
    for kind in [own_type(writer), constant!(CL_DEVICE_TYPE_DEFAULT).into()] {
        let some = count_devices(writer, kind.clone());
        writer.expect_rising(vec![some, all.clone()], "clGetDeviceIDs gave more devices of one type than of all");
        let first = Handle::Device(writer.new_id());
        writer.direct("clGetDeviceIDs", operands![Handle::Platform, kind, 1, Operand::Out(vec![first]), Null]);
        writer.ask_about(first, "a listed device").word(constant!(CL_DEVICE_PLATFORM), Handle::Platform);
    }
    let nowhere =
        direct("clGetDeviceIDs", operands![Handle::Platform, constant!(CL_DEVICE_TYPE_DEFAULT), 0, Null, Null]);
    writer.expect_error(constant!(CL_INVALID_VALUE), "no place for the answer", nowhere);
    show_a_round_trip(writer)
}

/// A function of each extension that the device lists must have an address.
pub fn extension_functions(writer: &mut Writer) -> Ending {
    for (extension, function) in [
        ("cl_khr_command_buffer", "clCreateCommandBufferKHR"),
        ("cl_khr_create_command_queue", "clCreateCommandQueueWithPropertiesKHR"),
        ("cl_khr_external_memory", "clEnqueueAcquireExternalMemObjectsKHR"),
        ("cl_khr_il_program", "clCreateProgramWithILKHR"),
        ("cl_khr_semaphore", "clCreateSemaphoreWithPropertiesKHR"),
        ("cl_khr_suggested_local_work_size", "clGetKernelSuggestedLocalWorkSizeKHR"),
        ("cl_intel_unified_shared_memory", "clHostMemAllocINTEL"),
    ] {
        if writer.device.has_extension(extension) {
            let name = operands![Handle::Platform, function];
            writer.make_without_status(Handle::Pointer, "clGetExtensionFunctionAddressForPlatform", name);
        }
    }
    show_a_round_trip(writer)
}

/// Cuts the device in halves, or thirds for three compute units, and runs a kernel on the second part.
pub fn sub_devices(writer: &mut Writer) -> Ending {
    needs(writer.device.api.equal_partitions, "sub-devices of equal size")?;
    let units = (writer.device.compute_units / 2).max(1);
    let parts = Vec::from_iter((0..writer.device.compute_units / units).map(|_| Handle::Device(writer.new_id())));
    let partition = operands![constant!(CL_DEVICE_PARTITION_EQUALLY), units, 0];
    let count = writer.room(4);
    let out = Operand::Out(parts.clone());
    writer.direct(
        "clCreateSubDevices",
        operands![MAIN_DEVICE, Operand::List(partition.clone()), parts.len(), out, count],
    );
    writer
        .expect_rising(operands![parts.len(), Stored(count, 4), parts.len()], "clCreateSubDevices gave a wrong count");

    let part = parts[1];
    writer.retain(part);
    writer.ask_about(part, "a retained sub-device").uint(constant!(CL_DEVICE_REFERENCE_COUNT), 2);
    writer.release_once(part);
    let mut asker = writer.ask_about(part, "a sub-device");
    asker.falls_to(constant!(CL_DEVICE_REFERENCE_COUNT), 1);
    asker.word(constant!(CL_DEVICE_PARENT_DEVICE), MAIN_DEVICE);
    asker.uint(constant!(CL_DEVICE_MAX_COMPUTE_UNITS), units);
    asker.values(constant!(CL_DEVICE_PARTITION_TYPE), WORD, partition);

    let operands = operands![context_properties(), 1, Operand::List(operands![part]), Null, Null];
    let context = Handle::Context(writer.make(Handle::Context, "clCreateContext", operands));
    writer.use_context(context);
    writer.queue = writer.make(Handle::Queue, "clCreateCommandQueue", operands![context, part, 0]);
    let program = writer.own_program(Kernel::Combine.file(), "")?;
    writer.show_combined("dst", program);
    writer.release(program);
    writer.release(context);
    Ok(())
}

/// Neither clock stands still or goes back while the device works.
pub fn timers(writer: &mut Writer) -> Ending {
    writer.needs_version([2, 1])?;
    needs(writer.device.api.host_timer, "timer that is in step with the host's")?;
    let [host_0, host_1, host_2, host_3, device_1, device_2] = [(); 6].map(|()| writer.room(8));
    writer.direct("clGetHostTimer", operands![MAIN_DEVICE, host_0]);
    writer.direct("clGetDeviceAndHostTimer", operands![MAIN_DEVICE, device_1, host_1]);
    let gate = writer.start_backlog();
    writer.release_backlog(gate);
    writer.finish_queue();
    writer.direct("clGetDeviceAndHostTimer", operands![MAIN_DEVICE, device_2, host_2]);
    writer.direct("clGetHostTimer", operands![MAIN_DEVICE, host_3]);

    let time = |place| Stored(place, 8);
    let host_times = vec![time(host_0), time(host_1), time(host_1).plus(1), time(host_2), time(host_3)];
    writer.expect_rising(host_times, "the host's timer stood still or went back");
    writer.expect_rising(vec![time(device_1).plus(1), time(device_2)], "the device's timer stood still or went back");
    show_a_round_trip(writer)
}
