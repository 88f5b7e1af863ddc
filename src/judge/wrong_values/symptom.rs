//! Finds what the wrong values of a stage have in common. It never decides whether a check fails.

use crate::pixels::{Image, Shape};
use crate::record::{Lanes, Place, Symptom, Wrongness};
use std::collections::BTreeSet;

/// A pattern counts only if values picked at random would show it less often than this.
const CHANCE: f64 = 0.01;
/// Two steps of a `half`, and far more of any other float.
const SLIGHT_ERROR: f64 = 0.002;
const VECTOR_WIDTHS: [usize; 4] = [2, 4, 8, 16];

/// `wrong` holds the indices of the wrong values, in rising order. There is at least one.
pub fn symptom(shape: Shape, wrong: &[usize], wrongness: Wrongness) -> Symptom {
    let channels = channels(shape, wrong);
    Symptom {
        wrongness,
        place: place(shape, wrong),
        lanes: if channels.is_empty() { lanes(shape, wrong) } else { None },
        channels,
        depth: Some(shape.depth),
        size: [shape.width, shape.height],
    }
}

/// What nine in ten of the wrong values are like.
pub fn wrongness(expected: &Image, actual: &Image, wrong: &[usize]) -> Wrongness {
    let is_float = actual.shape().depth.is_float();
    let is_usual =
        |is_so: &dyn Fn(usize) -> bool| is_nearly_all(wrong.iter().filter(|&&at| is_so(at)).count(), wrong.len());
    let is_slight = |at: usize| (actual.number(at) / expected.number(at) - 1.0).abs() <= SLIGHT_ERROR;
    if is_usual(&|at| actual.number(at).is_nan()) {
        Wrongness::Nan
    } else if is_float && is_usual(&is_slight) {
        Wrongness::SlightlyOff
    } else if !is_float && is_usual(&|at| actual.integer(at).abs_diff(expected.integer(at)) == 1) {
        Wrongness::OffByOne
    } else if is_usual(&|at| actual.number(at) == 0.0 && expected.number(at) == 0.0) {
        Wrongness::SignOfZero
    } else if is_usual(&|at| actual.number(at) == 0.0) {
        Wrongness::Zero
    } else {
        Wrongness::Other
    }
}

fn is_nearly_all(part: usize, whole: usize) -> bool {
    10 * part >= 9 * whole
}

/// Whether `count` things that all lie within `part` of `whole` are more than a coincidence.
fn is_pattern(count: usize, part: usize, whole: usize) -> bool {
    (part as f64 / whole as f64).powf(count as f64) < CHANCE
}

fn place(shape: Shape, wrong: &[usize]) -> Place {
    let Shape { width, height, .. } = shape;
    let mut pixels: Vec<usize> = wrong.iter().map(|index| index / shape.channels).collect();
    pixels.dedup();
    if is_nearly_all(pixels.len(), width * height) {
        return Place::Everywhere;
    }
    // A single row or column is a list of values, and has no sides to speak of.
    if width == 1 || height == 1 {
        return Place::Scattered;
    }
    // How deep the wrong pixels reach into the image, seen from one side or from the nearest.
    let reach = |distance: &dyn Fn(usize, usize) -> usize| {
        1 + pixels.iter().map(|pixel| distance(pixel % width, pixel / width)).max().unwrap_or(0)
    };
    let bands = [
        (Place::LastRows, width * reach(&|_, y| height - 1 - y)),
        (Place::LastColumns, height * reach(&|x, _| width - 1 - x)),
        (Place::FirstRows, width * reach(&|_, y| y)),
        (Place::FirstColumns, height * reach(&|x, _| x)),
    ];
    for (place, area) in bands {
        let is_mostly_wrong = 3 * pixels.len() >= 2 * area;
        let is_narrow = 2 * area <= width * height;
        if is_narrow && is_mostly_wrong {
            return place;
        }
    }
    let frame = reach(&|x, y| x.min(width - 1 - x).min(y).min(height - 1 - y));
    let inside = width.saturating_sub(2 * frame) * height.saturating_sub(2 * frame);
    let has_clean_inside = 4 * inside >= width * height;
    if has_clean_inside && is_pattern(pixels.len(), width * height - inside, width * height) {
        Place::Borders
    } else {
        Place::Scattered
    }
}

fn channels(shape: Shape, wrong: &[usize]) -> Vec<usize> {
    let channels: BTreeSet<usize> = wrong.iter().map(|index| index % shape.channels).collect();
    if is_pattern(wrong.len(), channels.len(), shape.channels) { channels.into_iter().collect() } else { Vec::new() }
}

/// The narrowest vector of which at most half the lanes are wrong, all along the row.
fn lanes(shape: Shape, wrong: &[usize]) -> Option<Lanes> {
    let columns: BTreeSet<usize> = wrong.iter().map(|index| index % shape.row_len()).collect();
    VECTOR_WIDTHS.into_iter().find_map(|width| {
        let lanes: BTreeSet<usize> = columns.iter().map(|column| column % width).collect();
        let repeats = columns.len() > 2 * lanes.len();
        let stands_out = 2 * lanes.len() <= width && is_pattern(columns.len(), lanes.len(), width);
        (repeats && stands_out).then(|| Lanes { width, wrong: lanes.into_iter().collect() })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Depth;

    type IsWrong = fn(usize, usize, usize) -> bool;

    fn symptom_of([width, height, channels]: [usize; 3], is_wrong: IsWrong) -> Symptom {
        let shape = Shape::new(width, height, channels, Depth::U8);
        let is_wrong_at = |index: &usize| {
            let [x, y, c] = shape.position(*index);
            is_wrong(x, y, c)
        };
        symptom(shape, &Vec::from_iter((0..shape.len()).filter(is_wrong_at)), Wrongness::Other)
    }

    #[test]
    fn the_place_follows_from_the_wrong_pixels() {
        let table: [(IsWrong, Place); 20] = [
            (|_, _, _| true, Place::Everywhere),
            (|x, _, _| x % 10 != 5, Place::Everywhere),
            (|x, y, _| x % 10 != 5 && x + y > 0, Place::Scattered),
            (|_, y, _| y >= 1, Place::Everywhere),
            (|x, _, _| x >= 1, Place::Everywhere),
            (|_, y, _| y >= 5, Place::Scattered),
            (|_, y, _| y >= 6, Place::LastRows),
            (|x, y, _| y == 11 && x < 20, Place::LastRows),
            (|x, y, _| y == 11 && x < 19, Place::Borders),
            (|_, y, _| y < 2, Place::FirstRows),
            (|x, _, _| x == 29, Place::LastColumns),
            (|x, _, _| x < 3, Place::FirstColumns),
            (|x, y, _| x == 0 && y < 7, Place::Borders),
            (|x, y, _| x == 29 && y < 7, Place::Borders),
            (|x, y, _| x == 0 || y == 0 || x == 29 || y == 11, Place::Borders),
            (|x, y, _| !(4..26).contains(&x) || !(3..9).contains(&y), Place::Scattered),
            (|x, y, _| !(3..27).contains(&x) || !(3..9).contains(&y), Place::Borders),
            (|x, y, _| x == 0 && y < 3, Place::Scattered),
            (|x, y, _| x == 0 && y < 4, Place::Borders),
            (|_, y, _| y == 5, Place::Scattered),
        ];
        for (row, (is_wrong, place)) in table.into_iter().enumerate() {
            assert_eq!(symptom_of([30, 12, 2], is_wrong).place, place, "row {row}");
        }
    }

    #[test]
    fn a_single_row_or_column_has_no_sides() {
        assert_eq!(symptom_of([30, 1, 1], |x, _, _| x >= 25).place, Place::Scattered);
        assert_eq!(symptom_of([1, 30, 1], |_, y, _| y >= 25).place, Place::Scattered);
        assert_eq!(symptom_of([1536, 1, 1], |x, _, _| x >= 6).place, Place::Everywhere);
    }

    #[test]
    fn channels_stand_out_only_when_chance_cannot_explain_them() {
        let table: [(IsWrong, &[usize]); 4] = [
            (|_, _, c| c == 3, &[3]),
            (|_, _, c| c % 2 == 0, &[0, 2]),
            (|x, y, c| x < 3 && y == 0 && c == 1, &[]),
            (|_, _, _| true, &[]),
        ];
        for (is_wrong, channels) in table {
            let found = symptom_of([16, 4, 4], is_wrong);
            assert_eq!((&found.channels[..], found.lanes), (channels, None));
            assert_eq!((found.depth, found.size), (Some(Depth::U8), [16, 4]));
        }
    }

    #[test]
    fn lanes_stand_out_only_when_they_repeat_along_the_row() {
        let lanes = |width, wrong: &[usize]| Some(Lanes { width, wrong: wrong.to_vec() });
        let table: [(IsWrong, Option<Lanes>); 6] = [
            (|x, _, _| x % 2 == 1, lanes(2, &[1])),
            (|x, _, _| x % 4 >= 2, lanes(4, &[2, 3])),
            (|x, _, _| x % 4 != 0, None),
            (|x, _, _| x % 16 == 5 && x < 48, lanes(8, &[5])),
            (|x, _, _| x % 16 == 5 && x < 32, None),
            (|x, _, _| x < 3, None),
        ];
        for (is_wrong, wanted) in table {
            assert_eq!(symptom_of([67, 3, 1], is_wrong).lanes, wanted);
        }
    }

    #[test]
    fn a_zero_of_the_wrong_sign_is_told_from_a_lost_value() {
        let all = |value: f64| Image::from_numbers(Shape::new(2, 1, 1, Depth::F32), |_| value);
        assert_eq!(wrongness(&all(-0.0), &all(0.0), &[0, 1]), Wrongness::SignOfZero);
        assert_eq!(wrongness(&all(3.0), &all(0.0), &[0, 1]), Wrongness::Zero);
    }

    #[test]
    fn the_wrongness_is_that_of_nine_values_in_ten() {
        let table = [
            (Depth::U8, 101.0, 9, Wrongness::OffByOne),
            (Depth::U8, 99.0, 10, Wrongness::OffByOne),
            (Depth::U8, 101.0, 8, Wrongness::Other),
            (Depth::U8, 102.0, 10, Wrongness::Other),
            (Depth::U8, 0.0, 10, Wrongness::Zero),
            (Depth::F32, f64::NAN, 9, Wrongness::Nan),
            (Depth::F32, 99.9, 10, Wrongness::SlightlyOff),
            (Depth::F32, 101.0, 10, Wrongness::Other),
        ];
        for (depth, value, count, wanted) in table {
            let shape = Shape::new(10, 1, 1, depth);
            let expected = Image::from_numbers(shape, |_| 100.0);
            let actual = Image::from_numbers(shape, |index| if index < count { value } else { 7.0 });
            assert_eq!(wrongness(&expected, &actual, &Vec::from_iter(0..10)), wanted, "{value}");
        }
    }
}
