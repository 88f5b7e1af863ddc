//! Program objects: what they say of themselves, and the rarer ways to make one.

use super::asking::{Asker, at_least, like};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::direct::{WORD, direct, needs};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::Writer;
use crate::plan::calls::Operand::Null;
use crate::plan::calls::*;
use crate::plan::source;

fn combine_source(writer: &Writer) -> Result<String, crate::plan::Skip> {
    needs(!writer.device.lacks_compiler, "compiler")?;
    Ok(source::builtin(Kernel::Combine.file()).to_string())
}

fn ask_about_build<'w, 'a>(writer: &'w mut Writer<'a>, program: Handle, subject: &str) -> Asker<'w, 'a> {
    writer.ask("clGetProgramBuildInfo", operands![program, MAIN_DEVICE], subject)
}

fn expect_state(writer: &mut Writer, program: Handle, subject: &str, status: Constant, binary: Constant) {
    let mut asker = ask_about_build(writer, program, subject);
    asker.uint(constant!(CL_PROGRAM_BUILD_STATUS), status);
    asker.uint(constant!(CL_PROGRAM_BINARY_TYPE), binary);
}

fn expect_executable(writer: &mut Writer, program: Handle, subject: &str) {
    expect_state(writer, program, subject, constant!(CL_BUILD_SUCCESS), constant!(CL_PROGRAM_BINARY_TYPE_EXECUTABLE));
}

pub fn program_queries(writer: &mut Writer) -> Ending {
    const OPTIONS: &str = "-D UNUSED=1 -cl-mad-enable";
    let source = combine_source(writer)?;
    let [has_2_0, has_2_1] = [[2, 0], [2, 1]].map(|version| writer.has_version(version));
    let program = writer.unbuilt_program(&source);
    let subject = "a program that is not built";
    expect_state(writer, program, subject, constant!(CL_BUILD_NONE), constant!(CL_PROGRAM_BINARY_TYPE_NONE));
    let mut asker = ask_about_build(writer, program, subject);
    asker.text(constant!(CL_PROGRAM_BUILD_OPTIONS), "");
    asker.text(constant!(CL_PROGRAM_BUILD_LOG), "");

    writer.build(program, OPTIONS);
    expect_executable(writer, program, "a program");
    let options = writer.options(OPTIONS);
    let mut asker = ask_about_build(writer, program, "a program");
    asker.text(constant!(CL_PROGRAM_BUILD_OPTIONS), &options);
    asker.answers(constant!(CL_PROGRAM_BUILD_LOG), like(&["*"]));
    if has_2_0 {
        asker.answers(constant!(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), at_least(WORD, 0));
    }
    asker.refuses_too_little_room(constant!(CL_PROGRAM_BUILD_STATUS));
    let mut asker = writer.ask_about(program, "a program");
    asker.word(constant!(CL_PROGRAM_CONTEXT), MAIN_CONTEXT);
    asker.uint(constant!(CL_PROGRAM_NUM_DEVICES), 1);
    asker.word(constant!(CL_PROGRAM_DEVICES), MAIN_DEVICE);
    asker.text(constant!(CL_PROGRAM_SOURCE), &source);
    asker.word(constant!(CL_PROGRAM_NUM_KERNELS), 1);
    asker.text(constant!(CL_PROGRAM_KERNEL_NAMES), Kernel::Combine.name());
    asker.answers(constant!(CL_PROGRAM_BINARY_SIZES), at_least(WORD, 1));
    if has_2_1 {
        asker.nothing(constant!(CL_PROGRAM_IL));
    }
    asker.refuses_too_little_room(constant!(CL_PROGRAM_CONTEXT));
    writer.show_combined("dst", program);
    writer.release(program);
    Ok(())
}

/// A piece ends at its length, or at its NUL if the length is 0.
pub fn source_in_pieces(writer: &mut Writer) -> Ending {
    let source = combine_source(writer)?;
    let (first, rest) = source.split_at(source.len() - 101);
    let (second, third) = rest.split_at(50);
    let [first_and_more, third_and_more] = [first, third].map(|piece| format!("{piece}\n#error past its length\n"));
    let pieces = Operand::List(operands![&*first_and_more, second, &*third_and_more]);
    let operands = operands![MAIN_CONTEXT, 3, pieces, Operand::List(operands![first.len(), 0, third.len()])];
    let program = Handle::Program(writer.make(Handle::Program, "clCreateProgramWithSource", operands));
    writer.ask_about(program, "a program in pieces").text(constant!(CL_PROGRAM_SOURCE), &source);
    writer.build(program, "");
    writer.show_combined("dst", program);
    writer.release(program);
    Ok(())
}

/// With a callback, a build may go on after its call has returned.
pub fn build_callback(writer: &mut Writer) -> Ending {
    let source = combine_source(writer)?;
    let program = writer.unbuilt_program(&source);
    let (callback, routine) = writer.callback(Routine::OnObject, 0, None);
    let devices = Operand::List(operands![MAIN_DEVICE]);
    writer.direct("clBuildProgram", [operands![program, 1, devices, &*writer.options("")], routine].concat());
    writer.expect(Rule::Called(callback));
    expect_executable(writer, program, "a program whose callback has come");
    writer.show_combined("dst", program);
    writer.release(program);
    Ok(())
}

pub fn compile_and_link(writer: &mut Writer) -> Ending {
    let source = combine_source(writer)?;
    needs(!writer.device.lacks_linker, "linker")?;
    let compiled = writer.unbuilt_program(&source);
    let (callback, routine) = writer.callback(Routine::OnObject, 0, None);
    let operands = operands![compiled, 0, Null, &*writer.options(""), 0, Null, Null];
    writer.direct("clCompileProgram", [operands, routine].concat());
    writer.expect(Rule::Called(callback));
    let object = constant!(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_state(writer, compiled, "a compiled program", constant!(CL_BUILD_SUCCESS), object);

    let (callback, routine) = writer.callback(Routine::OnObject, 0, None);
    let operands = operands![MAIN_CONTEXT, 0, Null, "", 1, Operand::List(operands![compiled])];
    let linked = Handle::Program(writer.make(Handle::Program, "clLinkProgram", [operands, routine].concat()));
    writer.expect(Rule::Called(callback));
    writer.release(compiled);
    expect_executable(writer, linked, "a linked program");
    writer.show_combined("dst", linked);
    writer.release(linked);
    Ok(())
}

/// Unloading is a hint: programs stay as they are, and the next build loads the compiler again.
pub fn unload_compiler(writer: &mut Writer) -> Ending {
    let earlier = writer.own_program(Kernel::Combine.file(), "")?;
    writer.direct("clUnloadCompiler", Vec::new());
    writer.direct("clUnloadPlatformCompiler", operands![Handle::Platform]);
    writer.show_combined("built_before", earlier);
    let later = writer.own_program(Kernel::Combine.file(), "")?;
    writer.show_combined("built_afterwards", later);
    writer.release(earlier);
    writer.release(later);
    Ok(())
}

/// What such a kernel does is the vendor's own, so none is launched.
pub fn built_in_kernels(writer: &mut Writer) -> Ending {
    const FUNCTION: &str = "clCreateProgramWithBuiltInKernels";
    let named = |name: &str| operands![MAIN_CONTEXT, 1, Operand::List(operands![MAIN_DEVICE]), name];
    let unknown = direct(FUNCTION, [named("a_kernel_that_no_device_has"), vec![Operand::Status]].concat());
    writer.expect_error(constant!(CL_INVALID_VALUE), "an unknown name", unknown);
    if let Some(name) = writer.device.api.built_in_kernels.first() {
        let program = Handle::Program(writer.make(Handle::Program, FUNCTION, named(name)));
        writer.ask_about(program, "a program of built-in kernels").word(constant!(CL_PROGRAM_CONTEXT), MAIN_CONTEXT);
        writer.release(program);
    }
    show_a_round_trip(writer)
}

/// OpenCL 3.0 lets a driver refuse it. One that takes it must call back.
pub fn release_callback(writer: &mut Writer) -> Ending {
    writer.needs_version([2, 2])?;
    let source = combine_source(writer)?;
    let program = writer.unbuilt_program(&source);
    let (callback, routine) = writer.callback(Routine::OnObject, 0, None);
    let calls = writer.apart(|writer| {
        writer.direct("clSetProgramReleaseCallback", [operands![program], routine].concat());
        writer.expect(Rule::NotCalled(callback));
        writer.release(program);
        writer.expect(Rule::Called(callback));
    });
    writer.call(Call::MayBeRefused { calls, otherwise: vec![Call::ForgetCallback(callback), Call::Release(program)] });
    show_a_round_trip(writer)
}
