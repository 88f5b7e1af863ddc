#include "common.h"

kernel void lut_plain(CLC_INPUT(src), CLC_INPUT(table), CLC_OUTPUT(dst), int2 size, int channels, int table_channels) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    for (int c = 0; c < channels; c++) {
        int index = CLC_ROW(const uchar, src, y)[x * channels + c];
        CLC_ROW(CLC_ENTRY, dst, y)[x * channels + c] =
            CLC_ROW(const CLC_ENTRY, table, 0)[index * table_channels + c % table_channels];
    }
}
