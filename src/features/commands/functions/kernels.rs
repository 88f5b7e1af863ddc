//! The rarer ways to make and to launch a kernel.

use super::kernel_queries::described_program;
use crate::features::commands::Ending;
use crate::features::commands::combine::{BYTES, DST, KEY, WEIGHTS, uint};
use crate::features::commands::direct::{WORD, direct, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::Writer;
use crate::plan::calls::Operand::{Null, Out, Stored};
use crate::plan::calls::*;
use crate::plan::{Arg, Launch};

pub fn all_kernels(writer: &mut Writer) -> Ending {
    const FUNCTION: &str = "clCreateKernelsInProgram";
    let program = described_program(writer)?;
    let count = writer.data(4);
    writer.direct(FUNCTION, operands![program, 0, Null, count]);
    writer.expect_rising(operands![2, Stored(count, 4), 2], "clCreateKernelsInProgram gave a wrong count");
    let both = [(); 2].map(|()| Handle::Kernel(writer.new_id()));
    writer.direct(FUNCTION, operands![program, 2, Out(both.into()), Null]);
    // They come in any order, and have 1 and 8 arguments.
    let counts = both.map(|kernel| {
        let mut asker = writer.ask_about(kernel, "one of all kernels");
        asker.word(constant!(CL_KERNEL_PROGRAM), program);
        asker.kept(constant!(CL_KERNEL_NUM_ARGS), super::asking::between(4, 1, 8))
    });
    writer.expect(Rule::Differ { numbers: counts, breach: "clCreateKernelsInProgram gave one kernel twice".into() });
    let room = writer.data(2 * WORD);
    writer.expect_error(
        constant!(CL_INVALID_VALUE),
        "too little room",
        direct(FUNCTION, operands![program, 1, room, Null]),
    );
    writer.release(program);

    let program = writer.own_program(Kernel::Combine.file(), "")?;
    let kernel = writer.new_id();
    writer.direct(FUNCTION, operands![program, 1, Out(vec![Handle::Kernel(kernel)]), Null]);
    let (launch, dst) = writer.fresh_combine_launch();
    writer.set_up(kernel, Kernel::Combine, launch);
    writer.enqueue(Command::Launch(kernel));
    writer.show("dst", dst, 0, BYTES);
    writer.release(program);
    Ok(())
}

/// A clone starts with the arguments of its source. From then on each has its own.
pub fn clone(writer: &mut Writer) -> Ending {
    writer.needs_version([2, 1])?;
    let (mut launch, dst) = writer.fresh_combine_launch();
    let source = writer.kernel(Kernel::Combine, launch.clone());
    launch.args[KEY] = uint(99);
    writer.set_argument(source, KEY, uint(99));
    let clone = writer.make(Handle::Kernel, "clCloneKernel", operands![Handle::Kernel(source)]);
    writer.describe_kernel(clone, Kernel::Combine, launch);
    writer.ask_about(Handle::Kernel(clone), "a clone").uint(constant!(CL_KERNEL_REFERENCE_COUNT), 1);
    writer.enqueue(Command::Launch(clone));
    writer.show("as_cloned", dst, 0, BYTES);

    let other = writer.buffer(BYTES);
    writer.set_argument(source, WEIGHTS, Arg::value("uint4", &[9u32, 8, 7, 6]));
    writer.set_argument(clone, DST, Arg::Memory(other));
    writer.set_argument(clone, KEY, uint(5));
    writer.enqueue(Command::Launch(source));
    writer.release(Handle::Kernel(source));
    writer.enqueue(Command::Launch(clone));
    writer.show("source", dst, 0, BYTES);
    writer.show("clone", other, 0, BYTES);
    Ok(())
}

/// One work item. OpenCV launches some kernels in this way.
pub fn task(writer: &mut Writer) -> Ending {
    let (launch, dst) = writer.fresh_combine_launch();
    let kernel = writer.kernel(Kernel::Combine, Launch { global: vec![1], local: Some(vec![1]), ..launch });
    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    let event = writer.enqueue_directly(gate.as_slice(), "clEnqueueTask", operands![Handle::Kernel(kernel)]);
    writer.as_if_enqueued(gate.as_slice(), Command::Launch(kernel), event);
    super::events::expect_held_back(writer, event, gate);
    writer.wait(event);
    writer.show("dst", dst, 0, BYTES);
    Ok(())
}

/// The driver copies the arguments, and puts the buffer's memory in place of its handle.
pub fn native_kernel(writer: &mut Writer) -> Ending {
    needs(writer.device.api.native_kernels, "native kernels")?;
    let buffer = writer.buffer(BYTES);
    let arguments = writer.data(2 * WORD);
    writer.call(Call::Store { place: arguments, value: Handle::Object(buffer).into() });
    writer.call(Call::Store { place: arguments.plus(WORD), value: BYTES.into() });
    let [objects, places] = [operands![Handle::Object(buffer)], operands![arguments]].map(Operand::List);
    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    let operands = operands![Routine::AddOne, arguments, 2 * WORD, 1, objects, places];
    let event = writer.enqueue_directly(gate.as_slice(), "clEnqueueNativeKernel", operands);
    // A driver that reads the arguments too late then changes no byte.
    writer.call(Call::Store { place: arguments.plus(WORD), value: 0.into() });
    writer.as_if(|writer| {
        let launch = Launch { global: vec![BYTES], args: vec![Arg::Memory(buffer); 2], ..Launch::default() };
        writer.launch(Kernel::Add(1), launch);
    });
    super::events::expect_held_back(writer, event, gate);
    writer.show("dst", buffer, 0, BYTES);
    let mut asker = writer.ask_about(Handle::Event(event), "a native kernel");
    asker.uint(constant!(CL_EVENT_COMMAND_TYPE), constant!(CL_COMMAND_NATIVE_KERNEL));
    Ok(())
}
