//! From `offset` and `pitch` to an image's place in its buffer.

use crate::case::spec::{Spacing, SpacingRule};
use crate::limits;
use crate::pixels::{Layout, Shape};
use crate::problem::{Problem, require};

pub fn layout(shape: Shape, offset: Option<Spacing>, pitch: Option<Spacing>) -> Result<Layout, Problem> {
    let element = shape.depth.bytes();
    let row = shape.row_bytes();
    let offset = match offset {
        Some(Spacing::Bytes(bytes)) => bytes,
        None | Some(Spacing::Rule(SpacingRule::Tight)) => 0,
        Some(Spacing::Rule(SpacingRule::Padded)) => 64,
        Some(Spacing::Rule(SpacingRule::Odd)) => 3 * element,
    };
    let pitch = match pitch {
        Some(Spacing::Bytes(bytes)) => bytes,
        None | Some(Spacing::Rule(SpacingRule::Tight)) => row,
        Some(Spacing::Rule(SpacingRule::Padded)) => row.next_multiple_of(64) + 64,
        Some(Spacing::Rule(SpacingRule::Odd)) => ((shape.row_len() + 1) | 1) * element,
    };
    require!(
        offset % element == 0,
        "offset",
        "`offset` must be a multiple of {element}, the size of one {}",
        shape.depth
    );
    require!(
        pitch % element == 0 && pitch >= row,
        "pitch",
        "`pitch` must be a multiple of {element} and at least {row}, the size of a row"
    );
    let bytes = pitch.saturating_mul(shape.height).saturating_add(offset);
    require!(
        bytes <= limits::IMAGE_BYTES,
        "pitch",
        "with its offset and pitch the image is over the limit of {} MiB",
        limits::IMAGE_BYTES >> 20
    );
    Ok(Layout { shape, offset, pitch })
}
