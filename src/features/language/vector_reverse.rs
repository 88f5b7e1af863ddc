//! `vector_reverse`: `vloadn` and `vstoren` at addresses that are aligned to an element only.

use crate::pixels::{Image, Shape, with_depth};
use crate::plan::{Builder, Skip, args, defines};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    lanes: usize,
}

struct VectorReverse {
    src: Shape,
    lanes: usize,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { lanes } = request.params()?;
    require!([2, 3, 4, 8, 16].contains(&lanes), "params.lanes", "`lanes` must be 2, 3, 4, 8 or 16");
    Ok(Box::new(VectorReverse { src: request.shape("src"), lanes }))
}

impl Task for VectorReverse {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let reversed = with_depth!(self.src.depth, T => Image::from_rows(self.src, |y, out: &mut [T]| {
            out.copy_from_slice(src.row(y));
            out.chunks_exact_mut(self.lanes).for_each(<[T]>::reverse);
        }));
        trace.output("dst", reversed);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        super::needs_bits_of(builder.device, self.src.depth)?;
        let src = builder.input("src");
        let dst = builder.output("dst");
        let [length, height] = [self.src.row_len(), self.src.height];
        let program = builder.program("blocks/vector_reverse.cl", &defines!(BITS = self.src.depth.cl_bits_type()));
        builder.launch_grid(
            program,
            "vector_reverse",
            [length.div_ceil(self.lanes), height],
            args![src, dst, [length, height], self.lanes],
        );
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { copies_bits: true, integer_only: true, ..Traits::default() }
    }
}
