//! Image objects, read with the nearest filter.

use super::Machine;
use super::memory::Address;
use super::value::{Defined, Reason, Value, require};
use crate::generated::tree::*;

pub fn type_of(image: &Expr) -> ImageType {
    let Type::Image(ty) = image.ty else { panic!("{image:?} is no image") };
    ty
}

/// The texel along one side, or `None` for the border.
fn texel(coordinates: &Value, dimension: usize, side: usize, sampling: Sampling) -> Defined<Option<usize>> {
    let side = side as i128;
    let whole = if coordinates.ty.is_float() {
        let scaled = coordinates.float(dimension) * if sampling.is_normalized() { side as f64 } else { 1.0 };
        // Hardware holds coordinates in few bits, so only those near a texel's centre are certain.
        require(scaled.abs() < 256.0 && (0.25..=0.75).contains(&scaled.rem_euclid(1.0)), Reason::BadArgument)?;
        scaled.floor() as i128
    } else {
        require(!sampling.is_normalized() && coordinates.integer(dimension).abs() < 256, Reason::BadArgument)?;
        coordinates.integer(dimension)
    };
    let inside = match sampling {
        _ if (0..side).contains(&whole) => whole,
        Sampling::None => return Err(Reason::OutOfBounds.into()),
        Sampling::Clamp => return Ok(None),
        Sampling::ClampToEdge => whole.clamp(0, side - 1),
        Sampling::Repeat => whole.rem_euclid(side),
        Sampling::MirroredRepeat => whole.rem_euclid(2 * side).min((-1 - whole).rem_euclid(2 * side)),
    };
    Ok(Some(inside as usize))
}

impl Machine<'_> {
    fn texel_address(&mut self, item: usize, image: &Expr, at: &Value, how: Sampling) -> Defined<Option<Address>> {
        let ty = type_of(image);
        let mut index = Some(0);
        for dimension in (0..if ty.is_3d() { 3 } else { 2 }).rev() {
            let coordinate = texel(at, dimension, ty.size[dimension], how)?;
            index = index.zip(coordinate).map(|(index, coordinate)| index * ty.size[dimension] + coordinate);
        }
        let first = self.pointer(item, image)?;
        index.map(|index| first.moved((4 * index * ty.stored.bytes()) as i128)).transpose()
    }

    pub(super) fn read_image(&mut self, item: usize, call: &Expr) -> Defined<Value> {
        let (image, arguments) = (&call.operands[0], self.values(item, &call.operands[1..])?);
        let (sampling, coordinates) = match &arguments[..] {
            [sampler, coordinates] => (Sampling::from_repr(sampler.lanes[0] as usize), coordinates),
            _ => (None, &arguments[0]),
        };
        let Some(address) = self.texel_address(item, image, coordinates, sampling.unwrap_or(Sampling::None))? else {
            return Value::from_fn(call.numeric(), |_| Ok(0));
        };
        let stored = self.read(item, address, type_of(image).stored.times(4))?;
        self.arithmetic.cast(&stored, call.numeric())
    }

    /// Only a value that the format holds as it is may be written, so that nothing depends on how it converts.
    pub(super) fn write_image(&mut self, item: usize, call: &Expr) -> Defined<()> {
        let (image, arguments) = (&call.operands[0], self.values(item, &call.operands[1..])?);
        let stored = self.arithmetic.cast(&arguments[1], type_of(image).stored.times(4))?;
        let is_finite = !stored.ty.is_float() || (0..4).all(|lane| stored.float(lane).is_finite());
        let is_kept = self.arithmetic.cast(&stored, arguments[1].ty)?.lanes == arguments[1].lanes;
        require(is_finite && is_kept, Reason::BadArgument)?;
        let address = self.texel_address(item, image, &arguments[0], Sampling::None)?;
        self.write(item, address.expect("there is no border without a sampler"), &stored)
    }
}
