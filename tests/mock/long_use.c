/* Faults that need a history of calls to show, and faults in rare functions and queries. */
#include "layer.h"

static cl_context first_context;
static int has_failed_an_event;

static cl_context context_of(cl_command_queue queue) {
    cl_context context;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return context;
}

static cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties bits, cl_int *status) {
    if (!first_context) first_context = context;
    return real.clCreateCommandQueue(context, device, bits, status);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint count, const cl_event *waits, cl_event *event) {
    static unsigned launches;
    int is_lost = (wants("one_late_launch_lost") && ++launches == 1 << 16) || (wants("launch_lost_after_a_failure") && has_failed_an_event);
    if (is_lost) return real.clEnqueueMarkerWithWaitList(queue, count, waits, event);
    return real.clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, count, waits, event);
}

/* It takes a vector for unchanged if its first half is. */
static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    static cl_kernel last_kernel;
    static char last[8];
    if (wants("half_an_argument_compared") && size == 16 && value) {
        if (kernel == last_kernel && !memcmp(last, value, sizeof last)) return CL_SUCCESS;
        last_kernel = kernel;
        memcpy(last, value, sizeof last);
    }
    return real.clSetKernelArg(kernel, index, size, value);
}

static cl_int copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t bytes,
                   cl_uint count, const cl_event *waits, cl_event *event) {
    if (wants("short_copy_in_a_second_context") && context_of(queue) != first_context && bytes > 1) bytes--;
    return real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, count, waits, event);
}

static cl_int set_status(cl_event event, cl_int status) {
    has_failed_an_event |= status < 0;
    return real.clSetUserEventStatus(event, status);
}

/* Like a driver that lowers the count on a thread of its own, or that forgets to. */
static void keep_a_map(cl_uint *count) {
    static int has_mapped, stale_answers;
    has_mapped |= *count;
    if (has_mapped && !*count && (wants("map_count_stays") || (wants("map_count_lags") && stale_answers++ < 20))) *count = 1;
}

static cl_int memory_info(cl_mem object, cl_mem_info name, size_t size, void *value, size_t *size_out) {
    cl_int status = real.clGetMemObjectInfo(object, name, size, value, size_out);
    if (wants("no_offset") && name == CL_MEM_OFFSET && value && !status) memset(value, 0, size);
    if (name == CL_MEM_MAP_COUNT && value && !status) keep_a_map(value);
    return status;
}

static cl_kernel clone(cl_kernel source, cl_int *status) {
    if (!wants("clone_is_its_source")) return real.clCloneKernel(source, status);
    *status = real.clRetainKernel(source);
    return source;
}

void install(void) {
    mock.clCreateCommandQueue = create_queue;
    mock.clEnqueueNDRangeKernel = launch;
    mock.clSetKernelArg = set_argument;
    mock.clEnqueueCopyBuffer = copy;
    mock.clSetUserEventStatus = set_status;
    mock.clGetMemObjectInfo = memory_info;
    mock.clCloneKernel = clone;
}
