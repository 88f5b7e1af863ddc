// The function that a macro such as CLC_CTZ names, in a kernel for each integer type. A row has one vector width.

#if defined(CLC_CTZ)
#define CLC_CALL(type, x) ctz(x)
#elif defined(CLC_BIT_REVERSE)
#define CLC_CALL(type, x) bit_reverse(x)
#elif defined(CLC_BITFIELD_INSERT)
#define CLC_CALL(type, x) bitfield_insert(x, (type)~(x), offset, count)
#elif defined(CLC_BITFIELD_EXTRACT_SIGNED)
#define CLC_CALL(type, x) as_##type(bitfield_extract_signed(x, offset, count))
#else
#define CLC_CALL(type, x) as_##type(bitfield_extract_unsigned(x, offset, count))
#endif

#define CLC_VALUES 192
#define CLC_VECTORS(type, lanes, row) \
    if (item < CLC_VALUES / lanes) vstore##lanes(CLC_CALL(type##lanes, vload##lanes(item, src)), item, dst + row * CLC_VALUES)

#define CLC_KERNEL(type)                                                                   \
    kernel void bits_of_##type(global const type *src, global type *dst) {                 \
        uint item = get_global_id(0), bits = 8 * sizeof(type);                             \
        uint offset = item * 5 % bits, count = (item * 7 + bits) % (bits - offset + 1);    \
        dst[item] = CLC_CALL(type, src[item]);                                             \
        CLC_VECTORS(type, 2, 1);                                                           \
        CLC_VECTORS(type, 3, 2);                                                           \
        CLC_VECTORS(type, 4, 3);                                                           \
        CLC_VECTORS(type, 8, 4);                                                           \
        CLC_VECTORS(type, 16, 5);                                                          \
    }

CLC_KERNEL(char)
CLC_KERNEL(uchar)
CLC_KERNEL(short)
CLC_KERNEL(ushort)
CLC_KERNEL(int)
CLC_KERNEL(uint)
#if CLC_INT64
CLC_KERNEL(long)
CLC_KERNEL(ulong)
#endif
