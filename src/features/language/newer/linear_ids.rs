//! `linear_ids`: the work-item functions and barriers of OpenCL C 2.0, in groups that need not be uniform.

use super::range::Range;
use crate::features::language::table::{Table, Tables};
use crate::pixels::Depth;
use crate::plan::{Arg, args};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    global: Vec<usize>,
    local: Vec<usize>,
    offset: Option<Vec<usize>>,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { global, local, offset } = request.params()?;
    let range = Range::new(&global, &local, offset.as_deref())?;
    Tables::task(vec![answers(range)], move |builder, tables| {
        let program = builder.newer_program("blocks/newer/linear_ids.cl", "", &[])?;
        let dst = tables[0].output(builder);
        let passed = Arg::Memory(builder.scratch("passed", 4 * range.items()));
        let outside = builder.constant("items outside the range", &[0i32]);
        let [width, height, depth] = range.global.map(|side| side as i32);
        range.launch(builder, program, "linear_ids", args![dst, passed, outside, [width, height, depth, 0]])
    })
}

fn answers(range: Range) -> Table {
    let mut table = Table::new("dst", range.items(), Depth::I32);
    let mut row = |name: String, value: &dyn Fn(usize) -> usize| table.row(name, |index| value(index) as i128);
    row("get_global_linear_id()".into(), &|index| index);
    row("get_local_linear_id()".into(), &|index| range.item(index).member());
    for axis in 0..3 {
        row(format!("get_enqueued_local_size({axis})"), &|_| range.local[axis]);
        row(format!("get_local_size({axis})"), &|index| range.item(index).local_size[axis]);
        row(format!("get_local_id({axis})"), &|index| range.item(index).local_id[axis]);
        row(format!("get_group_id({axis})"), &|index| range.item(index).group_id[axis]);
        row(format!("get_num_groups({axis})"), &|_| range.global[axis].div_ceil(range.local[axis]));
        row(format!("get_global_size({axis})"), &|_| range.global[axis]);
        row(format!("get_global_offset({axis})"), &|_| range.offset[axis]);
    }
    // Each work-item hears from the one at the other end of its group.
    let partner = |index: usize| {
        let item = range.item(index);
        range.neighbour(&item, [0, 1, 2].map(|axis| item.local_size[axis] - 1 - item.local_id[axis]))
    };
    row("local memory after work_group_barrier".into(), &partner);
    row("local memory after work_group_barrier with a scope".into(), &|index| 2 * partner(index));
    row("global memory after work_group_barrier".into(), &|index| 3 * partner(index));
    table
}
