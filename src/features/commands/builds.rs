//! Builds. Each program is kernels/commands/add_value.cl after a few lines that define `VALUE`.

use super::model::Kernel;
use super::writer::Writer;
use super::{Blocks, Ending};
use crate::plan::calls::Rule;
use crate::plan::{Arg, Header, Launch, Program, ProgramRoute, Skip, source};

pub const BLOCKS: Blocks = &[
    ("include", |writer| include(writer, "-I FOLDER/first -I FOLDER/second", "second", 1)),
    ("quoted_include", |writer| include(writer, "-I \"FOLDER/first\" -I \"FOLDER/second\"", "second", 2)),
    ("joined_include", |writer| include(writer, "-IFOLDER/first -IFOLDER/second", "second", 4)),
    ("joined_quoted_include", |writer| include(writer, "-I\"FOLDER/first\" -I\"FOLDER/second\"", "second", 5)),
    ("include_with_a_space", |writer| include(writer, "-I FOLDER/first -I \"FOLDER/my kernels\"", "my kernels", 3)),
    ("embedded_headers", embedded_headers),
    ("changed_header", changed_header),
    ("other_defines", other_defines),
    ("default_version", default_version),
    ("opencl_c_1_1", |writer| version(writer, [1, 1])),
    ("opencl_c_1_2", |writer| version(writer, [1, 2])),
    ("opencl_c_2_0", |writer| version(writer, [2, 0])),
    ("opencl_c_3_0", |writer| version(writer, [3, 0])),
    ("opencl_c_3_1", |writer| version(writer, [3, 1])),
    ("inline_functions", inline_functions),
    ("failed_build", failed_build),
];

const BYTES: usize = 64;

fn program(start: &str, options: &str) -> Program {
    let file = Kernel::Add(0).file();
    Program {
        file: file.into(),
        source: format!("{start}\n{}", source::builtin(file)).into(),
        options: options.replace("FOLDER", Program::HEADER_FOLDER),
        ..Program::default()
    }
}

fn header(path: &str, text: &str) -> Header {
    Header { path: path.into(), text: format!("{text}\n").into() }
}

/// Launches the program, whose `VALUE` must be `value`.
fn run(writer: &mut Writer, name: &'static str, program: Program, value: u8) -> Ending {
    let [src, dst] = [(); 2].map(|()| writer.buffer(BYTES));
    let kernel = Kernel::Add(value);
    let launch = Launch {
        program: writer.program(program),
        kernel: kernel.name().into(),
        global: vec![BYTES],
        local: Some(vec![1]),
        offset: None,
        args: vec![Arg::Memory(src), Arg::Memory(dst)],
    };
    writer.launch(kernel, launch);
    writer.show(name, dst, 0, BYTES);
    Ok(())
}

/// A header in the first folder includes one in the second.
fn include(writer: &mut Writer, options: &str, second: &str, value: u8) -> Ending {
    let headers = vec![
        header("first/outer.h", "#include \"inner.h\"\n#define VALUE INNER"),
        header(&format!("{second}/inner.h"), &format!("#define INNER {value}")),
    ];
    run(writer, "dst", Program { headers, ..program("#include \"outer.h\"", options) }, value)
}

fn embedded_headers(writer: &mut Writer) -> Ending {
    let headers = vec![header("tens.h", "#define TENS 40"), header("units.h", "#define UNITS 2")];
    let start = "#include \"tens.h\"\n#include \"units.h\"\n#define VALUE (TENS + UNITS + EXTRA)";
    run(writer, "dst", Program { headers, route: ProgramRoute::CompileAndLink, ..program(start, "-D EXTRA=100") }, 142)
}

/// The source, the options and the header's path and length stay the same.
fn changed_header(writer: &mut Writer) -> Ending {
    for (name, value) in [("first", 17), ("second", 71)] {
        let headers = vec![header("value.h", &format!("#define VALUE {value}"))];
        run(writer, name, Program { headers, ..program("#include \"value.h\"", "-I FOLDER") }, value)?;
    }
    Ok(())
}

/// The options differ only at their end, after more than a short key of a cache would hold.
fn other_defines(writer: &mut Writer) -> Ending {
    let many = String::from_iter((0..40).map(|index| format!("-D UNUSED_{index}={index} ")));
    let start = "#define VALUE (FLAG + SUM * 2)";
    run(writer, "first", program(start, &format!("{many}-D FLAG -D SUM=(3+4)")), 15)?;
    run(writer, "second", program(start, &format!("{many}-D FLAG -D SUM=(3+5)")), 17)
}

/// Does not build as any other version. OpenCL C 1.1 need not say which it is.
fn demand_version([major, minor]: [u32; 2]) -> String {
    let number = 100 * major + 10 * minor;
    let undefined = if number < 120 { "defined(__OPENCL_C_VERSION__) &&" } else { "" };
    format!(
        "#if {undefined} __OPENCL_C_VERSION__ != {number}\n#error this is not compiled as OpenCL C {major}.{minor}\n#endif"
    )
}

fn default_version(writer: &mut Writer) -> Ending {
    let highest = if writer.device.compiles([1, 2]) { [1, 2] } else { [1, 1] };
    run(writer, "dst", program(&format!("{}\n#define VALUE 9", demand_version(highest)), ""), 9)
}

fn version(writer: &mut Writer, version @ [major, minor]: [u32; 2]) -> Ending {
    if !writer.device.compiles(version) {
        return Err(Skip::optional(format!("the device does not list OpenCL C {major}.{minor}")));
    }
    let value = (10 * major + minor) as u8;
    let start = format!("{}\n#define VALUE {value}", demand_version(version));
    run(writer, "dst", program(&start, &format!("-cl-std=CL{major}.{minor}")), value)
}

fn inline_functions(writer: &mut Writer) -> Ending {
    let start = "inline int plain(int x) { return x + 1; }
static inline int with_static(int x) { return x * 2; }
inline static int static_last(int x) { return x + 3; }
int inline after_the_type(int x) { return x * 5; }
#define VALUE after_the_type(static_last(with_static(plain(get_work_dim()))))";
    run(writer, "dst", program(start, ""), 35)
}

/// The context must be of use afterwards.
fn failed_build(writer: &mut Writer) -> Ending {
    let wrong = writer.program(program("#define VALUE a_name_that_nothing_declares", ""));
    writer.expect(Rule::DoesNotBuild(wrong));
    let buffer = writer.buffer(BYTES);
    writer.mix(buffer, buffer, BYTES);
    writer.show("dst", buffer, 0, BYTES);
    Ok(())
}
