//! Contexts and queues, and the counts of references to any object.

use super::asking::at_least;
use super::devices::{count_devices, own_type};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::combine::{BYTES, sampler};
use crate::features::commands::direct::{WORD, context_properties, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::calls::Operand::Null;
use crate::plan::calls::*;

pub fn context_queries(writer: &mut Writer) -> Ending {
    let mut asker = writer.ask_about(MAIN_CONTEXT, "a context");
    asker.uint(constant!(CL_CONTEXT_NUM_DEVICES), 1);
    asker.word(constant!(CL_CONTEXT_DEVICES), MAIN_DEVICE);
    asker.refuses_too_little_room(constant!(CL_CONTEXT_DEVICES));
    show_a_round_trip(writer)
}

pub fn context_from_type(writer: &mut Writer) -> Ending {
    let kind = own_type(writer);
    let count = count_devices(writer, kind.clone());
    let operands = operands![context_properties(), kind, Null, Null];
    let context = Handle::Context(writer.make(Handle::Context, "clCreateContextFromType", operands));
    let mut asker = writer.ask_about(context, "a context from a type");
    asker.uint(constant!(CL_CONTEXT_NUM_DEVICES), count);
    let properties = operands![constant!(CL_CONTEXT_PLATFORM), Handle::Platform, 0];
    asker.values(constant!(CL_CONTEXT_PROPERTIES), WORD, properties);
    writer.use_context(context);
    writer.queue = writer.new_queue(false);
    let program = writer.own_program(Kernel::Combine.file(), "")?;
    writer.show_combined("dst", program);
    writer.release(program);
    writer.release(context);
    Ok(())
}

/// Registers two destructors, which must be called once `release` has been written, the last one first.
pub fn check_destructors(writer: &mut Writer, function: &str, handle: Handle, release: impl FnOnce(&mut Writer)) {
    let [data, between] = [(); 2].map(|()| writer.data(BYTES));
    let dst = writer.filled_output("in_reverse_order", BYTES, 1);
    let first = HostCopy { from: data, to: between, bytes: BYTES };
    let second = HostCopy { from: between, to: dst, bytes: BYTES };
    let callbacks = [second, first].map(|copy| {
        let (callback, operands) = writer.callback(Routine::OnObject, 0, Some(Action::Copy(copy)));
        writer.direct(function, [operands![handle], operands].concat());
        callback
    });
    writer.retain(handle);
    writer.release_once(handle);
    callbacks.into_iter().for_each(|callback| writer.expect(Rule::NotCalled(callback)));
    release(writer);
    callbacks.into_iter().for_each(|callback| writer.expect(Rule::Called(callback)));
    writer.call(Call::AsIf(vec![Call::Copy(first), Call::Copy(second)]));
}

pub fn context_destructors(writer: &mut Writer) -> Ending {
    writer.needs_version([3, 0])?;
    let context = writer.new_context();
    check_destructors(writer, "clSetContextDestructorCallback", context, |writer| writer.release(context));
    Ok(())
}

pub fn queue_queries(writer: &mut Writer) -> Ending {
    let context = MAIN_CONTEXT;
    let mut kinds = vec![Operand::from(0), constant!(CL_QUEUE_PROFILING_ENABLE).into()];
    kinds.extend(writer.device.out_of_order_queues.then(|| constant!(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE).into()));
    let has_3_0 = writer.has_version([3, 0]);
    for properties in kinds {
        let queue =
            writer.make(Handle::Queue, "clCreateCommandQueue", operands![context, MAIN_DEVICE, properties.clone()]);
        let mut asker = writer.ask_about(Handle::Queue(queue), "a queue");
        asker.word(constant!(CL_QUEUE_CONTEXT), context);
        asker.word(constant!(CL_QUEUE_DEVICE), MAIN_DEVICE);
        asker.ulong(constant!(CL_QUEUE_PROPERTIES), properties);
        if has_3_0 {
            asker.nothing(constant!(CL_QUEUE_PROPERTIES_ARRAY));
        }
        asker.refuses_too_little_room(constant!(CL_QUEUE_CONTEXT));
        writer.release(Handle::Queue(queue));
    }
    show_a_round_trip(writer)
}

/// A queue with no properties is in order, and one with profiling has times.
pub fn queue_with_properties(writer: &mut Writer) -> Ending {
    const FUNCTION: &str = "clCreateCommandQueueWithProperties";
    writer.needs_version([2, 0])?;
    let has_3_0 = writer.has_version([3, 0]);
    let (kernel, dst) = writer.fresh_combine();
    writer.finish_queue();
    writer.queue = writer.make(Handle::Queue, FUNCTION, operands![MAIN_CONTEXT, MAIN_DEVICE, Null]);
    writer
        .ask_about(Handle::Queue(writer.queue), "a queue with no properties")
        .ulong(constant!(CL_QUEUE_PROPERTIES), 0);
    writer.repeat(9, |writer| writer.enqueue(Command::Launch(kernel)));
    writer.show("plain", dst, 0, BYTES);

    let properties = operands![constant!(CL_QUEUE_PROPERTIES), constant!(CL_QUEUE_PROFILING_ENABLE), 0];
    let operands = operands![MAIN_CONTEXT, MAIN_DEVICE, Operand::Properties(properties.clone())];
    writer.queue = writer.make(Handle::Queue, FUNCTION, operands);
    let mut asker = writer.ask_about(Handle::Queue(writer.queue), "a queue with properties");
    asker.ulong(constant!(CL_QUEUE_PROPERTIES), constant!(CL_QUEUE_PROFILING_ENABLE));
    if has_3_0 {
        asker.values(constant!(CL_QUEUE_PROPERTIES_ARRAY), 8, properties);
    }
    let launched = writer.after(&[], Command::Launch(kernel));
    writer.wait(launched);
    super::events::time_of(writer, launched, constant!(CL_PROFILING_COMMAND_END));
    writer.show("profiled", dst, 0, BYTES);
    Ok(())
}

/// Only the host's side: no kernel enqueues another.
pub fn device_queue(writer: &mut Writer) -> Ending {
    const SIZE: usize = 16 << 10;
    writer.needs_version([2, 1])?;
    needs(writer.device.api.device_queues, "queues on the device")?;
    let context = writer.new_context();
    let bits = constant!(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT);
    let properties =
        Operand::Properties(operands![constant!(CL_QUEUE_PROPERTIES), bits, constant!(CL_QUEUE_SIZE), SIZE, 0]);
    let operands = operands![context, MAIN_DEVICE, properties];
    let queue = Handle::Queue(writer.make(Handle::Queue, "clCreateCommandQueueWithProperties", operands));
    // OpenCL 3.0 lets a device keep its first default queue.
    let calls = writer.apart(|writer| {
        writer.direct("clSetDefaultDeviceCommandQueue", operands![context, MAIN_DEVICE, queue]);
    });
    writer.call(Call::MayBeRefused { calls, otherwise: Vec::new() });
    let mut asker = writer.ask_about(queue, "a queue on the device");
    asker.answers(constant!(CL_QUEUE_SIZE), at_least(4, SIZE));
    asker.word(constant!(CL_QUEUE_DEVICE_DEFAULT), queue);
    writer.release(queue);
    writer.release(context);
    show_a_round_trip(writer)
}

/// A driver may hold references of its own, so only the change in a count is judged, while nothing is running.
fn count_references(writer: &mut Writer, handle: Handle, name: Constant) {
    let before = writer.ask_about(handle, "a new object").kept(name.clone(), at_least(4, 1));
    writer.retain(handle);
    writer.retain(handle);
    writer.ask_about(handle, "an object that was retained twice").uint(name.clone(), before.clone().plus(2));
    writer.release_once(handle);
    writer.release_once(handle);
    writer.ask_about(handle, "an object that was retained and released").falls_to(name, before);
}

/// Each object is retained and released, and must then still work. So must a kernel whose program was released.
pub fn references(writer: &mut Writer) -> Ending {
    writer.retain(MAIN_DEVICE);
    writer.release_once(MAIN_DEVICE);
    let context = writer.new_context();
    count_references(writer, context, constant!(CL_CONTEXT_REFERENCE_COUNT));
    writer.use_context(context);
    writer.queue = writer.new_queue(false);
    count_references(writer, Handle::Queue(writer.queue), constant!(CL_QUEUE_REFERENCE_COUNT));
    let dst = writer.new_buffer(&[], BYTES, None);
    count_references(writer, Handle::Object(dst), constant!(CL_MEM_REFERENCE_COUNT));
    if writer.device.has_images() {
        let sampler = writer.new_sampler(sampler(false));
        count_references(writer, sampler, constant!(CL_SAMPLER_REFERENCE_COUNT));
        writer.release(sampler);
    }
    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    if let Some(gate) = gate {
        count_references(writer, Handle::Event(gate), constant!(CL_EVENT_REFERENCE_COUNT));
        writer.open(gate);
    }
    let program = writer.own_program(Kernel::Combine.file(), "")?;
    count_references(writer, program, constant!(CL_PROGRAM_REFERENCE_COUNT));
    writer.write(dst, 0, BYTES);
    let table = writer.buffer(BYTES);
    let launch = writer.combine_launch(dst, dst, table);
    let kernel = writer.kernel_from(program, Kernel::Combine, launch);
    count_references(writer, Handle::Kernel(kernel), constant!(CL_KERNEL_REFERENCE_COUNT));

    writer.release(program);
    writer.release(context);
    let launched = writer.after(gate.as_slice(), Command::Launch(kernel));
    writer.retain(Handle::Event(launched));
    writer.release_once(Handle::Event(launched));
    writer.wait(launched);
    writer.show("dst", dst, 0, BYTES);
    Ok(())
}
