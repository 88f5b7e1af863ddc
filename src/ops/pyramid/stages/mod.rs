//! Each stage as an operation of its own.

pub mod params;

use super::chain::{BYTES, Chain, HALF_PACKED, PACKED, Weights};
use super::seam::{self, Corridor};
use super::{Variant, filter, planes};
use crate::pixels::{Layout, Shape};
use crate::plan::{Arg, Builder, Role, Skip};
use crate::task::{Expected, Inputs, Task, Trace, Traits};

#[derive(Clone, Copy)]
enum Kind {
    Down { src_x: i64, dump: bool },
    Laplacian { src_x: i64, offset: [f32; 2] },
    Reconstruct { offset: [f32; 2], dump: bool },
    Blend,
    Scale,
    Copy { src_x: i64 },
    Diff { from_x: [i64; 2] },
    Seam(Corridor),
    SeamBlend,
    Gauss { is_local_form: bool, half: bool },
}

struct SingleStage {
    kind: Kind,
    result: Shape,
    /// The shape of `dst`, and the column at which the result goes into it.
    destination: Option<(Shape, usize)>,
}

impl SingleStage {
    fn doubled(&self) -> Shape {
        self.result.with_size(2 * self.result.width, 2 * self.result.height)
    }
}

impl Task for SingleStage {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        let out = ("out", self.destination.map_or(self.result, |(canvas, _)| canvas));
        match self.kind {
            Kind::Down { dump: true, .. } => vec![out, ("dump_orig", self.doubled())],
            Kind::Reconstruct { dump: true, .. } => {
                vec![out, ("dump_resize", self.result), ("dump_final", self.result)]
            }
            Kind::Gauss { half: true, .. } => vec![out, ("half", planes::half_mask_shape(self.result))],
            Kind::Seam(corridor) => {
                let [pos, sum, seam] = corridor.shapes(self.result.height);
                vec![("pos", pos), ("sum", sum), ("seam", seam), ("mask", self.result)]
            }
            _ => vec![out],
        }
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (input, result, allowance) = (|name: &str| inputs[name].cropped(), self.result, trace.allowance);
        let out: Expected = match self.kind {
            Kind::Down { src_x, dump } => {
                if dump {
                    trace.output("dump_orig", planes::copy(&input("src"), src_x, self.doubled()));
                }
                planes::down(&input("src"), src_x, result, allowance)
            }
            Kind::Laplacian { src_x, offset } => {
                filter::laplacian(&input("fine"), src_x, &input("coarse"), offset, result, allowance)
            }
            Kind::Reconstruct { offset, dump } => {
                let out = filter::reconstruct(&input("coarse"), &input("lap"), offset, allowance);
                if dump {
                    trace.output("dump_resize", filter::upsampled(&input("coarse"), offset, result, allowance));
                    trace.output("dump_final", out.clone());
                }
                out
            }
            Kind::Blend => planes::blend([&input("a"), &input("b")], input("mask").values(), allowance),
            Kind::Scale => filter::scale(&input("src"), result, allowance),
            Kind::Copy { src_x } => planes::copy(&input("src"), src_x, result).into(),
            Kind::Diff { from_x } => planes::diff([&input("a"), &input("b")], from_x, result).into(),
            Kind::Seam(corridor) => return drop(seam::trace(&input("diff"), corridor, "", trace)),
            Kind::SeamBlend => planes::seam_blend([&input("a"), &input("b")], &input("mask"), allowance),
            Kind::Gauss { is_local_form, half } => {
                if half {
                    trace.output(
                        "half",
                        planes::gauss(&input("src"), is_local_form, 2, planes::half_mask_shape(result), allowance),
                    );
                }
                planes::gauss(&input("src"), is_local_form, 1, result, allowance)
            }
        };
        trace.output("out", if let Some((_, x)) = self.destination { out.placed(&input("dst"), x) } else { out });
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: matches!(self.kind, Kind::Copy { .. } | Kind::Diff { .. }), ..Traits::default() }
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (mut chain, result) = (Chain::new(Variant::named(variant), builder), self.result);
        let out = match (self.kind, self.destination) {
            (_, Some((canvas, x))) => chain.window("out", canvas, x, result),
            (Kind::Down { .. }, _) => chain.stage("out", result, HALF_PACKED).into(),
            (Kind::Seam(_), _) => chain.stage("mask", result, PACKED).into(),
            _ => chain.stage("out", result, PACKED).into(),
        };
        let filtered = |chain: &mut Chain, name: &str| chain.input(name, chain.filter_format(result));
        let pair = |chain: &mut Chain| ["a", "b"].map(|name| chain.input(name, PACKED));
        match self.kind {
            Kind::Down { src_x, dump } => {
                let src = chain.input("src", PACKED);
                chain.down(src, src_x, out.plane);
                if dump {
                    let original = chain.stage("dump_orig", self.doubled(), PACKED);
                    chain.copy(src, src_x, original.into());
                }
            }
            Kind::Laplacian { src_x, offset } => {
                let (fine, coarse) = (chain.input("fine", PACKED), filtered(&mut chain, "coarse"));
                chain.laplacian(fine, src_x, coarse, offset, out);
            }
            Kind::Reconstruct { offset, dump } => {
                let (lap, coarse) = (chain.input("lap", PACKED), filtered(&mut chain, "coarse"));
                chain.reconstruct(coarse, lap, offset, out);
                if dump {
                    let [resized, result] = ["dump_resize", "dump_final"].map(|name| chain.stage(name, result, PACKED));
                    chain.upsample(coarse, offset, resized.into());
                    chain.copy(out.plane, out.x as i64, result.into());
                }
            }
            Kind::Blend => {
                let layout = Layout::tight(chain.builder.inputs["mask"].shape());
                let mask = chain.builder.buffer("mask", Role::Input { layout, cropped: true }, layout.buffer_bytes());
                let planes = pair(&mut chain);
                chain.blend(planes, Weights::Columns(Arg::Memory(mask)), out.plane);
            }
            Kind::Scale => {
                let src = filtered(&mut chain, "src");
                chain.scale(src, out);
            }
            Kind::Copy { src_x } => {
                let src = chain.input("src", PACKED);
                chain.copy(src, src_x, out);
            }
            Kind::Diff { from_x } => {
                let planes = pair(&mut chain);
                chain.diff(planes, from_x, out.plane);
            }
            Kind::Seam(corridor) => {
                let (diff, results) =
                    (chain.input("diff", BYTES), ["pos", "sum", "seam"].map(|name| chain.builder.output(name)));
                chain.find_seam(diff, corridor, results, out.plane);
            }
            Kind::SeamBlend => {
                let (planes, mask) = (pair(&mut chain), chain.input("mask", PACKED));
                chain.blend(planes, Weights::Seam(mask), out.plane);
            }
            Kind::Gauss { is_local_form, half } => {
                let half = half.then(|| chain.stage("half", planes::half_mask_shape(result), HALF_PACKED));
                let src = chain.input("src", PACKED);
                chain.gauss(src, is_local_form, out.plane, half);
            }
        }
        Ok(())
    }
}
