//! The work-items of one launch, whose last groups may be smaller than the others.

use crate::plan::{Arg, Builder, Launch, ProgramId, Skip, Step};
use crate::problem::{Problem, require};

const MOST_ITEMS: usize = 1 << 13;
/// The kernels have room for this many in a group.
pub const MOST_MEMBERS: usize = 1024;

/// A dimension that the launch lacks has a size of 1.
#[derive(Clone, Copy)]
pub struct Range {
    pub rank: usize,
    pub global: [usize; 3],
    pub local: [usize; 3],
    pub offset: [usize; 3],
}

/// Where one work-item stands.
pub struct Item {
    pub group_id: [usize; 3],
    pub local_id: [usize; 3],
    /// Of its own group.
    pub local_size: [usize; 3],
}

impl Range {
    pub fn new(global: &[usize], local: &[usize], offset: Option<&[usize]>) -> Result<Range, Problem> {
        let rank = global.len();
        require!((1..=3).contains(&rank), "params.global", "`global` must have 1 to 3 sides");
        let has_one_rank = local.len() == rank && offset.is_none_or(|offset| offset.len() == rank);
        require!(has_one_rank, "params", "`local` and `offset` must have as many sides as `global`");
        let items = |sides: &[usize]| sides.iter().fold(1usize, |items, side| items.saturating_mul(*side));
        require!((1..=MOST_ITEMS).contains(&items(global)), "params.global", "there must be 1 to {MOST_ITEMS} items");
        require!((1..=MOST_MEMBERS).contains(&items(local)), "params.local", "a group has 1 to {MOST_MEMBERS} items");
        let offset = offset.unwrap_or_default();
        require!(offset.iter().all(|start| *start <= 1 << 30), "params.offset", "an offset is at most 2^30");
        let padded = |sides: &[usize], missing| [0, 1, 2].map(|axis| sides.get(axis).copied().unwrap_or(missing));
        Ok(Range { rank, global: padded(global, 1), local: padded(local, 1), offset: padded(offset, 0) })
    }

    pub fn items(self) -> usize {
        self.global.iter().product()
    }

    pub fn item(self, index: usize) -> Item {
        let Range { global, local, .. } = self;
        let place = place_in(global, index);
        let group_id = [0, 1, 2].map(|axis| place[axis] / local[axis]);
        Item {
            group_id,
            local_id: [0, 1, 2].map(|axis| place[axis] % local[axis]),
            local_size: [0, 1, 2].map(|axis| local[axis].min(global[axis] - group_id[axis] * local[axis])),
        }
    }

    /// The index of the work-item that has this local id in the group of `item`.
    pub fn neighbour(self, item: &Item, local_id: [usize; 3]) -> usize {
        index_in(self.global, [0, 1, 2].map(|axis| item.group_id[axis] * self.local[axis] + local_id[axis]))
    }

    /// The indices of all in the group of `item`, in the order of their local ids.
    pub fn members(self, item: &Item) -> Vec<usize> {
        let count = item.local_size.iter().product();
        (0..count).map(|member| self.neighbour(item, place_in(item.local_size, member))).collect()
    }

    pub fn launch(self, builder: &mut Builder, program: ProgramId, kernel: &str, args: Vec<Arg>) -> Result<(), Skip> {
        let Range { rank, global, local, offset } = self;
        if (0..rank).any(|axis| !global[axis].is_multiple_of(local[axis])) {
            super::non_uniform_c(builder.device)?;
        }
        crate::features::language::needs_group(builder, kernel, &local[..rank])?;
        builder.step(Step::Launch(Launch {
            program,
            kernel: kernel.into(),
            global: global[..rank].into(),
            local: Some(local[..rank].into()),
            offset: (offset != [0; 3]).then(|| offset[..rank].into()),
            args,
        }));
        Ok(())
    }
}

impl Item {
    /// Its local linear id.
    pub fn member(&self) -> usize {
        index_in(self.local_size, self.local_id)
    }
}

fn place_in([width, height, _]: [usize; 3], index: usize) -> [usize; 3] {
    [index % width, index / width % height, index / width / height]
}

fn index_in([width, height, _]: [usize; 3], [x, y, z]: [usize; 3]) -> usize {
    (z * height + y) * width + x
}

#[test]
fn the_last_group_of_a_side_has_what_is_left() {
    let range = Range::new(&[5, 3], &[3, 2], None).unwrap();
    let item = range.item(9);
    assert_eq!((item.group_id, item.local_size, item.member()), ([1, 0, 0], [2, 2, 1], 3));
    assert_eq!(range.members(&item), [3, 4, 8, 9]);
    assert_eq!(range.members(&range.item(14)), [13, 14]);
}
