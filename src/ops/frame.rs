//! The host's side of kernels/frame.h.

use crate::plan::{Arg, Builder, ProgramId, args};

/// The cells of a grid that lie outside an inner rectangle.
#[derive(Clone, Copy)]
pub struct Frame {
    grid: [usize; 2],
    start: [usize; 2],
    end: [usize; 2],
}

/// The items that make the rectangle: `columns` of them span the grid, and each makes `rows` rows of cells.
pub struct InnerItems {
    pub columns: usize,
    pub rows: usize,
    pub group: [usize; 2],
}

impl Frame {
    /// The rectangle reaches from `start` up to `end`. If that leaves nothing, the frame is the whole grid.
    pub fn around(grid: [usize; 2], start: [usize; 2], end: [usize; 2]) -> Self {
        let is_empty = end[0] <= start[0] || end[1] <= start[1];
        if is_empty { Frame { grid, start: [0, 0], end: [0, 0] } } else { Frame { grid, start, end } }
    }

    /// Launches one item for each cell of the frame, and `items` below them. The kernel's last two arguments are the
    /// rectangle and the number of the frame's rows of items.
    pub fn launch(self, builder: &mut Builder, program: ProgramId, kernel: &str, items: InnerItems, args: Vec<Arg>) {
        let frame_rows = self.cells().div_ceil(items.columns);
        let all_rows = frame_rows + self.inner_height().div_ceil(items.rows);
        let args = args![args, self.inner(), frame_rows];
        builder.launch_near(program, kernel, [items.columns, all_rows], items.group, args);
    }

    /// The left, top, right and bottom of the rectangle.
    fn inner(self) -> [i32; 4] {
        [self.start[0], self.start[1], self.end[0], self.end[1]].map(|edge| edge as i32)
    }

    fn inner_height(self) -> usize {
        self.end[1] - self.start[1]
    }

    fn cells(self) -> usize {
        self.grid[0] * self.grid[1] - (self.end[0] - self.start[0]) * self.inner_height()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_counts_the_cells_outside_its_rectangle() {
        let frame = Frame::around([10, 6], [1, 2], [8, 5]);
        assert_eq!((frame.inner(), frame.inner_height(), frame.cells()), ([1, 2, 8, 5], 3, 39));
    }

    #[test]
    fn a_frame_with_no_room_inside_is_the_whole_grid() {
        for end in [[0, 5], [1, 5], [8, 1]] {
            let frame = Frame::around([10, 6], [1, 2], end);
            assert_eq!((frame.inner(), frame.cells()), ([0; 4], 60));
        }
    }
}
