//! `work_group`: the functions that all items of a work-group call together.

use super::range::{MOST_MEMBERS, Range};
use crate::features::language::table::{INFINITE, Table, Tables, noise};
use crate::pixels::Depth;
use crate::plan::{args, defines};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

/// A sum of more halves would not be exact.
const MOST_HALVES: usize = 256;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    #[serde(rename = "type")]
    depth: Depth,
    global: Vec<usize>,
    local: Vec<usize>,
    /// The votes get predicates that are true but not 1.
    #[serde(default)]
    other_truths: bool,
}

struct Operator {
    name: &'static str,
    identity: i128,
    combine: fn(i128, i128) -> i128,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { depth, global, local, other_truths } = request.params()?;
    require!(
        depth.is_float() || depth.bytes() >= 4,
        "params.type",
        "`type` must be i32, u32, i64, u64, f16, f32 or f64"
    );
    let range = Range::new(&global, &local, None)?;
    let is_exact = depth != Depth::F16 || local.iter().product::<usize>() <= MOST_HALVES;
    require!(is_exact, "params.local", "a group of halves has at most {MOST_HALVES} items");
    let values = values(range, depth);
    let mut src = Table::new("src", values.len(), depth);
    src.row("values", |index| values[index]);
    Tables::task(vec![results(range, depth, &values), votes(range)], move |builder, tables| {
        let options = defines!(VALUE = depth.cl_type(), RANK = range.rank);
        let features = ["__opencl_c_work_group_collective_functions"];
        let program = builder.newer_program("blocks/newer/work_group.cl", &options, &features)?;
        super::needs_type(builder, depth)?;
        let args = args![src.input(builder), tables[0].output(builder), tables[1].output(builder), other_truths];
        range.launch(builder, program, "work_group_functions", args)
    })
}

/// No signed sum overflows, and no sum of floats rounds. The second group of a row has only values below zero and
/// the third only values above, which shows a minimum or maximum that starts at the wrong identity.
fn values(range: Range, depth: Depth) -> Vec<i128> {
    let bits = match depth {
        Depth::U32 | Depth::U64 => depth.bits(),
        Depth::F16 => 3,
        _ if depth.is_float() => depth.precision() as u32 - MOST_MEMBERS.ilog2() - 1,
        _ => depth.bits() - MOST_MEMBERS.ilog2() - 1,
    };
    let value = |index: usize| {
        let value = noise(depth, bits, 1, index);
        match range.item(index).group_id[0] {
            _ if matches!(depth, Depth::U32 | Depth::U64) => value,
            1 => -value.abs() - 1,
            2 => value.abs() + 1,
            _ => value,
        }
    };
    (0..range.items()).map(value).collect()
}

fn results(range: Range, depth: Depth, values: &[i128]) -> Table {
    let mut table = Table::new("dst", range.items(), depth);
    table.row("work_group_broadcast", |index| {
        let item = range.item(index);
        values[range.neighbour(&item, [0, 1, 2].map(|axis| item.local_size[axis] * (3 - axis) / 4))]
    });
    let [least, greatest] = if depth.is_float() { INFINITE } else { depth.integer_range() };
    let operators = [
        Operator { name: "add", identity: 0, combine: |a, b| a + b },
        Operator { name: "min", identity: greatest, combine: i128::min },
        Operator { name: "max", identity: least, combine: i128::max },
    ];
    for operator in operators {
        let [total, inclusive, exclusive] = scans(range, values, &operator);
        table.row(format!("work_group_reduce_{}", operator.name), |index| total[index]);
        table.row(format!("work_group_scan_inclusive_{}", operator.name), |index| inclusive[index]);
        table.row(format!("work_group_scan_exclusive_{}", operator.name), |index| exclusive[index]);
    }
    table
}

/// For each work-item: the result of its whole group, that up to itself, and that before itself.
fn scans(range: Range, values: &[i128], operator: &Operator) -> [Vec<i128>; 3] {
    let [mut total, mut inclusive, mut exclusive] = [(); 3].map(|()| vec![0; values.len()]);
    for leader in (0..values.len()).map(|index| range.item(index)).filter(|item| item.member() == 0) {
        let members = range.members(&leader);
        let mut running = operator.identity;
        for &index in &members {
            exclusive[index] = running;
            running = (operator.combine)(running, values[index]);
            inclusive[index] = running;
        }
        members.iter().for_each(|&index| total[index] = running);
    }
    [total, inclusive, exclusive]
}

fn votes(range: Range) -> Table {
    let mut table = Table::new("votes", range.items(), Depth::I32);
    table.row("work_group_all of true values", |_| 1);
    table.row("work_group_all with a 0 in the last item", |_| 0);
    table.row("work_group_all with a 0 in the first item", |_| 0);
    table.row("work_group_any of zeros", |_| 0);
    table.row("work_group_any with a true value in the last item", |_| 1);
    table.row("work_group_any with a true value in the first item", |_| 1);
    table
}

#[test]
fn a_scan_gives_the_example_of_the_specification() {
    let range = Range::new(&[8], &[8], None).unwrap();
    let add = Operator { name: "add", identity: 0, combine: |a, b| a + b };
    let [total, inclusive, exclusive] = scans(range, &[3, 1, 7, 0, 4, 1, 6, 3], &add);
    assert_eq!(total, [25; 8]);
    assert_eq!(inclusive, [3, 4, 11, 11, 15, 16, 22, 25]);
    assert_eq!(exclusive, [0, 3, 4, 11, 11, 15, 16, 22]);
}
