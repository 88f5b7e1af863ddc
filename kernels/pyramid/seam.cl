// Finding the seam. `low` is its first allowed column, and `count` the number of those.
#include "texels.h"

kernel void image_diff(CLC_PLANE(a), int a_t, CLC_PLANE(b), int b_t, CLC_TARGET(out), int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, t, y, abs_diff(load_texel(a, a_t + t, y), load_texel(b, b_t + t, y)));
}

// Group 0 works down from the top and group 1 up from the bottom. `room` holds two rows of sums, which take
// turns, so that one barrier a row keeps a row from seeing its own new sums.
kernel void seam_search(CLC_PLANE(diff), int low, int count, CLC_OUTPUT(pos), CLC_OUTPUT(sum), local float *room) {
    int part = get_group_id(0), item = get_local_id(0), items = get_local_size(0), height = diff_size.y;
    int rows = part ? height - height / 2 : height / 2, direction = part ? -1 : 1, y = part ? height - 1 : 0;
    for (int i = item; i < count; i += items) room[i] = load_byte(diff, low + i, y);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int r = 0; r < rows; r++, y += direction) {
        local float *before = room + r % 2 * count, *after = room + (r + 1) % 2 * count;
        for (int i = item; i < count; i += items) {
            float cost = load_byte(diff, low + i, y);
            float left = before[max(i - 1, 0)], middle = before[i], right = before[min(i + 1, count - 1)];
            int move = right <= min(left, middle) ? 1 : left < middle ? -1 : 0;
            CLC_ROW(short, pos, y)[i] = low + clamp(i + move, 0, count - 1);
            after[i] = min(min(left, middle), right) + cost;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // a row is done
    }
    for (int i = item; i < count; i += items) CLC_ROW(float, sum, part)[i] = room[rows % 2 * count + i];
}

// Item 0 walks up from the middle and item 1 down.
kernel void seam_track(CLC_INPUT(pos), CLC_INPUT(sum), int low, int count, int height, CLC_OUTPUT(seam)) {
    int part = get_global_id(0), x = low;
    float least = MAXFLOAT;
    for (int i = 0; i < count; i++) {
        float total = CLC_ROW(const float, sum, 0)[i] + CLC_ROW(const float, sum, 1)[i];
        if (total < least) least = total, x = low + i;
    }
    for (int y = height / 2 - 1 + part; y >= 0 && y < height; y += part ? 1 : -1) {
        CLC_ROW(short, seam, 0)[y] = x;
        x = CLC_ROW(const short, pos, y)[x - low];
    }
}

kernel void seam_mask(CLC_INPUT(seam), CLC_TARGET(mask), int2 extent) {
    CLC_EACH_TEXEL(extent);
    int8 columns = 8 * t + (int8)(0, 1, 2, 3, 4, 5, 6, 7);
    int last = CLC_ROW(const short, seam, 0)[y];
    store_texel(mask, t, y, convert_uchar8((columns <= last) & 255));
}
