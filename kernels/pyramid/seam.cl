// Finding the seam.
#include "seam_steps.h"

#ifdef CLC_GLOBAL_ROOM
#define CLC_ROOM global
#define CLC_ROOM_FENCE CLK_GLOBAL_MEM_FENCE
#define CLC_ROOM_OF(part) (rooms + 2 * count * (part))
#else
#define CLC_ROOM local
#define CLC_ROOM_FENCE CLK_LOCAL_MEM_FENCE
#define CLC_ROOM_OF(part) rooms
#endif

kernel void image_diff(CLC_PLANE(a), int a_t, CLC_PLANE(b), int b_t, CLC_TARGET(out), int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, t, y, abs_diff(load_texel(a, a_t + t, y), load_texel(b, b_t + t, y)));
}

// Group 0 works down from the top and group 1 up from the bottom. `room` holds two rows of sums, which take
// turns, so that one barrier a row keeps a row from seeing its own new sums.
kernel void seam_search(CLC_PLANE(diff), int low, int count, CLC_OUTPUT(pos), CLC_OUTPUT(sum), CLC_ROOM float *rooms) {
    int part = get_group_id(0), item = get_local_id(0), items = get_local_size(0), height = diff_size.y;
    int rows = part ? height - height / 2 : height / 2, direction = part ? -1 : 1, y = part ? height - 1 : 0;
    CLC_ROOM float *room = CLC_ROOM_OF(part);
    for (int i = item; i < count; i += items) room[i] = load_byte(diff, low + i, y);
    barrier(CLC_ROOM_FENCE);

    for (int r = 0; r < rows; r++, y += direction) {
        CLC_ROOM float *before = room + r % 2 * count, *after = room + (r + 1) % 2 * count;
        for (int i = item; i < count; i += items) {
            float left = before[max(i - 1, 0)], right = before[min(i + 1, count - 1)];
            after[i] = advance(left, before[i], right, load_byte(diff, low + i, y), i, low, count, CLC_ROW(short, pos, y));
        }
        barrier(CLC_ROOM_FENCE); // a row is done
    }
    for (int i = item; i < count; i += items) CLC_ROW(float, sum, part)[i] = room[rows % 2 * count + i];
}

// Item 0 walks up from the middle and item 1 down.
kernel void seam_track(CLC_INPUT(pos), CLC_INPUT(sum), int low, int count, int height, CLC_OUTPUT(seam)) {
    int part = get_global_id(0), x = best_column(CLC_PASS(sum), low, count);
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
