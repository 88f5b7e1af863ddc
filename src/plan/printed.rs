//! What kernels print, as the contents of a stage, so that it is judged like any other output.

use super::{Memory, MemoryId, Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    /// A stage in tight rows, which no kernel is given.
    pub memory: MemoryId,
    pub form: PrintedForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PrintedForm {
    /// A row of bytes for each line, with its line feed, and then zeros. What does not fit is left out.
    Lines,
    /// For each of the 256 bytes, how often it was printed, as a `u32`. Work-items print in any order.
    Counts,
}

impl PrintedForm {
    /// Writes the text into `contents`, which has the memory's guard bands.
    pub fn store(self, text: &[u8], memory: &Memory, contents: &mut [u8]) {
        let Role::Stage { layout, .. } = memory.role else { unreachable!("what is printed goes to a stage") };
        let stage = &mut contents[memory.guard..][..memory.bytes];
        // Windows ends each line with two characters.
        let text = Vec::from_iter(text.iter().copied().filter(|byte| *byte != b'\r'));
        match self {
            PrintedForm::Lines => {
                stage.fill(0);
                for (row, line) in stage.chunks_mut(layout.pitch).zip(text.split_inclusive(|byte| *byte == b'\n')) {
                    let length = line.len().min(row.len());
                    row[..length].copy_from_slice(&line[..length]);
                }
            }
            PrintedForm::Counts => {
                let mut counts = [0u32; 256];
                text.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
                stage.copy_from_slice(bytemuck::cast_slice(&counts));
            }
        }
    }
}

#[test]
fn each_line_gets_a_row_and_the_guard_bands_stay() {
    use crate::pixels::{Depth, Layout, Shape};
    let role = Role::Stage { layout: Layout::tight(Shape::new(4, 3, 1, Depth::U8)), written: None };
    let memory = Memory { name: "text".into(), role, bytes: 12, guard: 1, texture: None };
    let mut contents = [b'#'; 14];
    PrintedForm::Lines.store(b"ab\r\ntoo long\n", &memory, &mut contents);
    assert_eq!(&contents, b"#ab\n\0too \0\0\0\0#");
}
