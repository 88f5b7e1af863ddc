// A driver that never runs the last row of work-groups.
#include "../../mock/layer.h"

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                                 const size_t *global, const size_t *local, cl_uint count, const cl_event *waits,
                                 cl_event *event) {
    size_t fewer[3];
    memcpy(fewer, global, dimensions * sizeof *global);
    if (dimensions == 2) fewer[1] -= local ? local[1] : 1;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, fewer, local, count, waits, event);
}

void install(void) {
    if (wants("last_row_lost")) mock.clEnqueueNDRangeKernel = launch;
}
