//! `work_items`: every item writes down what the work-item functions tell it.

use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, Launch, Skip, Step, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

/// The functions that take a dimension.
const FUNCTIONS: usize = 7;
const MOST_ITEMS: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WorkItems {
    groups: Vec<usize>,
    local: Vec<usize>,
    offset: Option<Vec<usize>>,
    /// The dimension that is asked for at run time, after 0, 1 and 2 as constants.
    #[serde(default)]
    dimension: u8,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params: WorkItems = request.params()?;
    let WorkItems { groups, local, offset, .. } = &params;
    require!((1..=3).contains(&groups.len()), "params.groups", "`groups` must have 1 to 3 sides");
    let has_one_rank = local.len() == groups.len() && offset.as_ref().is_none_or(|offset| offset.len() == groups.len());
    require!(has_one_rank, "params", "`local` and `offset` must have as many sides as `groups`");
    let items = groups.iter().chain(local).fold(1usize, |items, side| items.saturating_mul(*side));
    require!((1..=MOST_ITEMS).contains(&items), "params", "there must be 1 to {MOST_ITEMS} items");
    require!(offset.iter().flatten().all(|start| *start <= 1 << 30), "params.offset", "an offset is at most 2^30");
    Ok(Box::new(params))
}

impl WorkItems {
    fn global(&self) -> Vec<usize> {
        self.groups.iter().zip(&self.local).map(|(groups, local)| groups * local).collect()
    }

    /// One row for each item: `get_work_dim`, and each function's answer for four dimensions.
    fn dst(&self) -> Shape {
        Shape::new(1 + 4 * FUNCTIONS, self.global().iter().product(), 1, Depth::I32)
    }

    /// Global id, local id, group id, global size, local size, number of groups and offset.
    fn answers(&self, item: usize, dimension: usize) -> [usize; FUNCTIONS] {
        let global = self.global();
        if dimension >= global.len() {
            return [0, 0, 0, 1, 1, 1, 0];
        }
        let place = item / global[..dimension].iter().product::<usize>() % global[dimension];
        let local = self.local[dimension];
        let offset = self.offset.as_ref().map_or(0, |offset| offset[dimension]);
        [offset + place, place % local, place / local, global[dimension], local, self.groups[dimension], offset]
    }
}

impl Task for WorkItems {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst())]
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        let dst = Image::from_rows(self.dst(), |item, row: &mut [i32]| {
            row[0] = self.groups.len() as i32;
            for (dimension, out) in [0, 1, 2, self.dimension.into()].into_iter().zip(row[1..].chunks_mut(FUNCTIONS)) {
                out.copy_from_slice(&self.answers(item, dimension).map(|answer| answer as i32));
            }
        });
        trace.output("dst", dst);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let program = builder.program("blocks/control_flow.cl", "");
        let dst = builder.output("dst");
        builder.step(Step::Launch(Launch {
            program,
            kernel: "work_item_functions".into(),
            global: self.global(),
            local: Some(self.local.clone()),
            offset: self.offset.clone(),
            args: args![dst, self.dst().height, usize::from(self.dimension)],
        }));
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
