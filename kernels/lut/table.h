#include "common.h"

// Declares `entries`, copied to local memory if CLC_LOCAL_ENTRIES says how many fit. Every item must get here.
#if CLC_LOCAL_ENTRIES
#define CLC_LOAD_TABLE                                                                 \
    local CLC_ENTRY entries[CLC_LOCAL_ENTRIES];                                        \
    int first_entry = get_local_id(1) * get_local_size(0) + get_local_id(0);           \
    for (int i = first_entry; i < CLC_LOCAL_ENTRIES; i += get_local_size(0) * get_local_size(1)) \
        entries[i] = CLC_ROW(const CLC_ENTRY, table, 0)[i];                            \
    barrier(CLK_LOCAL_MEM_FENCE)
#else
#define CLC_LOAD_TABLE global const CLC_ENTRY *entries = CLC_ROW(const CLC_ENTRY, table, 0)
#endif
