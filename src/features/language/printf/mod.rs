//! `printf`: what kernels print is collected and judged.

mod formats;

use super::table::{Table, Tables};
use super::{needs_bits_of, needs_extension, needs_opencl_c_1_2};
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{Builder, Limit, Printed, PrintedForm, Queueing, Skip, args};
use crate::task::{Prepared, Request};
use formats::Line;
use serde::{Deserialize, Serialize};

const FILE: &str = "blocks/printf.cl";
const LINE_BYTES: usize = 96;
/// In an expected line this stands for any character, and a final `*` for any ending.
const ANY_CHARACTER: u8 = b'?';
const MANY_ITEMS: usize = 2048;
/// The least that the full profile offers. `many_items` prints a tenth of it.
const FULL_BUFFER_BYTES: u64 = 1 << 20;

named_enum! {
    enum Block as "block" {
        Integers = "integers", Flags = "flags", Longs = "longs", Floats = "floats", SpecialFloats = "special_floats",
        Doubles = "doubles", Halves = "halves", Text = "text", Vectors = "vectors", WideVectors = "wide_vectors",
        Result = "result", Order = "order", ManyItems = "many_items",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: Block,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { block } = request.params()?;
    let lines = match block {
        Block::Result => return result(),
        Block::Order => return order(),
        Block::ManyItems => return many_items(),
        Block::Integers => formats::INTEGERS,
        Block::Flags => formats::FLAGS,
        Block::Longs => formats::LONGS,
        Block::Floats => formats::FLOATS,
        Block::SpecialFloats => formats::SPECIAL_FLOATS,
        Block::Doubles => formats::DOUBLES,
        Block::Halves => formats::HALVES,
        Block::Text => formats::TEXT,
        Block::Vectors => formats::VECTORS,
        Block::WideVectors => formats::WIDE_VECTORS,
    };
    let text = text_table(lines.iter().map(|line| (call(line), line[2].to_string())));
    Tables::task(vec![text], move |builder, tables| {
        match block {
            Block::Longs => needs_bits_of(builder.device, Depth::I64)?,
            Block::Doubles => builder.needs_fp64_for(&[Depth::F64])?,
            Block::Halves => needs_extension(builder.device, "cl_khr_fp16")?,
            Block::SpecialFloats if builder.device.lacks_inf_and_nan => return Err(Skip::lacking("Inf and NaN")),
            _ => {}
        }
        collect(builder, &tables[0], PrintedForm::Lines)?;
        let program = builder.user_program("the printf calls", source(block, lines).into(), "");
        builder.launch(program, "printf_formats", &[1], &[1], args![1]);
        Ok(())
    })
}

fn call([format, arguments, _]: &Line) -> String {
    let comma = if arguments.is_empty() { "" } else { ", " };
    format!("printf(\"{format}\\n\"{comma}{arguments})")
}

/// The arguments are made from `one`, so that the compiler cannot print them itself.
fn source(block: Block, lines: &[Line]) -> String {
    let mut source = String::from(match block {
        Block::Doubles => "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
        Block::Halves => "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n",
        _ => "",
    });
    source += "kernel void printf_formats(int one) {\n";
    for line in lines {
        source += &format!("    {};\n", call(line));
    }
    source + "}\n"
}

/// From what prints each line, and the line. An empty row follows, in which a line too many shows.
fn text_table(lines: impl Iterator<Item = (String, String)>) -> Table {
    let mut table = Table::new("text", LINE_BYTES, Depth::U8);
    for (printer, line) in lines {
        let has_open_end = line.ends_with('*');
        let bytes = if has_open_end { line.trim_end_matches('*').into() } else { format!("{line}\n") }.into_bytes();
        table.partly_open_row(format!("a byte of {line:?} from {printer}"), |column| match bytes.get(column) {
            Some(&ANY_CHARACTER) => None,
            Some(&byte) => Some(byte.into()),
            None => (!has_open_end).then_some(0),
        });
    }
    table.row("a byte after the last line", |_| 0);
    table
}

fn collect(builder: &mut Builder, table: &Table, form: PrintedForm) -> Result<(), Skip> {
    needs_opencl_c_1_2(builder.device)?;
    if builder.plan.host.queue != Queueing::InOrder {
        return Err(Skip::not_applicable("only one in-order queue prints in a known order"));
    }
    builder.plan.printed = Some(Printed { memory: builder.tap(table.name, table.shape()).memory, form });
    Ok(())
}

/// Unlike C's, it does not return the number of characters.
fn result() -> Prepared {
    let text = text_table(["plain", "number 7"].into_iter().map(|line| ("printf".into(), line.into())));
    let mut returned = Table::new("returned", 1, Depth::I32);
    returned.row("the result of printf with no arguments", |_| 0);
    returned.row("the result of printf with an argument", |_| 0);
    Tables::task(vec![text, returned], |builder, tables| {
        collect(builder, &tables[0], PrintedForm::Lines)?;
        let program = builder.program(FILE, "");
        let returned = tables[1].output(builder);
        builder.launch(program, "printf_result", &[1], &[1], args![returned, 7]);
        Ok(())
    })
}

/// Three launches each print a line in pieces, from a loop and from a function.
fn order() -> Prepared {
    let line = |launch: usize| {
        let squares = String::from_iter((1..=launch + 2).map(|number| format!(" {}", number * number)));
        (format!("launch {launch}"), format!("launch {launch}:{squares}."))
    };
    Tables::task(vec![text_table((1..=3).map(line))], |builder, tables| {
        collect(builder, &tables[0], PrintedForm::Lines)?;
        let program = builder.program(FILE, "");
        for launch in 1..=3usize {
            builder.launch(program, "printf_in_pieces", &[1], &[1], args![launch]);
        }
        Ok(())
    })
}

fn many_items() -> Prepared {
    let mut counts = [0; 256];
    for item in (0..MANY_ITEMS as u32).filter(|item| item % 16 != 5) {
        let [a, b, c, d, e] = [1u32, 2, 3, 4, 5].map(|step| (item * 8 + step).wrapping_mul(2_654_435_761));
        format!("{a:08x} {b:08x} {c:08x} {d:08X} {e:010}\n").bytes().for_each(|byte| counts[usize::from(byte)] += 1);
    }
    let mut table = Table::new("counts", 256, Depth::U32);
    table.row("how often the byte x is printed", |byte| counts[byte]);
    let printed_bytes = counts.iter().sum::<i128>() as u64;
    Tables::task(vec![table], move |builder, tables| {
        builder.plan.footprint.reached.insert(Limit::PrintfBuffer.to_string(), printed_bytes);
        collect(builder, &tables[0], PrintedForm::Counts)?;
        if builder.device.limit(Limit::PrintfBuffer) < FULL_BUFFER_BYTES {
            return Err(Skip::optional("the device's buffer for printf is less than 1 MiB"));
        }
        let program = builder.program(FILE, "");
        builder.launch_near(program, "printf_from_many", [64, MANY_ITEMS / 64], [8, 4], args![[64, MANY_ITEMS / 64]]);
        Ok(())
    })
}
