//! `c11_order`: atomic flags, data that is handed over by an atomic or a fence, and atomics of a pointer's size.
//!
//! No work-item waits for another, since OpenCL does not promise that the other will ever run.

use super::atomics::{Form, GROUPS, MEMBERS, needs_wide_atomics};
use crate::features::language::needs_group;
use crate::features::language::table::{Table, Tables};
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{Arg, Step, args};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

named_enum! {
    enum Block as "block" { Flags = "flags", Handover = "handover", PointerSized = "pointer_sized" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: Block,
    form: Form,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { block, form } = request.params()?;
    let has_order = block != Block::Handover || form != Form::AllDevices;
    require!(has_order, "params.form", "`handover` has no form `all_devices`");
    let dst = match block {
        Block::Flags => flags(form),
        Block::Handover => handover(form),
        Block::PointerSized => pointer_sized(form),
    };
    Tables::task(vec![dst], move |builder, tables| {
        let program =
            form.program(builder, "blocks/newer/atomic_order.cl", &format!(" -D CLC_{block}").to_uppercase())?;
        if block == Block::Handover && form == Form::Relaxed {
            builder.device.needs_c_feature("__opencl_c_atomic_order_acq_rel")?;
        }
        if block == Block::PointerSized && builder.device.address_bits == 64 {
            needs_wide_atomics(builder)?;
        }
        let [cells, data] = ["cells", "data"].map(|name| builder.scratch(name, 8 * GROUPS * MEMBERS));
        builder.step(Step::Fill { buffer: cells, byte: 0 });
        let args = args![Arg::Memory(cells), Arg::Memory(data), tables[0].output(builder)];
        needs_group(builder, "c11_order", &[MEMBERS])?;
        builder.launch(program, "c11_order", &[GROUPS * MEMBERS], &[MEMBERS], args);
        Ok(())
    })
}

fn flags(form: Form) -> Table {
    let mut table = Table::new("dst", GROUPS, Depth::U32);
    let [set, clear] = ["atomic_flag_test_and_set", "atomic_flag_clear"].map(|function| form.of(function));
    for space in ["global", "local"] {
        table.row(format!("{set} of a clear flag in {space} memory"), |_| 0);
        table.row(format!("{set} of a set flag in {space} memory"), |_| 1);
        table.row(format!("{set} after {clear} in {space} memory"), |_| 0);
        table.row(format!("how many items of a group find a flag in {space} memory clear"), |_| 1);
    }
    table
}

/// Each item writes a number and takes a ticket. Whoever gets the last one adds up all the numbers.
fn handover(form: Form) -> Table {
    let teams = if form == Form::WorkGroup { GROUPS } else { 1 };
    let team_items = GROUPS * MEMBERS / teams;
    let means = if matches!(form, Form::WorkGroup | Form::Relaxed) { "atomic_work_item_fence" } else { "its order" };
    let mut table = Table::new("dst", teams, Depth::U32);
    table.row(format!("the sum of what {} and {means} handed over", form.of("atomic_fetch_add")), |team| {
        (team * team_items..(team + 1) * team_items).map(|item| (item * item + 1) as i128).sum()
    });
    table
}

fn pointer_sized(form: Form) -> Table {
    let mut table = Table::new("dst", GROUPS, Depth::U32);
    for (name, is_signed) in [("intptr_t", true), ("uintptr_t", false), ("size_t", false), ("ptrdiff_t", true)] {
        let row_name = |function: &str| format!("{} of an atomic_{name}", form.of(function));
        table.row(format!("the low byte after {}", row_name("atomic_fetch_add")), |group| group as i128 + 3);
        table.row(format!("the high byte after {}", row_name("atomic_fetch_sub")), |_| 0xff);
        table.row(format!("whether -1 stays after {} with 1", row_name("atomic_fetch_min")), |_| is_signed.into());
    }
    table
}
