//! The commands on shared virtual memory. To the model an allocation is a buffer with the same id.

use crate::features::commands::Ending;
use crate::features::commands::combine::{BYTES, DST};
use crate::features::commands::direct::{WORD, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::Arg;
use crate::plan::calls::Operand::Null;
use crate::plan::calls::*;

fn at(allocation: ObjectId, offset: usize) -> Operand {
    Operand::from(Handle::Pointer(allocation)).plus(offset)
}

/// A coarse allocation, full of data.
fn allocate(writer: &mut Writer, bytes: usize) -> ObjectId {
    let operands = operands![MAIN_CONTEXT, constant!(CL_MEM_READ_WRITE), bytes, 0];
    let object = writer.make_without_status(Handle::Pointer, "clSVMAlloc", operands);
    writer.call(Call::AsIf(vec![Call::CreateBuffer { object, flags: Vec::new(), bytes, host: None }]));
    let host = writer.odd_data(bytes);
    copy(writer, &[], at(object, 0), host.into(), bytes, write_bytes(object, 0, bytes, host));
    object
}

/// `meaning` is the same command on buffers.
fn copy(writer: &mut Writer, waits: &[EventId], to: Operand, from: Operand, bytes: usize, meaning: Command) -> EventId {
    let event = writer.enqueue_directly(waits, "clEnqueueSVMMemcpy", operands![constant!(CL_FALSE), to, from, bytes]);
    writer.as_if_enqueued(waits, meaning, event);
    event
}

/// With a blocking copy.
fn show(writer: &mut Writer, name: &'static str, object: ObjectId, bytes: usize) {
    let host = writer.output(name, bytes, 1);
    writer.enqueue_directly(&[], "clEnqueueSVMMemcpy", operands![constant!(CL_TRUE), host, at(object, 0), bytes]);
    writer.as_if(|writer| writer.blocking(read_bytes(object, 0, bytes, host)));
}

fn free_at_once(writer: &mut Writer, object: ObjectId) {
    writer.finish_queue();
    writer.direct("clSVMFree", operands![MAIN_CONTEXT, Handle::Pointer(object)]);
}

fn expect_type(writer: &mut Writer, event: EventId, kind: Constant) {
    writer.ask_about(Handle::Event(event), "a command on shared memory").uint(constant!(CL_EVENT_COMMAND_TYPE), kind);
}

fn needs_svm(writer: &Writer) -> Ending {
    needs(writer.device.api.svm_buffers, "shared virtual memory")
}

/// Makes a kernel object of `combine` whose `dst` is the allocation.
fn combine_into(writer: &mut Writer, object: ObjectId) -> KernelId {
    let (kernel, _) = writer.fresh_combine();
    writer.direct("clSetKernelArgSVMPointer", operands![Handle::Kernel(kernel), DST, at(object, 0)]);
    writer.as_if(|writer| writer.set_argument(kernel, DST, Arg::Memory(object)));
    kernel
}

pub fn copy_and_fill(writer: &mut Writer) -> Ending {
    const LARGE: usize = 5003;
    needs_svm(writer)?;
    let [from, to] = [(); 2].map(|()| allocate(writer, LARGE));
    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    let copied = copy(writer, gate.as_slice(), at(to, 5), at(from, 3), 4099, copy_bytes(from, 3, to, 5, 4099));
    super::events::expect_held_back(writer, copied, gate);
    expect_type(writer, copied, constant!(CL_COMMAND_SVM_MEMCPY));
    show(writer, "copy", to, LARGE);

    for (index, size) in [1, 2, 4, 8, 16, 32, 64, 128].into_iter().enumerate() {
        let (offset, bytes) = (512 * index + size, 3 * size);
        let pattern = Operand::Bytes(distinct_bytes(size, size));
        let filled =
            writer.enqueue_directly(&[], "clEnqueueSVMMemFill", operands![at(from, offset), pattern, size, bytes]);
        writer.as_if_enqueued(&[], fill_bytes(from, size, offset, bytes), filled);
        expect_type(writer, filled, constant!(CL_COMMAND_SVM_MEMFILL));
    }
    show(writer, "fill", from, LARGE);
    [from, to].into_iter().for_each(|object| free_at_once(writer, object));
    Ok(())
}

/// A blocking map waits for a launch, and keeps the contents. `shared_memory` has the host use what is mapped.
pub fn map(writer: &mut Writer) -> Ending {
    const PART: usize = 101;
    needs_svm(writer)?;
    let object = allocate(writer, BYTES);
    let kernel = combine_into(writer, object);
    writer.enqueue(Command::Launch(kernel));
    let flags = constant!(CL_MAP_READ | CL_MAP_WRITE);
    let mapped =
        writer.enqueue_directly(&[], "clEnqueueSVMMap", operands![constant!(CL_TRUE), flags, at(object, 7), PART]);
    writer.expect(Rule::Complete(mapped));
    expect_type(writer, mapped, constant!(CL_COMMAND_SVM_MAP));
    let unmapped = writer.enqueue_directly(&[], "clEnqueueSVMUnmap", operands![at(object, 7)]);
    expect_type(writer, unmapped, constant!(CL_COMMAND_SVM_UNMAP));
    writer.enqueue(Command::Launch(kernel));
    show(writer, "dst", object, BYTES);
    free_at_once(writer, object);
    Ok(())
}

pub fn migrate(writer: &mut Writer) -> Ending {
    writer.needs_version([2, 1])?;
    needs_svm(writer)?;
    let [dst, other] = [(); 2].map(|()| allocate(writer, BYTES));
    let kernel = combine_into(writer, dst);
    let pointers = Operand::List(vec![at(other, 0), at(dst, 64)]);
    for (sizes, flags) in
        [(Null, constant!(CL_MIGRATE_MEM_OBJECT_HOST).into()), (Operand::List(operands![0, 64]), Operand::from(0))]
    {
        writer.enqueue(Command::Launch(kernel));
        writer.enqueue_directly(&[], "clEnqueueSVMMigrateMem", operands![2, pointers.clone(), sizes, flags]);
    }
    writer.enqueue(Command::Launch(kernel));
    show(writer, "kept", dst, BYTES);
    show(writer, "also_kept", other, BYTES);
    [dst, other].into_iter().for_each(|object| free_at_once(writer, object));
    Ok(())
}

/// Memory is freed only after the commands before, and by the application's own function if it gives one.
pub fn free(writer: &mut Writer) -> Ending {
    needs_svm(writer)?;
    let [freed, handed_back] = [(); 2].map(|()| allocate(writer, BYTES));
    let host = writer.output("before_it_is_freed", BYTES, 1);
    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    copy(writer, gate.as_slice(), host.into(), at(freed, 0), BYTES, read_bytes(freed, 0, BYTES, host));
    let only = |object| operands![1, Operand::List(vec![at(object, 0)])];
    writer.enqueue_directly(&[], "clEnqueueSVMFree", [only(freed), operands![Null, Null]].concat());
    let (callback, routine) = writer.callback(Routine::OnSvmFree, 0, None);
    let event = writer.enqueue_directly(&[], "clEnqueueSVMFree", [only(handed_back), routine].concat());
    if gate.is_some() {
        writer.expect(Rule::NotCalled(callback));
    }
    super::events::expect_held_back(writer, event, gate);
    writer.finish_queue();
    writer.expect(Rule::Called(callback));
    expect_type(writer, event, constant!(CL_COMMAND_SVM_FREE));
    show(writer, "not_freed_by_the_driver", handed_back, BYTES);
    free_at_once(writer, handed_back);
    Ok(())
}

/// A kernel reaches an allocation that is none of its arguments, and that only `clSetKernelExecInfo` names.
pub fn indirect(writer: &mut Writer) -> Ending {
    needs_svm(writer)?;
    needs(writer.device.address_bits as usize == 8 * WORD, "addresses of the host's size")?;
    let object = allocate(writer, BYTES);
    let address = writer.data(WORD);
    writer.call(Call::Store { place: address, value: at(object, 0) });
    let holder = writer.new_buffer(&[MemoryFlag::CopyHostPointer], WORD, Some(address));
    let launch = writer.launch_of(Kernel::AddThroughAddress, &[BYTES], vec![Arg::Memory(holder)]);
    let kernel = writer.kernel(Kernel::AddThroughAddress, launch);
    let pointers = Operand::List(vec![at(object, 0)]);
    writer.direct(
        "clSetKernelExecInfo",
        operands![Handle::Kernel(kernel), constant!(CL_KERNEL_EXEC_INFO_SVM_PTRS), WORD, pointers],
    );
    writer.as_if(|writer| writer.set_argument(kernel, 0, Arg::Memory(object)));
    writer.enqueue(Command::Launch(kernel));
    show(writer, "dst", object, BYTES);
    free_at_once(writer, object);
    Ok(())
}
