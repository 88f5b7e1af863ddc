//! Wrong calls, each with one mistake. It must give the error that is prescribed for it, and change nothing.
//!
//! None does harm if a driver takes it.

use super::kernel_queries::{described_program, kernel_named};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::combine::BYTES;
use crate::features::commands::direct::{WORD, direct};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::calls::Operand::{List, Null, Status};
use crate::plan::calls::*;
use crate::plan::{Arg, source};

fn refuses_command(writer: &mut Writer, status: Constant, when: &str, command: Command) {
    writer.expect_error(status, when, Call::Enqueue(writer.as_blocking(command)));
}

pub fn memory(writer: &mut Writer) -> Ending {
    let new_buffer =
        |flags: Constant, bytes: usize| direct("clCreateBuffer", operands![MAIN_CONTEXT, flags, bytes, Null, Status]);
    writer.expect_error(constant!(CL_INVALID_BUFFER_SIZE), "a size of 0", new_buffer(constant!(CL_MEM_READ_WRITE), 0));
    let both = new_buffer(constant!(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY), BYTES);
    writer.expect_error(constant!(CL_INVALID_VALUE), "flags that exclude each other", both);
    let no_pointer = new_buffer(constant!(CL_MEM_COPY_HOST_PTR), BYTES);
    writer.expect_error(constant!(CL_INVALID_HOST_PTR), "a copy of no host memory", no_pointer);

    // The calls go to a part, so that one which is taken stays in the whole.
    let whole = writer.buffer(2 * BYTES);
    let part = writer.sub_buffer(whole, 0, BYTES);
    let other = writer.buffer(2 * BYTES);
    let new_part = |offset: usize, bytes: usize| {
        let region = operands![constant!(CL_BUFFER_CREATE_TYPE_REGION), List(operands![offset, bytes]), Status];
        direct("clCreateSubBuffer", [operands![Handle::Object(whole), 0], region].concat())
    };
    writer.expect_error(constant!(CL_INVALID_VALUE), "a region past the end", new_part(0, 2 * BYTES + 1));
    writer.expect_error(constant!(CL_MISALIGNED_SUB_BUFFER_OFFSET), "an odd origin", new_part(1, 8));

    let host = writer.data(2 * BYTES);
    for command in [
        read_bytes(part, 1, BYTES, host),
        write_bytes(part, 1, BYTES, host),
        copy_bytes(other, 0, part, 1, BYTES),
        fill_bytes(part, 4, 4, BYTES),
    ] {
        refuses_command(writer, constant!(CL_INVALID_VALUE), "a region past the end", command);
    }
    refuses_command(writer, constant!(CL_INVALID_VALUE), "a pattern of 3 bytes", fill_bytes(whole, 3, 0, 9));
    refuses_command(writer, constant!(CL_MEM_COPY_OVERLAP), "regions that overlap", copy_bytes(whole, 0, whole, 8, 16));
    writer.show("unchanged", whole, 0, 2 * BYTES);
    Ok(())
}

pub fn kernels(writer: &mut Writer) -> Ending {
    let program = described_program(writer)?;
    let new_kernel = |program: Handle, name: &str| direct("clCreateKernel", operands![program, name, Status]);
    writer.expect_error(constant!(CL_INVALID_KERNEL_NAME), "the start of a name", new_kernel(program, "fixed"));
    let unbuilt = writer.unbuilt_program(&source::builtin(Kernel::Combine.file()));
    let too_early = new_kernel(unbuilt, Kernel::Combine.name());
    writer.expect_error(constant!(CL_INVALID_PROGRAM_EXECUTABLE), "a program that is not built", too_early);

    let buffer = writer.buffer(BYTES);
    let free = Handle::Kernel(kernel_named(writer, program, "many_kinds"));
    let set = |index: usize, bytes: usize| {
        direct("clSetKernelArg", operands![free, index, bytes, Operand::Bytes(vec![0; 16])])
    };
    writer.expect_error(constant!(CL_INVALID_ARG_INDEX), "an argument past the last", set(8, 4));
    writer.expect_error(constant!(CL_INVALID_ARG_SIZE), "too few bytes for a buffer", set(0, WORD / 2));
    writer.expect_error(constant!(CL_INVALID_ARG_SIZE), "too few bytes for a vector", set(6, 4));
    writer.expect_error(constant!(CL_INVALID_ARG_VALUE), "a value for local memory", set(3, 16));

    let fixed = kernel_named(writer, program, "fixed_group");
    writer.set_argument(fixed, 0, Arg::Memory(buffer));
    let range = LaunchRange { global: vec![4, 2], local: Some(vec![2, 2]), offset: None };
    writer.call(Call::SetRange { kernel: fixed, range });
    refuses_command(
        writer,
        constant!(CL_INVALID_WORK_GROUP_SIZE),
        "a group that the kernel forbids",
        Command::Launch(fixed),
    );
    let rebuild = direct("clBuildProgram", operands![program, 0, Null, &*writer.options(""), Null, Null]);
    writer.expect_error(constant!(CL_INVALID_OPERATION), "a program that has kernels", rebuild);
    writer.show("unchanged", buffer, 0, BYTES);
    writer.release(program);
    writer.release(unbuilt);
    Ok(())
}

pub fn events(writer: &mut Writer) -> Ending {
    writer.expect_error(constant!(CL_INVALID_VALUE), "an empty list", direct("clWaitForEvents", operands![0, Null]));
    let gate = writer.gate();
    let set = |status: Constant| direct("clSetUserEventStatus", operands![Handle::Event(gate), status]);
    writer.expect_error(constant!(CL_INVALID_VALUE), "CL_RUNNING", set(constant!(CL_RUNNING)));
    writer.open(gate);
    writer.expect_error(constant!(CL_INVALID_OPERATION), "a second status", set(constant!(CL_COMPLETE)));

    let context = writer.new_context();
    writer.use_context(context);
    let foreign_buffer = writer.new_buffer(&[], BYTES, None);
    let foreign_event = writer.gate();
    writer.open(foreign_event);
    writer.use_context(MAIN_CONTEXT);
    let fill = fill_bytes(foreign_buffer, 4, 0, BYTES);
    refuses_command(writer, constant!(CL_INVALID_CONTEXT), "a buffer of another context", fill);
    let marker = Enqueue { waits: vec![foreign_event], ..writer.as_blocking(Command::Marker) };
    writer.expect_error(constant!(CL_INVALID_CONTEXT), "an event of another context", Call::Enqueue(marker));
    writer.release(context);
    show_a_round_trip(writer)
}

/// OpenCL 3.0 says what the functions of a feature give on a device that does not claim it.
pub fn absent_features(writer: &mut Writer) -> Ending {
    writer.needs_version([3, 0])?;
    let api = &writer.device.api;
    let (kernel, buffer) = writer.fresh_combine();
    let (kernel, queue) = (Handle::Kernel(kernel), Handle::Queue(MAIN_QUEUE));
    let room = writer.room(BYTES);
    let sub_groups = operands![kernel, MAIN_DEVICE, constant!(CL_KERNEL_MAX_NUM_SUB_GROUPS), 0, Null, WORD, room, Null];
    for (is_claimed, function, operands) in [
        (
            api.svm_buffers,
            "clEnqueueSVMMemcpy",
            operands![queue, constant!(CL_TRUE), room, room.plus(8), 8, 0, Null, Null],
        ),
        (api.svm_buffers, "clSetKernelArgSVMPointer", operands![kernel, 0, Null]),
        (api.pipes, "clCreatePipe", operands![MAIN_CONTEXT, 0, 4, 4, Null, Status]),
        (api.device_queues, "clSetDefaultDeviceCommandQueue", operands![MAIN_CONTEXT, MAIN_DEVICE, queue]),
        (api.host_timer, "clGetHostTimer", operands![MAIN_DEVICE, room]),
        (api.host_timer, "clGetDeviceAndHostTimer", operands![MAIN_DEVICE, room, room.plus(8)]),
        (api.sub_groups, "clGetKernelSubGroupInfo", sub_groups),
    ] {
        if !is_claimed {
            writer.expect_error(
                constant!(CL_INVALID_OPERATION),
                "a feature that is not claimed",
                direct(function, operands),
            );
        }
    }
    if !api.pipes {
        let mut asker = writer.ask("clGetPipeInfo", operands![Handle::Object(buffer)], "a buffer");
        asker.refuses(constant!(CL_PIPE_PACKET_SIZE), constant!(CL_INVALID_MEM_OBJECT));
    }
    show_a_round_trip(writer)
}

pub fn absent_spir_v(writer: &mut Writer) -> Ending {
    writer.needs_version([3, 0])?;
    if writer.device.api.spir_v {
        return show_a_round_trip(writer);
    }
    let program = writer.unbuilt_program(&source::builtin(Kernel::Combine.file()));
    let header = Operand::Bytes([0x0723_0203u32, 0x1_0000, 0, 1, 0].into_iter().flat_map(u32::to_le_bytes).collect());
    for call in [
        direct("clCreateProgramWithIL", operands![MAIN_CONTEXT, header, 20, Status]),
        direct("clSetProgramSpecializationConstant", operands![program, 0, 4, Operand::Bytes(vec![0; 4])]),
    ] {
        writer.expect_error(constant!(CL_INVALID_OPERATION), "a feature that is not claimed", call);
    }
    writer.release(program);
    show_a_round_trip(writer)
}
