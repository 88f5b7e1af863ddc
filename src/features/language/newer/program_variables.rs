//! `program_variables`: variables in global memory that belong to a program, and keep their values between launches.
//!
//! A worker keeps a program for later checks. So the kernel that changes the variables undoes its change when it runs
//! again, and never writes the values that they start with.

use crate::features::language::table::{Table, Tables};
use crate::pixels::Depth;
use crate::plan::{Limit, Queueing, Skip, args, defines};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const ITEMS: usize = 64;
/// The kernel flips these bits of each variable.
const FLIPPED: i128 = 0x55;

type FirstValue = fn(i128) -> i128;

/// In the order of the kernel's rows, with what each work-item reads at first.
const VARIABLES: [(&str, FirstValue); 11] = [
    ("an int with an initialiser", |_| 1234),
    ("an int without one", |_| 0),
    ("a static uchar", |_| 200),
    ("a lane of an int4", |item| 10 + item % 4),
    ("4 times a float", |_| 10),
    ("an array with an initialiser for its start", |item| if item < 5 { (item + 1) * (item + 1) } else { 0 }),
    ("a member of a struct", |item| 7 + item % 3),
    ("what a pointer with an initialiser points to", |_| 9),
    ("a static variable of a function", |_| 77),
    ("an atomic_int with ATOMIC_VAR_INIT", |_| 42),
    ("the largest array that the device claims", |_| 0),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NoParams {}

pub fn prepare(request: &mut Request) -> Prepared {
    request.params::<NoParams>()?;
    let reading = |name: &'static str, flipped: i128| {
        let mut table = Table::new(name, ITEMS, Depth::I32);
        VARIABLES.iter().for_each(|(variable, first)| table.row(variable, |item| first(item as i128) ^ flipped));
        table
    };
    let tables = vec![
        reading("at_first", 0),
        reading("changed", FLIPPED),
        reading("in_another_program", 0),
        reading("at_last", 0),
    ];
    Tables::task(tables, |builder, tables| {
        if builder.plan.host.queue != Queueing::InOrder {
            return Err(Skip::not_applicable("only one in-order queue orders launches that share no buffer"));
        }
        // A driver that claims its whole memory for one variable is taken at 64 MiB.
        let words = (builder.device.limit(Limit::GlobalVariable).min(64 << 20) as usize / 4).max(ITEMS);
        builder.plan.footprint.reached.insert(Limit::GlobalVariable.to_string(), 4 * words as u64);
        let mut program = |copy: usize| {
            let options = defines!(LARGE_WORDS = words, COPY = copy);
            builder.newer_program("blocks/newer/program_variables.cl", &options, &[super::PROGRAM_VARIABLES])
        };
        let [own, other] = [program(1)?, program(2)?];
        for (table, program) in tables.iter().zip([own, own, other, own]) {
            if ["changed", "at_last"].contains(&table.name) {
                builder.launch(own, "change_variables", &[ITEMS], &[1], args![FLIPPED as i32]);
            }
            let dst = table.output(builder);
            builder.launch(program, "read_variables", &[ITEMS], &[1], args![dst]);
        }
        Ok(())
    })
}
