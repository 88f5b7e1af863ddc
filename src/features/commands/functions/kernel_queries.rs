//! What kernels say of themselves. kernels/commands/described.cl has most of them.

use super::asking::{at_least, between, like};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::direct::{WORD, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::calls::Operand::{Null, Stored};
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Skip};

const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

/// Always with the same options, so that a driver's cache has it.
pub fn described_program(writer: &mut Writer) -> Result<Handle, Skip> {
    writer.own_program("commands/described.cl", ARGUMENT_INFO)
}

pub fn kernel_named(writer: &mut Writer, program: Handle, name: &str) -> KernelId {
    writer.make(Handle::Kernel, "clCreateKernel", operands![program, name])
}

pub fn kernel_queries(writer: &mut Writer) -> Ending {
    let program = described_program(writer)?;
    let mut asker = writer.ask_about(program, "a program of two kernels");
    asker.word(constant!(CL_PROGRAM_NUM_KERNELS), 2);
    asker.answers(constant!(CL_PROGRAM_KERNEL_NAMES), like(&["many_kinds;fixed_group", "fixed_group;many_kinds"]));

    let free = ask_about_kernel(writer, program, "many_kinds", 8, [0, 0, 0]);
    writer.set_argument(free, 3, Arg::Local(2048));
    let free = Handle::Kernel(free);
    let mut asker =
        writer.ask("clGetKernelWorkGroupInfo", operands![free, MAIN_DEVICE], "a kernel with a local argument");
    asker.answers(constant!(CL_KERNEL_LOCAL_MEM_SIZE), at_least(8, 2048));
    asker.refuses_too_little_room(constant!(CL_KERNEL_WORK_GROUP_SIZE));
    writer.ask_about(free, "a kernel").refuses_too_little_room(constant!(CL_KERNEL_FUNCTION_NAME));

    let fixed = Handle::Kernel(ask_about_kernel(writer, program, "fixed_group", 1, [4, 2, 1]));
    let subject = "a kernel with a local array and a fixed group";
    writer
        .ask_about(fixed, subject)
        .answers(constant!(CL_KERNEL_ATTRIBUTES), like(&["*reqd_work_group_size(*4,*2,*1*)*"]));
    // With one device in the context, that need not be named.
    let mut asker = writer.ask("clGetKernelWorkGroupInfo", operands![fixed, Null], subject);
    asker.answers(constant!(CL_KERNEL_LOCAL_MEM_SIZE), at_least(8, 1024));
    writer.release(program);
    show_a_round_trip(writer)
}

fn ask_about_kernel(writer: &mut Writer, program: Handle, name: &str, arguments: usize, group: [usize; 3]) -> KernelId {
    let device = writer.device;
    let kernel = kernel_named(writer, program, name);
    let mut asker = writer.ask_about(Handle::Kernel(kernel), "a kernel");
    asker.text(constant!(CL_KERNEL_FUNCTION_NAME), name);
    asker.uint(constant!(CL_KERNEL_NUM_ARGS), arguments);
    asker.word(constant!(CL_KERNEL_CONTEXT), MAIN_CONTEXT);
    asker.word(constant!(CL_KERNEL_PROGRAM), program);
    let mut asker = writer.ask("clGetKernelWorkGroupInfo", operands![Handle::Kernel(kernel), MAIN_DEVICE], "a kernel");
    asker.answers(constant!(CL_KERNEL_WORK_GROUP_SIZE), between(WORD, 1, device.max_work_group));
    asker.values(constant!(CL_KERNEL_COMPILE_WORK_GROUP_SIZE), WORD, group.map(Operand::from).into());
    asker.answers(constant!(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), between(WORD, 1, device.max_work_group));
    asker.answers(constant!(CL_KERNEL_LOCAL_MEM_SIZE), between(8, 0, Operand::Number(device.local_bytes)));
    asker.answers(constant!(CL_KERNEL_PRIVATE_MEM_SIZE), at_least(8, 0));
    kernel
}

pub fn argument_queries(writer: &mut Writer) -> Ending {
    let program = described_program(writer)?;
    let kernel = Handle::Kernel(kernel_named(writer, program, "many_kinds"));
    let global = || constant!(CL_KERNEL_ARG_ADDRESS_GLOBAL);
    let private = || constant!(CL_KERNEL_ARG_ADDRESS_PRIVATE);
    let plain = || constant!(CL_KERNEL_ARG_TYPE_NONE);
    let arguments = [
        ("dst", "float*", global(), constant!(CL_KERNEL_ARG_TYPE_RESTRICT)),
        ("bytes", "uchar*", global(), constant!(CL_KERNEL_ARG_TYPE_CONST)),
        ("table", "int*", constant!(CL_KERNEL_ARG_ADDRESS_CONSTANT), constant!(CL_KERNEL_ARG_TYPE_CONST)),
        ("shared", "short*", constant!(CL_KERNEL_ARG_ADDRESS_LOCAL), plain()),
        ("counter", "int*", global(), constant!(CL_KERNEL_ARG_TYPE_VOLATILE)),
        ("count", "uint", private(), plain()),
        ("weights", "float4", private(), plain()),
        ("settings", "Settings", private(), plain()),
    ];
    for (index, (name, type_name, space, qualifier)) in arguments.into_iter().enumerate() {
        let mut asker = writer.ask("clGetKernelArgInfo", operands![kernel, index], &format!("`{name}`"));
        asker.text(constant!(CL_KERNEL_ARG_NAME), name);
        asker.text(constant!(CL_KERNEL_ARG_TYPE_NAME), type_name);
        asker.uint(constant!(CL_KERNEL_ARG_ADDRESS_QUALIFIER), space);
        asker.uint(constant!(CL_KERNEL_ARG_ACCESS_QUALIFIER), constant!(CL_KERNEL_ARG_ACCESS_NONE));
        // Oclgrind must build without `restrict`.
        if index > 0 || !writer.options("").contains("-Drestrict=") {
            let mut asker = writer.ask("clGetKernelArgInfo", operands![kernel, index], &format!("`{name}`"));
            asker.ulong(constant!(CL_KERNEL_ARG_TYPE_QUALIFIER), qualifier);
        }
    }
    let mut asker = writer.ask("clGetKernelArgInfo", operands![kernel, 8], "an argument past the last");
    asker.refuses(constant!(CL_KERNEL_ARG_ADDRESS_QUALIFIER), constant!(CL_INVALID_ARG_INDEX));
    writer.release(program);
    if writer.device.has_images() {
        ask_about_image_arguments(writer)?;
    }
    show_a_round_trip(writer)
}

fn ask_about_image_arguments(writer: &mut Writer) -> Ending {
    let program = writer.own_program(Kernel::Paint.file(), ARGUMENT_INFO)?;
    let kernel = Handle::Kernel(kernel_named(writer, program, Kernel::Paint.name()));
    let arguments = [
        ("image2d_t", constant!(CL_KERNEL_ARG_ACCESS_WRITE_ONLY)),
        ("image2d_t", constant!(CL_KERNEL_ARG_ACCESS_READ_ONLY)),
        ("sampler_t", constant!(CL_KERNEL_ARG_ACCESS_NONE)),
    ];
    for (index, (type_name, access)) in arguments.into_iter().enumerate() {
        let mut asker =
            writer.ask("clGetKernelArgInfo", operands![kernel, index], &format!("an argument of {type_name}"));
        asker.text(constant!(CL_KERNEL_ARG_TYPE_NAME), type_name);
        asker.uint(constant!(CL_KERNEL_ARG_ACCESS_QUALIFIER), access);
    }
    writer.release(program);
    Ok(())
}

/// The host must be told what the kernel then sees.
pub fn sub_group_queries(writer: &mut Writer) -> Ending {
    writer.needs_version([2, 1])?;
    needs(writer.device.api.sub_groups, "sub-groups")?;
    let group = writer.device.max_work_group.min(64);
    let options = if writer.device.compiles([3, 0]) { "-cl-std=CL3.0" } else { "-cl-std=CL2.0" };
    let program = writer.own_program(Kernel::CountSubGroups.file(), options)?;
    let buffer = writer.buffer(8);
    let launch = writer.launch_of(Kernel::CountSubGroups, &[group], vec![Arg::Memory(buffer)]);
    let kernel = writer.kernel_from(program, Kernel::CountSubGroups, Launch { local: Some(vec![group]), ..launch });
    writer.enqueue(Command::Launch(kernel));
    let seen = writer.data(8);
    writer.blocking(read_bytes(buffer, 0, 8, seen));
    let [size, count] = [seen, seen.plus(4)].map(|place| Stored(place, 4));

    let mut asker = writer.ask("clGetKernelSubGroupInfo", operands![Handle::Kernel(kernel), MAIN_DEVICE], "a kernel");
    asker.input = operands![WORD, Operand::List(operands![group])];
    asker.word(constant!(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), size);
    asker.word(constant!(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), count.clone());
    asker.input = operands![0, Null];
    asker.answers(constant!(CL_KERNEL_MAX_NUM_SUB_GROUPS), at_least(WORD, count));
    asker.word(constant!(CL_KERNEL_COMPILE_NUM_SUB_GROUPS), 0);
    writer.release(program);
    show_a_round_trip(writer)
}
