//! Kernels with as many arguments, and as many bytes of them, as the device takes. Each is written for the device.

use super::patterns::Data;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::{Arg, Limit};

pub const BLOCKS: Blocks = &[
    ("most_arguments", most_arguments),
    ("largest_arguments", largest_arguments),
    ("largest_struct", largest_struct),
    ("global_pointers", |writer| pointers(writer, "global const", usize::MAX)),
    ("constant_pointers", constant_pointers),
    ("local_pointers", local_pointers),
];

/// What a pointer, an image or a sampler counts for.
pub const HANDLE_BYTES: usize = 8;
const WORD: usize = 4;

/// A kernel for one work item.
#[derive(Default)]
pub struct Kernel {
    pub preamble: String,
    pub options: &'static str,
    parameters: Vec<String>,
    args: Vec<Arg>,
    statements: Vec<String>,
}

impl Kernel {
    pub fn take(&mut self, parameter: String, arg: Arg) {
        self.parameters.push(parameter);
        self.args.push(arg);
    }

    pub fn add(&mut self, statement: String) {
        self.statements.push(statement);
    }

    pub fn run(self, writer: &mut Writer, name: &str) {
        let Kernel { preamble, options, parameters, args, statements } = self;
        let parameters = parameters.join(",\n    ");
        let body = statements.join("\n    ");
        let source = format!("{preamble}kernel void {name}(\n    {parameters})\n{{\n    {body}\n}}\n");
        let program = writer.builder.user_program(&format!("{name}.cl"), source.into(), options);
        writer.run(program, name, 1, args);
    }

    /// Runs it with a last argument `dst`, in whose words it must leave the data.
    pub fn run_and_expect(mut self, writer: &mut Writer, name: &str, data: Data, bytes: usize) {
        let dst = writer.blank_buffer(bytes);
        self.take("global uint *dst".into(), Arg::Memory(dst));
        let subject = format!("what `{name}` copied from its {} arguments", self.args.len());
        self.run(writer, name);
        writer.expect_in_buffer(dst, 0..bytes, data, &subject);
    }
}

/// By the specification of `CL_DEVICE_MAX_PARAMETER_SIZE`: 128 for the least size of 1024 bytes, and 255 for others.
fn most_values(writer: &Writer) -> usize {
    let bytes = writer.limit(Limit::ArgumentBytes);
    if bytes <= 1024 { bytes / HANDLE_BYTES } else { 255 }
}

pub fn most_handles(writer: &Writer) -> usize {
    most_values(writer).min(writer.limit(Limit::ArgumentBytes) / HANDLE_BYTES)
}

fn most_arguments(writer: &mut Writer) -> Ending {
    let lanes = vec![1; most_values(writer).saturating_sub(1)];
    pass_words(writer, "most_arguments", &lanes);
    Ok(())
}

/// The widest vectors come first, so that no padding lies between any two.
fn largest_arguments(writer: &mut Writer) -> Ending {
    let mut left = writer.limit(Limit::ArgumentBytes).saturating_sub(HANDLE_BYTES) / WORD;
    let mut lanes = Vec::new();
    for width in [16, 8, 4, 2] {
        lanes.extend(vec![width; left / width]);
        left %= width;
    }
    lanes.truncate(most_values(writer).saturating_sub(1));
    pass_words(writer, "largest_arguments", &lanes);
    writer.reach(Limit::ArgumentBytes, lanes.iter().sum::<usize>() * WORD + HANDLE_BYTES);
    Ok(())
}

/// Passes a `uint` or a vector of them for each number of lanes.
fn pass_words(writer: &mut Writer, name: &str, lanes: &[usize]) {
    let data = writer.host.noise();
    let mut kernel = Kernel::default();
    let mut words = 0;
    for (index, &width) in lanes.iter().enumerate() {
        let cl_type = if width == 1 { "uint".into() } else { format!("uint{width}") };
        let bytes = writer.host.bytes_of(data.skip(words * WORD), width * WORD);
        kernel.take(format!("{cl_type} value{index}"), Arg::Value { cl_type, bytes });
        kernel.add(match width {
            1 => format!("dst[{words}] = value{index};"),
            _ => format!("vstore{width}(value{index}, 0, dst + {words});"),
        });
        words += width;
    }
    kernel.run_and_expect(writer, name, data, words * WORD);
}

fn largest_struct(writer: &mut Writer) -> Ending {
    // A compiler may turn the copy into a statement for each word.
    const MOST_BYTES: usize = 32 << 10;
    let room = writer.limit(Limit::ArgumentBytes).min(MOST_BYTES).saturating_sub(HANDLE_BYTES);
    let bytes = room / HANDLE_BYTES * HANDLE_BYTES;
    let data = writer.host.noise();
    let preamble = format!("typedef struct {{ uint words[{}]; }} Large;\n", bytes / WORD);
    let mut kernel = Kernel { preamble, ..Kernel::default() };
    kernel.take("Large large".into(), Arg::Value { cl_type: "Large".into(), bytes: writer.host.bytes_of(data, bytes) });
    kernel.add("*(global Large *)dst = large;".into());
    kernel.run_and_expect(writer, "largest_struct", data, bytes);
    writer.reach(Limit::ArgumentBytes, bytes + HANDLE_BYTES);
    Ok(())
}

/// A buffer of one word for each argument.
fn pointers(writer: &mut Writer, space: &str, most: usize) -> Ending {
    let count = most.min(most_handles(writer).saturating_sub(1));
    let data = writer.host.noise();
    let mut kernel = Kernel::default();
    for index in 0..count {
        let buffer = writer.buffer_of(data.skip(index * WORD), WORD);
        kernel.take(format!("{space} uint *word{index}"), Arg::Memory(buffer));
        kernel.add(format!("dst[{index}] = *word{index};"));
    }
    kernel.run_and_expect(writer, "many_pointers", data, count * WORD);
    Ok(())
}

fn constant_pointers(writer: &mut Writer) -> Ending {
    let count = writer.limit(Limit::ConstantArguments).min(most_handles(writer).saturating_sub(1));
    writer.reach(Limit::ConstantArguments, count);
    pointers(writer, "constant", count)
}

/// All are written before any is read. Each has room for the largest type, to which a driver may align it.
fn local_pointers(writer: &mut Writer) -> Ending {
    const ROOM: usize = 128;
    // A compiler's time grows with the square of the pointers that may alias.
    const MOST: usize = 40;
    let count = most_handles(writer).min(writer.limit(Limit::LocalMemory) / ROOM).saturating_sub(2).min(MOST);
    let data = writer.host.noise();
    let mut kernel = Kernel::default();
    kernel.take("global const uint *src".into(), Arg::Memory(writer.buffer_of(data, count * ROOM)));
    for index in 0..count {
        kernel.take(format!("local uint *room{index}"), Arg::Local(ROOM));
        kernel.add(format!("room{index}[0] = src[{}];", 2 * index));
        kernel.add(format!("room{index}[{}] = src[{}];", ROOM / WORD - 1, 2 * index + 1));
    }
    kernel.add("barrier(CLK_LOCAL_MEM_FENCE);".into());
    for index in 0..count {
        kernel.add(format!("dst[{}] = room{index}[0];", 2 * index));
        kernel.add(format!("dst[{}] = room{index}[{}];", 2 * index + 1, ROOM / WORD - 1));
    }
    kernel.run_and_expect(writer, "local_pointers", data, 2 * count * WORD);
    Ok(())
}
