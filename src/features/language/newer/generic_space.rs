//! `generic_space`: pointers that may point to global, local or private memory.

use crate::features::language::needs_group;
use crate::features::language::table::{Table, Tables};
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{Arg, args};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const ITEMS: usize = 24;
const MEMBERS: usize = 8;
/// Each work-item has this many words in each space.
const WORDS: usize = 4;
const SPACES: [&str; 3] = ["global", "local", "private"];
/// The kernel's last pointer goes to the space that the work-item's id chooses.
const CHOSEN: &str = "a space that is chosen at run time";

named_enum! {
    enum Block as "block" { Pointers = "pointers", Casts = "casts", Fences = "fences", BuiltIns = "built_ins" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: Block,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { block } = request.params()?;
    let mut dst = Table::new("dst", ITEMS, Depth::I32);
    for (pointer, target) in SPACES.into_iter().chain([CHOSEN]).enumerate() {
        for (name, value) in rows(block) {
            let space = |item: usize| if target == CHOSEN { item % 3 } else { pointer };
            // What the first of the work-item's words in that space holds. Each next one holds 1 more.
            let first = |item: usize| (1000 * (space(item) + 1) + 10 * item) as i128;
            dst.row(format!("{name}, with p to {target}"), |item| value(space(item), first(item)));
        }
    }
    Tables::task(vec![dst], move |builder, tables| {
        let options = format!(" -D CLC_{block}").to_uppercase();
        let program = builder.newer_program("blocks/newer/generic_space.cl", &options, &[super::GENERIC_SPACE])?;
        let words = Arg::Memory(builder.scratch("words", 4 * WORDS * ITEMS));
        let args = args![words, tables[0].output(builder)];
        needs_group(builder, "generic_space", &[MEMBERS])?;
        builder.launch(program, "generic_space", &[ITEMS], &[MEMBERS], args);
        Ok(())
    })
}

/// From the index of the space, and the first word there.
type Value = fn(usize, i128) -> i128;

/// In the order of the kernel's `clc_try`.
fn rows(block: Block) -> Vec<(&'static str, Value)> {
    match block {
        Block::Pointers => vec![
            ("p[2]", |_, first| first + 2),
            ("the second byte of p[0]", |_, first| first >> 8),
            ("(p + 3) - p", |_, _| 3),
            ("p < p + 1 && p != NULL", |_, _| 1),
            ("p[1] through a struct that holds p", |_, first| first + 1),
            ("p[3] after a cast to the named space", |_, first| first + 3),
            ("what the named space holds after p[1] = -p[0]", |_, first| -first),
            ("the last member of a struct that is copied from p", |_, first| first + 3),
        ],
        Block::Casts => vec![
            ("*to_global(p), or -1 for NULL", |space, first| if space == 0 { first } else { -1 }),
            ("*to_local(p), or -1 for NULL", |space, first| if space == 1 { first } else { -1 }),
            ("*to_private(p), or -1 for NULL", |space, first| if space == 2 { first } else { -1 }),
        ],
        Block::Fences => vec![("whether get_fence(p) is valid for that space", |_, _| 1)],
        Block::BuiltIns => vec![
            ("the last lane of vload4(0, p)", |_, first| first + 3),
            ("p[3] after vstore2((int2)(7, -p[0]), 1, p)", |_, first| -first),
            ("4 * vload_half(1, p) after vstore_half(2.75f, 1, p)", |_, _| 11),
            ("what fract(p[0] + 0.25f, p) stores", |_, first| first),
            ("what modf(-p[0] - 0.25f, p) stores", |_, first| -first),
            ("what frexp(48.0f, p) stores", |_, _| 6),
            ("what remquo(17.0f, 3.0f, p) stores", |_, _| 6),
            ("what lgamma_r(-0.5f, p) stores", |_, _| -1),
            ("100 times what sincos(1.0f, p) stores", |_, _| 54),
        ],
    }
}
