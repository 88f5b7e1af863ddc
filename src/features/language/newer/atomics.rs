//! `c11_atomics`: each function on a cell that one work-item owns, and on counters that many share.

use crate::features::language::table::{Table, Tables, noise};
use crate::features::language::{needs_extension, needs_group};
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, ProgramId, Skip, args, defines};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

// kernels/blocks/newer/atomics.h has these too.
pub const GROUPS: usize = 64;
pub const MEMBERS: usize = 32;
const OWNERS: usize = 64;
const ROUNDS: i128 = 64;

named_enum! {
    /// Which overloads are called, with which order and scope.
    pub enum Form as "form" {
        WorkGroup = "work_group", Relaxed = "relaxed", AcqRel = "acq_rel", SeqCst = "seq_cst",
        AllDevices = "all_devices", Implicit = "implicit",
    }
}

impl Form {
    /// Builds a file that includes atomics.h.
    pub fn program(self, builder: &mut Builder, file: &str, options: &str) -> Result<ProgramId, Skip> {
        const DEVICE: &str = "__opencl_c_atomic_scope_device";
        let features: &[&str] = match self {
            Form::WorkGroup => &[],
            Form::Relaxed => &[DEVICE],
            Form::AcqRel => &[DEVICE, "__opencl_c_atomic_order_acq_rel"],
            Form::SeqCst | Form::Implicit => &[DEVICE, "__opencl_c_atomic_order_seq_cst"],
            Form::AllDevices => &["__opencl_c_atomic_scope_all_devices"],
        };
        builder.newer_program(file, &format!(" -D CLC_FORM_{}{options}", self.name().to_uppercase()), features)
    }

    /// The name of a function in this form.
    pub fn of(self, function: &str) -> String {
        if self == Form::Implicit { function.into() } else { format!("{function}_explicit") }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    #[serde(rename = "type")]
    depth: Depth,
    form: Form,
    /// The functions get pointers to the generic address space.
    #[serde(default)]
    generic: bool,
}

type Change = fn(i128, i128) -> i128;

const FETCHES: [(&str, Change); 7] = [
    ("atomic_fetch_add", |old, operand| old + operand),
    ("atomic_fetch_sub", |old, operand| old - operand),
    ("atomic_fetch_or", |old, operand| old | operand),
    ("atomic_fetch_xor", |old, operand| old ^ operand),
    ("atomic_fetch_and", |old, operand| old & operand),
    ("atomic_fetch_min", i128::min),
    ("atomic_fetch_max", i128::max),
];

pub fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    let Params { depth, form, generic } = params;
    require!(depth.bytes() >= 4, "params.type", "`type` must be i32, u32, i64, u64, f32 or f64");
    let mut src = Table::new("src", GROUPS * MEMBERS, depth);
    src.row("first", |item| params.first(item));
    src.row("second", |item| params.second(item));
    let mut tables = vec![params.cells()];
    let mut starts = Vec::new();
    if !depth.is_float() {
        tables.extend(["global", "local"].map(|space| params.counters(space, true)));
        starts.extend(["global", "local"].map(|space| params.counters(space, false)));
    }
    Tables::task_with_starts(tables, starts, move |builder, tables| {
        let options =
            defines!(VALUE = depth.cl_type(), FLOAT = u8::from(depth.is_float()), GENERIC = u8::from(generic));
        let program = form.program(builder, "blocks/newer/atomics.cl", &options)?;
        super::needs_type(builder, depth)?;
        if depth.bytes() == 8 {
            needs_wide_atomics(builder)?;
        }
        if generic {
            builder.device.needs_c_feature(super::GENERIC_SPACE)?;
        }
        let cells = Arg::Memory(builder.scratch("cells", OWNERS * depth.bytes()));
        let mut args = args![src.input(builder), cells];
        args.extend(tables.iter().map(|table| table.output(builder)));
        needs_group(builder, "c11_atomics", &[MEMBERS])?;
        builder.launch(program, "c11_atomics", &[GROUPS * MEMBERS], &[MEMBERS], args);
        Ok(())
    })
}

pub fn needs_wide_atomics(builder: &Builder) -> Result<(), Skip> {
    needs_extension(builder.device, "cl_khr_int64_base_atomics")?;
    needs_extension(builder.device, "cl_khr_int64_extended_atomics")
}

impl Params {
    fn first(self, item: usize) -> i128 {
        let bits = if self.depth.is_float() { self.depth.precision() as u32 } else { self.depth.bits() };
        noise(self.depth, bits, 1, item)
    }

    /// Differs from the first value. For some items it does so only in the highest bit, or only in the lowest.
    fn second(self, item: usize) -> i128 {
        let first = self.first(item);
        match item % 8 {
            _ if self.depth.is_float() => -first - 1,
            0 => self.depth.integer(self.depth.wrap(first ^ (1 << (self.depth.bits() - 1)))),
            1 => first ^ 1,
            _ => noise(self.depth, self.depth.bits(), 2, item),
        }
    }

    /// In the order of the kernel's CLC_TRY_CELL. A cell starts with the first value, and the second is the operand.
    fn cells(self) -> Table {
        let mut table = Table::new("dst", OWNERS, self.depth);
        for space in ["global", "local"] {
            let mut row = |function: &str, what: &str, value: Change| {
                let name = format!("what {} on {space} memory {what}", self.form.of(function));
                table.row(name, |item| value(self.first(item), self.second(item)));
            };
            row("atomic_load", "returns after atomic_init", |old, _| old);
            row("atomic_store", "leaves", |_, operand| operand);
            row("atomic_exchange", "returns", |old, _| old);
            row("atomic_exchange", "leaves", |_, operand| operand);
            for function in ["atomic_compare_exchange_strong", "atomic_compare_exchange_weak"] {
                row(function, "returns for an equal value", |_, _| 1);
                row(function, "leaves for an equal value", |_, operand| operand);
                row(function, "returns for another value", |_, _| 0);
                row(function, "leaves for another value", |old, _| old);
                row(function, "stores as the expected value", |old, _| old);
            }
            for (function, change) in FETCHES.into_iter().filter(|_| !self.depth.is_float()) {
                row(function, "returns", |old, _| old);
                row(function, "leaves", change);
            }
        }
        table
    }

    /// A row for each function, before or after all work-items have called it. A scope that is wider than a group
    /// lets all groups share two columns of global memory.
    fn counters(self, space: &'static str, is_after: bool) -> Table {
        let name = if space == "global" { "global_counters" } else { "local_counters" };
        let columns = if space == "global" && self.form != Form::WorkGroup { 2 } else { GROUPS };
        let mut table = Table::new(name, GROUPS, self.depth);
        let bit = |item: usize| 1i128 << (self.first(item) & i128::from(self.depth.bits() - 1));
        let mut row = |function: &str, start: i128, change: Change, operand: &dyn Fn(usize) -> i128| {
            let mut counters = [start; GROUPS];
            for item in (0..GROUPS * MEMBERS).filter(|_| is_after) {
                let counter = &mut counters[item / MEMBERS % columns];
                *counter = change(*counter, operand(item));
            }
            table.row(format!("a counter that many change with {}", self.form.of(function)), |column| counters[column]);
        };
        let [add, sub, or, xor, and, min, max] = FETCHES;
        let [least, greatest] = self.depth.integer_range();
        row(add.0, 5, add.1, &|item| ROUNDS * self.first(item));
        row(sub.0, 5, sub.1, &|item| ROUNDS * self.first(item));
        row(or.0, 0, or.1, &bit);
        row(xor.0, 5, xor.1, &|item| self.first(item));
        row(and.0, -1, and.1, &|item| !bit(item));
        row(min.0, greatest, min.1, &|item| self.first(item));
        row(max.0, least, max.1, &|item| self.first(item));
        row("atomic_compare_exchange_strong", 5, xor.1, &|item| self.second(item));
        table
    }
}
