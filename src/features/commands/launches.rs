//! Launches: their ranges, their arguments, and the objects that they use.

use super::model::Kernel;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Skip};

pub const BLOCKS: Blocks = &[
    ("work_items_1d", |writer| work_items(writer, &[12], &[4], None)),
    ("work_items_2d", |writer| work_items(writer, &[8, 3], &[4, 1], None)),
    ("work_items_3d", |writer| work_items(writer, &[2, 6, 4], &[1, 3, 2], None)),
    ("offset_1d", |writer| work_items(writer, &[12], &[4], Some(&[(1 << 24) + 5]))),
    ("offset_2d", |writer| work_items(writer, &[8, 3], &[4, 1], Some(&[0, 70_001]))),
    ("offset_3d", |writer| work_items(writer, &[2, 6, 4], &[1, 3, 2], Some(&[5, 7, 3]))),
    ("variable_dimension", variable_dimension),
    ("free_group_size", free_group_size),
    ("vector_arguments", vector_arguments),
    ("long_arguments", long_arguments),
    ("struct_arguments", struct_arguments),
    ("padded_struct", |writer| pass_values(writer, Kernel::PaddedStruct, &[("Padded", 8), ("uchar", 1)], 9)),
    ("null_pointer", null_pointer),
    ("changed_arguments", changed_arguments),
    ("released_in_use", released_in_use),
];

const BYTES: usize = 256;

fn work_items(writer: &mut Writer, global: &[usize], local: &[usize], offset: Option<&[usize]>) -> Ending {
    record_work_items(writer, Kernel::WorkItems, global, local, offset)
}

fn variable_dimension(writer: &mut Writer) -> Ending {
    record_work_items(writer, Kernel::WorkItemsInALoop, &[2, 3, 2], &[2, 1, 1], Some(&[5, 7, 3]))
}

/// One row for each work item.
fn record_work_items(
    writer: &mut Writer,
    kernel: Kernel,
    global: &[usize],
    local: &[usize],
    offset: Option<&[usize]>,
) -> Ending {
    let items: usize = global.iter().product();
    let records = writer.buffer(items * Kernel::RECORD_BYTES);
    let args = vec![Arg::Memory(records), Arg::value("uint", &[items as u32])];
    let launch = writer.launch_of(kernel, global, args);
    let object = writer.kernel(kernel, Launch { local: Some(local.into()), offset: offset.map(Vec::from), ..launch });
    let launched = writer.after(&[], Command::Launch(object));
    writer.wait(launched);
    let host = writer.output("records", Kernel::RECORD_BYTES, items);
    writer.blocking(read_bytes(records, 0, items * Kernel::RECORD_BYTES, host));
    Ok(())
}

/// The number of items is prime, and the driver chooses the groups. An item that runs twice shows too.
fn free_group_size(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let launch = writer.mix_launch(buffer, buffer, BYTES, 7);
    writer.launch(Kernel::Mix, Launch { global: vec![131], local: None, offset: Some(vec![19]), ..launch });
    writer.show("dst", buffer, 0, BYTES);
    Ok(())
}

fn vector_arguments(writer: &mut Writer) -> Ending {
    let types = [
        ("char", 1),
        ("uint16", 64),
        ("short", 2),
        ("uchar3", 4),
        ("float8", 32),
        ("uchar", 1),
        ("ushort16", 32),
        ("int3", 16),
        ("uchar16", 16),
    ];
    pass_values(writer, Kernel::VectorArguments, &types, types.len() * Kernel::ARGUMENT_ROW)
}

fn long_arguments(writer: &mut Writer) -> Ending {
    if !writer.device.has_int64() {
        return Err(Skip::optional("the device has no 64-bit integers"));
    }
    let types = [("char", 1), ("ulong16", 128), ("int", 4), ("long", 8)];
    pass_values(writer, Kernel::LongArguments, &types, types.len() * Kernel::ARGUMENT_ROW)
}

fn struct_arguments(writer: &mut Writer) -> Ending {
    pass_values(writer, Kernel::StructArguments, &[("Small", 4), ("Large", 528), ("int", 4)], 536)
}

/// Launches a kernel that copies arguments of these types and sizes into a buffer of this size.
fn pass_values(writer: &mut Writer, kernel: Kernel, types: &[(&str, usize)], bytes: usize) -> Ending {
    if writer.device.embedded && writer.device.max_argument_bytes < 1024 {
        return Err(Skip::optional("the device takes less than 1024 bytes of arguments"));
    }
    let buffer = writer.buffer(bytes);
    let mut args = vec![Arg::Memory(buffer)];
    for (seed, &(cl_type, size)) in types.iter().enumerate() {
        let mut bytes = distinct_bytes(size, seed);
        if cl_type.starts_with("float") {
            // Neither a NaN nor a denormal, whose bits need not survive.
            bytes.iter_mut().skip(3).step_by(4).for_each(|highest| *highest = 0x41);
        }
        args.push(Arg::Value { cl_type: cl_type.into(), bytes });
    }
    let launch = writer.launch_of(kernel, &[1], args);
    writer.launch(kernel, launch);
    writer.show("dst", buffer, 0, bytes);
    Ok(())
}

/// The argument is null at first, then a buffer, and then null again.
fn null_pointer(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let extra = Arg::Memory(writer.buffer(BYTES));
    let mut launch = writer.mix_launch(buffer, buffer, BYTES, 7);
    launch.args[3] = Arg::Null;
    let kernel = writer.kernel(Kernel::Mix, launch.clone());
    for (name, next) in [("null", extra), ("buffer", Arg::Null), ("null_again", Arg::Null)] {
        writer.enqueue(Command::Launch(kernel));
        writer.show(name, buffer, 0, BYTES);
        launch.args[3] = next;
        writer.call(Call::Prepare { kernel, launch: launch.clone() });
    }
    Ok(())
}

/// A launch keeps the arguments that it was enqueued with, though it starts only after they have changed.
fn changed_arguments(writer: &mut Writer) -> Ending {
    let [src, first, second, third] = [(); 4].map(|()| writer.buffer(BYTES));
    let launch = writer.mix_launch(src, first, BYTES, 1);
    let kernel = writer.kernel(Kernel::Mix, launch);
    // Another object of the same kernel has arguments of its own.
    let launch = writer.mix_launch(third, third, BYTES, 3);
    let sibling = writer.kernel(Kernel::Mix, launch);

    let gate = writer.start_backlog();
    writer.enqueue(Command::Launch(kernel));
    let launch = writer.mix_launch(first, second, BYTES, 2);
    writer.call(Call::Prepare { kernel, launch });
    writer.enqueue(Command::Launch(kernel));
    let never_launched = writer.mix_launch(second, src, BYTES, 4);
    writer.call(Call::Prepare { kernel, launch: never_launched });
    // Arguments stay set after a launch.
    writer.enqueue(Command::Launch(sibling));
    writer.enqueue(Command::Launch(sibling));
    writer.release_backlog(gate);

    for (name, buffer) in [("source", src), ("first", first), ("second", second), ("sibling", third)] {
        writer.show(name, buffer, 0, BYTES);
    }
    Ok(())
}

/// Nothing may be released while a user event is pending, so a backlog keeps the objects in use.
fn released_in_use(writer: &mut Writer) -> Ending {
    let [src, between, dst] = [(); 3].map(|()| writer.buffer(BYTES));
    let part = writer.sub_buffer(between, 0, BYTES);
    let launch = writer.mix_launch(src, part, BYTES, 7);
    let kernel = writer.kernel(Kernel::Mix, launch);
    writer.call(Call::Finish(writer.queue));
    let queue = writer.new_queue(false);
    let other_data = writer.data(BYTES);

    let [launched, copied] = writer.on(queue, |writer| {
        let gate = writer.start_backlog();
        let launched = writer.after(&[], Command::Launch(kernel));
        let copied = writer.after(&[launched], copy_bytes(part, 0, dst, 0, BYTES));
        writer.release_backlog(gate);
        [launched, copied]
    });
    let objects = [src, between, part].map(Handle::Object);
    for handle in [Handle::Event(launched), Handle::Kernel(kernel)].into_iter().chain(objects) {
        writer.call(Call::Release(handle));
    }
    // If their memory was freed too early, these are likely to get it.
    for _ in objects {
        writer.new_buffer(&[MemoryFlag::CopyHostPointer], BYTES, Some(other_data));
    }
    writer.call(Call::Release(Handle::Queue(queue)));
    writer.wait(copied);
    writer.show("dst", dst, 0, BYTES);
    Ok(())
}
