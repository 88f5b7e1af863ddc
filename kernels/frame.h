// A frame is the cells of a grid that lie outside an inner rectangle. A kernel leaves the borders to items of the frame,
// so that those inside need no code for them. The frame has the first rows of the launch, where its long waits overlap
// the rest of the work.
#include "common.h"

// This item's cell, or a cell below the grid if none is left. `inner` holds the rectangle's left, top, right and bottom.
// The rows above and below it come first, and then the cells on either side.
CLC_INLINE int2 frame_cell(int2 grid, int4 inner) {
    int item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    int2 hole = inner.zw - inner.xy;
    int in_whole_rows = (grid.y - hole.y) * grid.x;
    if (item < in_whole_rows) {
        int row = item / grid.x;
        return (int2)(item % grid.x, row < inner.y ? row : row + hole.y);
    }
    int beside = item - in_whole_rows, in_a_row = grid.x - hole.x;
    if (beside >= in_a_row * hole.y) return grid;
    int column = beside % in_a_row;
    return (int2)(column < inner.x ? column : column + hole.x, inner.y + beside / in_a_row);
}
