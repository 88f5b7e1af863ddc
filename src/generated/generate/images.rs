//! Image objects and samplers.

use super::Generator;
use super::expressions::Wanted;
use super::scope::{Known, Right};
use crate::generated::tree::*;
use crate::plan::Math;

impl Generator {
    /// An image to read, and a sampler as a constant of the program or as an argument.
    pub fn declare_picture(&mut self) {
        let stored =
            self.random.pick(&[Scalar::Uchar, Scalar::Uchar, Scalar::Short, Scalar::Int, Scalar::Float, Scalar::Half]);
        let size = self.random.pick(&[[8, 4, 1], [4, 4, 1], [16, 2, 1], [4, 2, 4]]);
        let image = ImageType { stored, size, is_written: false };
        let contents = self.contents(&Type::from(stored.times(1)).array(image.values()), false);
        let picture = self.add_image("picture", image, Argument::Input(contents));
        self.scope.push(Known { is_uniform: true, ..Known::new(&picture, Right::Read) });

        let sampling = match self.random.below(6) {
            // Under relaxed math the coordinates of a texel's centre would not be certain.
            0 if self.program.math != Math::Relaxed => Sampling::Repeat,
            1 if self.program.math != Math::Relaxed => Sampling::MirroredRepeat,
            2 | 3 => Sampling::Clamp,
            _ => Sampling::ClampToEdge,
        };
        // Its name tells later code how it takes coordinates.
        let name = if sampling.is_normalized() { "repeating" } else { "sampler" };
        let is_constant = self.random.percent(60);
        let sampler =
            self.program.add_variable(name, Type::Sampler, if is_constant { Space::Constant } else { Space::Private });
        let variable = sampler.variable();
        if is_constant {
            let value = Expr::new(Op::Sampler(sampling), Type::Sampler, []);
            self.program.constants.push(Statement::Declare(variable, Some(value)));
        } else {
            self.program.parameters.push(Parameter { variable, memory: None, argument: Argument::Sampler(sampling) });
        }
        self.scope.push(Known::new(&sampler, Right::Read));
    }

    pub fn add_image(&mut self, name: &'static str, image: ImageType, argument: Argument) -> Expr {
        let texels = Type::from(image.stored.times(4)).array(image.values() / 4);
        let memory = Some(self.program.add_variable(name, texels, Space::Global).variable());
        let parameter = self.variable(name, Type::Image(image));
        self.program.parameters.push(Parameter { variable: parameter.variable(), memory, argument });
        parameter
    }

    pub fn image_read(&mut self, _: Wanted) -> Option<Expr> {
        let picture = self.named("picture")?.expr;
        let (x, y) = (self.index(20).cast(INT) - 2, self.index(8).cast(INT) - 1);
        Some(self.texel(&picture, [x, y]))
    }

    /// Reads at `int` coordinates, which may lie outside the image.
    pub fn texel(&mut self, picture: &Expr, [x, y]: [Expr; 2]) -> Expr {
        let Type::Image(image) = picture.ty else { unreachable!("it is an image") };
        let mut parts = vec![x, y];
        if image.is_3d() {
            parts.extend([self.index(image.size[2]).cast(INT), 0.into()]);
        }
        let ty = Scalar::Int.times(parts.len());
        let floats = ty.with(Scalar::Float);
        let centre =
            |parts: Vec<Expr>| Expr::new(Op::Compose, ty, parts).cast(floats) + Expr::float(floats.element(), 0.5);
        let sampler = self.named("sampler").or(self.named("repeating")).filter(|_| self.random.percent(80));
        let coordinates = match &sampler {
            Some(_) if self.named("repeating").is_some() => {
                let sides = [image.size[0], image.size[1], image.size[2], 1];
                let scales = sides[..ty.lanes].iter().map(|side| Expr::float(floats.element(), 1.0 / *side as f64));
                centre(parts) * Expr::new(Op::Compose, floats, Vec::from_iter(scales))
            }
            Some(_) if self.random.percent(35) => centre(parts),
            Some(_) => Expr::new(Op::Compose, ty, parts),
            None => {
                for (side, part) in parts.iter_mut().enumerate().take(2) {
                    let last = Expr::new(Op::ImageSize(side), INT, [picture.clone()]) - 1;
                    *part = part.clone().call(BuiltIn::Clamp, [0.into(), last]);
                }
                Expr::new(Op::Compose, ty, parts)
            }
        };
        let operands = [picture.clone()].into_iter().chain(sampler.map(|known| known.expr)).chain([coordinates]);
        Expr::new(Op::ReadImage, image.texel(), Vec::from_iter(operands))
    }

    /// Each item writes one texel.
    pub fn image_write(&mut self) -> Option<Block> {
        let (canvas, item) = (self.named("canvas")?.expr, self.context.item.clone()?.cast(INT));
        let Type::Image(image) = canvas.ty else { unreachable!("it is an image") };
        let place = Expr::new(Op::Compose, Scalar::Int.times(2), [&item % image.size[0], item / image.size[0]]);
        let colour = self.value(image.stored.times(4)).cast(image.texel());
        Some(vec![Statement::Call(None, Expr::new(Op::WriteImage, Type::Void, [canvas, place, colour]))])
    }
}
