//! References of the shapes in which each item works alone. Each follows its kernel's steps.

use super::{mix, mix_all};
use std::array::from_fn;

pub fn private_matrix(value: u32, rounds: u32) -> u32 {
    let mut matrix: [[u32; 5]; 3] =
        from_fn(|row| from_fn(|column| value.wrapping_mul(2 * row as u32 + 1).wrapping_add(column as u32)));
    for round in 0..rounds {
        let (row, column) = ((value >> round) as usize % 3, (value >> round) as usize % 5);
        matrix[row][column] = matrix[row][column].wrapping_add(matrix[row][4 - column]);
        matrix[(row + 1) % 3][column] ^= matrix[row][0];
    }
    mix_all((0..5).flat_map(|column| matrix.map(|row| row[column])))
}

pub fn loop_exits(mut value: u32, rounds: u32) -> u32 {
    for outer in 0..rounds {
        for middle in (0..=outer).rev() {
            if value.is_multiple_of(5) {
                break;
            }
            for inner in 0..4 {
                value = mix(value, inner + middle);
                if value.is_multiple_of(3) {
                    continue;
                } else if value.is_multiple_of(61) {
                    return value;
                } else if value.is_multiple_of(7) {
                    break;
                }
                value ^= value >> 9;
            }
        }
        value = value.wrapping_add(1);
    }
    !value
}

pub fn switch_fallthrough(mut value: u32, rounds: u32) -> u32 {
    for round in 0..rounds {
        value = match value % 11 {
            0 => value.wrapping_add(7).wrapping_mul(5),
            1 | 2 => value.wrapping_mul(5),
            4 => value.wrapping_add(3),
            6 => {
                value -= 2;
                continue;
            }
            9 => mix(value ^ 0xff00, round + 3),
            _ => mix(value, round + 3),
        };
        value ^= value >> 7;
    }
    value
}

/// `clc_record`.
#[derive(Clone, Copy)]
pub struct Record {
    tag: u8,
    word: u32,
    parts: [u16; 3],
    lanes: [u32; 4],
}

pub const ARGUMENT: Record = Record { tag: 201, word: 0x1234_5678, parts: [7, 65000, 300], lanes: [11, 22, 33, 44] };

impl Record {
    /// As it lies in a little-endian device's memory. The padding is not 0, so that reading it shows.
    pub fn words(self) -> [u32; 8] {
        let [first, second, third] = self.parts.map(u32::from);
        let [x, y, z, w] = self.lanes;
        [u32::from(self.tag) | 0xa5a5_a500, self.word, first | second << 16, third | 0xa5a5_0000, x, y, z, w]
    }

    fn digest(self) -> u32 {
        let [first, second, third] = self.parts.map(u32::from);
        mix_all([self.word, self.tag.into(), first, second, third, self.lanes[0], self.lanes[3]])
    }

    fn stirred(mut self) -> Self {
        let bytes = self.word.to_le_bytes();
        self.tag = self.tag.wrapping_add(bytes[usize::from(self.tag % 4)]);
        self.parts[self.word as usize % 3] ^= u16::from(bytes[1]);
        self.lanes[3] = self.lanes[3].wrapping_add(self.word);
        self.word = mix(self.word, self.tag.into());
        self
    }
}

pub fn structs(value: u32, rounds: u32) -> u32 {
    let first = Record { tag: value as u8, word: value, parts: [1, (value >> 16) as u16, 3], lanes: [!value, 7, 9, 5] };
    let mut records = [first, first.stirred()];
    for round in 0..rounds {
        records[round as usize % 2] = records[(value >> round) as usize & 1].stirred();
    }
    let digests = mix_all([first, records[0], records[1]].map(Record::digest));
    mix(mix(digests, records[0].lanes[1]), records[1].lanes[2])
}

pub fn struct_argument(value: u32, _: u32) -> u32 {
    let mut record = ARGUMENT;
    let part = &mut record.parts[value as usize % 3];
    *part = part.wrapping_add((value >> 16) as u16);
    record.word ^= value;
    record.digest()
}

pub fn swizzles_in_place(value: u32, rounds: u32) -> u32 {
    let mut bytes = (u64::from(value) | u64::from(value.wrapping_mul(77)) << 32).to_le_bytes();
    let mut words: [u32; 4] = from_fn(|lane| value.wrapping_add(lane as u32));
    for _ in 0..rounds {
        bytes.rotate_left(1);
        bytes[7] = (words[0] >> 3) as u8;
        for even in [0, 2, 4, 6] {
            bytes[even] = bytes[even].wrapping_add(bytes[7 - even]);
        }
        words.rotate_right(1);
        [words[0], words[2]] = [words[2].wrapping_mul(3), words[0].wrapping_mul(3)];
        for lane in 0..3 {
            words[lane] = words[lane].wrapping_add(words[lane + 1]);
        }
        words[2] ^= u32::from(bytes[1]);
    }
    let halves = u64::from_le_bytes(bytes);
    mix_all([halves as u32, (halves >> 32) as u32, words[0] ^ words[1], words[2].wrapping_sub(words[3])])
}

pub fn narrow_integers(value: u32, _: u32) -> u32 {
    let [first, second, ..] = value.to_le_bytes();
    let bytes = value.to_le_bytes().map(|byte| i32::from(byte as i8));
    let shorts = [value as i16, (value >> 16) as i16].map(i32::from);
    mix_all([
        (u32::from(first) + u32::from(second)) >> 1,
        u32::from(first.wrapping_add(second) >> 1),
        u32::from(first << (second % 8)),
        value >> (second % 32),
        (bytes[2] / 4 + bytes[3] % 8) as u32,
        (shorts[0] / 7 + shorts[1] % -3 + (shorts[1] >> 3)) as u32,
        // A true comparison is 1 for scalars, and -1 in a vector.
        (i32::from(bytes[0] < first.into()) - 2 * i32::from(bytes[1] < bytes[3])) as u32,
    ])
}

pub fn aliased_pointers(mut value: u32, rounds: u32) -> u32 {
    for round in 0..rounds {
        value = value.wrapping_add(round + 1);
        value = mix(value ^ (0x5a << (8 * (value % 4))), 1);
    }
    value
}

pub fn constant_tables(mut value: u32, rounds: u32) -> u32 {
    const SHIFTS: [[u32; 2]; 2] = [[1, 9], [4, 0]];
    const WEIGHTS: [[[i32; 3]; 2]; 2] = [[[3, -5, 7], [-300, 2, 0]], [[11, 13, -17], [1, 0, 32767]]];
    const STEPS: [u32; 5] = [3, 1, 4, 1, 5];
    for _ in 0..rounds {
        let index = value as usize;
        let (row, column) = (index & 1, (index >> 1) & 1);
        let weight = WEIGHTS[row][column][index % 3] as u32;
        value = mix((value >> SHIFTS[row][column]) ^ (value << 3), weight).wrapping_add(STEPS[index % 5]);
    }
    value
}

pub fn tone_curve(value: u32, _: u32) -> u32 {
    let mut pixel = value.to_le_bytes().map(|byte| f32::from(byte) - 64.0);
    if pixel[..3].iter().any(|level| *level > 128.0) {
        pixel = pixel.map(|level| level * 0.5 + 32.0);
    }
    pixel = pixel.map(|level| if level < 0.0 { -level * 0.25 } else { level * 2.0 - 16.0 });
    let [x, y, z, w] = pixel;
    if w < 100.0 {
        let lift = (w - 50.0).abs() * 0.25;
        pixel = [z + lift, x + lift, y + lift, w];
    }
    u32::from_le_bytes(pixel.map(|level| level as u8))
}

/// Four images of four texels, with one byte for each channel.
pub const IMAGES: [[u32; 4]; 4] = [
    [0x9e37_79b9, 0x7f4a_7c15, 0xbf58_476d, 0x1ce4_e5b9],
    [0x94d0_49bb, 0x1331_11eb, 0x2545_f491, 0x4f6c_dd1d],
    [0xd6e8_feb8, 0x6659_fd93, 0xa076_1d64, 0x78bd_642f],
    [0xe703_7ed1, 0xa0b4_28db, 0x8ebc_6af0, 0x9c88_c6e3],
];

pub fn switch_over_images(value: u32, _: u32) -> u32 {
    value ^ IMAGES.get(value as usize % 5).map_or(0, |image| image[(value >> 8) as usize & 3])
}

pub fn images_through_functions(mut value: u32, rounds: u32) -> u32 {
    for _ in 0..rounds {
        let column = (value % 6) as i32 - 1;
        let (near, far) = if value & 64 != 0 { (IMAGES[0], IMAGES[3]) } else { (IMAGES[2], IMAGES[1]) };
        let at_edge = near[column.clamp(0, 3) as usize];
        let or_black = if (0..4).contains(&column) { far[column as usize] } else { 0 };
        value = value.wrapping_add(mix(at_edge, or_black));
    }
    value
}

pub fn declarations(value: u32, _: u32) -> u32 {
    let sum = mix_all([0, value.wrapping_mul(3), value.wrapping_add(1), 0]);
    let step = if value & 1 == 1 { 2 } else { 3 };
    mix(sum, step).wrapping_add(4 + u32::from(b'a'))
}
