//! References of the shapes in which the items of a group work together. Each follows its kernel's steps.

use super::{GROUP, Group, mix, mix_all};
use std::array::from_fn;

/// Each item mixes in the value of the item that is `distance` further on.
fn mix_with_neighbour(values: Group, distance: usize) -> Group {
    from_fn(|item| mix(values[item], values[(item + distance) % GROUP]))
}

pub fn return_before_barrier(values: Group, _: u32) -> Group {
    if values[0] & 1 == 1 { values.map(|value| !value) } else { from_fn(|item| mix(values[item], values[15 - item])) }
}

pub fn return_between_barriers(mut values: Group, rounds: u32) -> Group {
    for _ in 0..rounds {
        let lead = values[0];
        values = mix_with_neighbour(values, 1);
        if lead.is_multiple_of(5) {
            return values;
        }
    }
    values.map(|value| if value & 1 == 1 { value.wrapping_add(1) } else { value.wrapping_mul(3) })
}

pub fn conditional_barriers(mut values: Group, rounds: u32) -> Group {
    let choices = values[0];
    for outer in 0..rounds {
        for inner in 0..=outer {
            values = if (choices >> (outer + inner)) & 1 == 1 {
                mix_with_neighbour(values, inner as usize + 1)
            } else {
                from_fn(|item| mix(values[item], item as u32))
            };
        }
    }
    values
}

pub fn barriers_in_branches(values: Group, _: u32) -> Group {
    from_fn(|item| {
        let value = match values[0] % 3 {
            0 => values[item ^ 1],
            1 => mix(values[item], values[15 - item].wrapping_add(1)),
            _ => !values[item],
        };
        value.wrapping_add(item as u32)
    })
}

pub fn barrier_in_function(values: Group, rounds: u32) -> Group {
    let mut kept: [[u32; 4]; GROUP] =
        from_fn(|item| [values[item], values[item].wrapping_add(1), values[item].wrapping_add(2), item as u32]);
    for round in 0..rounds as usize {
        let offered = kept.map(|own| own[round % 4]);
        for (item, own) in kept.iter_mut().enumerate() {
            own[(values[item] as usize % 4 + round) % 4] = offered[(item + round + 1) % GROUP];
        }
    }
    kept.map(mix_all)
}

pub fn uneven_loops_between_barriers(mut values: Group, rounds: u32) -> Group {
    let mut sums = values;
    for _ in 0..rounds.max(1) {
        sums = from_fn(|item| (0..values[item] % 7).fold(sums[item], mix));
        if sums[0] & 1 == 0 {
            values = from_fn(|item| sums[(item + 3) % GROUP]);
        }
    }
    from_fn(|item| sums[item] ^ values[item].wrapping_mul(3))
}

pub fn tree_reduction(values: Group, _: u32) -> Group {
    let mut slots = values;
    for width in [8, 4, 2, 1] {
        for item in 0..width {
            slots[item] = mix(slots[item], slots[item + width]);
        }
    }
    values.map(|value| value.wrapping_add(slots[0]))
}

pub fn local_tile(values: Group, _: u32) -> Group {
    let tile = |row: usize, column: usize| if column == 4 { row as u32 } else { values[4 * row + column] };
    from_fn(|item| {
        let (x, y) = (item % 4, item / 4);
        let low = if values[item] & 1 == 0 { tile(3 - y, x) } else { tile(x, 3 - y) >> 8 };
        mix_all([tile(x, y), tile(y, x + 1), low & 0xff])
    })
}

pub fn float_atomics(values: Group, rounds: u32) -> Group {
    let mut bins = [0.0f32; GROUP];
    for value in values {
        for round in 0..rounds {
            let first_bin = if (value >> round) & 8 == 0 { 0 } else { 8 };
            for k in 0..=value % 3 {
                bins[first_bin + (value >> (round + k)) as usize % 8] += ((value >> 24) + k) as f32;
            }
        }
    }
    bins.map(f32::to_bits)
}
