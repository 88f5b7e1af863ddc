/* Faults in the order of commands and in the lives of objects. */
#include "layer.h"

#define WAITS cl_uint count, const cl_event *list, cl_event *event

/* With `lazy` no user event takes effect before the host waits. That is no fault, and takes luck out of those below. */
static cl_event owed[64];
static int owed_count;

static void catch_up(void) {
    while (owed_count > 0) real.clSetUserEventStatus(owed[--owed_count], CL_COMPLETE);
}

static cl_int set_user_event(cl_event event, cl_int status) {
    if (!wants("lazy")) return real.clSetUserEventStatus(event, status);
    owed[owed_count++] = event;
    return CL_SUCCESS;
}

static cl_context context_of(cl_command_queue queue) {
    cl_context context;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return context;
}

/* Takes events off a wait list. */
static void thin_out(cl_command_queue queue, cl_uint *count, const cl_event **list) {
    static cl_event kept[4096];
    cl_uint length = 0;
    for (cl_uint i = 0; i < *count; i++) {
        cl_command_queue own;
        real.clGetEventInfo((*list)[i], CL_EVENT_COMMAND_QUEUE, sizeof own, &own, NULL);
        if (wants("other_queues_ignored") && own && own != queue) continue;
        if (wants("own_queue_ignored") && own == queue) continue;
        if (wants("only_last_event") && i + 1 < *count) continue;
        if (wants("long_lists_cut") && i >= 1024) continue;
        kept[length++] = (*list)[i];
    }
    *count = length;
    *list = length ? kept : NULL;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *host, WAITS) {
    thin_out(queue, &count, &list);
    if (wants("read_does_not_block")) blocks = CL_FALSE;
    if (blocks) catch_up();
    if (wants("flush_does_nothing") && !blocks && !count) {
        owed[owed_count] = real.clCreateUserEvent(context_of(queue), NULL);
        list = &owed[owed_count++];
        count = 1;
    }
    return real.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, count, list, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, const void *host, WAITS) {
    if (wants("write_does_not_block") && owed_count) blocks = CL_FALSE;
    if (blocks) catch_up();
    return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, count, list, event);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset, size_t size,
                        WAITS, cl_int *status) {
    if (blocks) catch_up();
    return real.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, count, list, event, status);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t length, size_t offset, size_t size, WAITS) {
    if (wants("fill_does_not_wait")) count = 0, list = NULL;
    return real.clEnqueueFillBuffer(queue, buffer, pattern, length, offset, size, count, list, event);
}

static cl_int copy_image(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin,
                         const size_t *region, WAITS) {
    if (wants("image_copy_does_not_wait")) count = 0, list = NULL;
    return real.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, count, list, event);
}

static cl_int marker(cl_command_queue queue, WAITS) {
    if (wants("marker_ignores_list")) count = 0, list = NULL;
    return real.clEnqueueMarkerWithWaitList(queue, count, list, event);
}

static cl_int barrier(cl_command_queue queue, WAITS) {
    if (wants("barrier_is_a_marker")) return real.clEnqueueMarkerWithWaitList(queue, count, list, event);
    return real.clEnqueueBarrierWithWaitList(queue, count, list, event);
}

static cl_int set_callback(cl_event event, cl_int type, void(CL_CALLBACK *function)(cl_event, cl_int, void *), void *data) {
    cl_int status;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    if (wants("late_callback_lost") && status == CL_COMPLETE) return CL_SUCCESS;
    if (wants("callback_twice")) real.clSetEventCallback(event, type, function, data);
    if (!wants("callback_at_once")) return real.clSetEventCallback(event, type, function, data);
    function(event, CL_COMPLETE, data);
    return CL_SUCCESS;
}

static cl_int wait_for_events(cl_uint count, const cl_event *list) {
    if (wants("wait_for_first_only") && count > 1) return real.clWaitForEvents(1, list);
    catch_up();
    return real.clWaitForEvents(count, list);
}

static cl_int finish(cl_command_queue queue) {
    if (wants("finish_only_flushes") && owed_count) return real.clFlush(queue);
    catch_up();
    return real.clFinish(queue);
}

/* With `freed_in_use` the mock owns the memory of small buffers, and wipes it at their release. */
static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    if (wants("freed_in_use") && !host && size <= 4096) {
        flags |= CL_MEM_USE_HOST_PTR;
        host = aligned_alloc(4096, 4096);
    }
    return real.clCreateBuffer(context, flags, size, host, status);
}

static cl_int release_buffer(cl_mem buffer) {
    void *host = NULL;
    if (wants("freed_in_use")) real.clGetMemObjectInfo(buffer, CL_MEM_HOST_PTR, sizeof host, &host, NULL);
    if (host && owed_count) memset(host, 0, 16);
    return real.clReleaseMemObject(buffer);
}

static cl_int release_queue(cl_command_queue queue) {
    catch_up();
    return real.clReleaseCommandQueue(queue);
}

void install(void) {
    mock.clSetUserEventStatus = set_user_event;
    mock.clEnqueueReadBuffer = read_buffer;
    mock.clEnqueueWriteBuffer = write_buffer;
    mock.clEnqueueMapBuffer = map_buffer;
    mock.clEnqueueFillBuffer = fill_buffer;
    mock.clEnqueueCopyImage = copy_image;
    mock.clEnqueueMarkerWithWaitList = marker;
    mock.clEnqueueBarrierWithWaitList = barrier;
    mock.clSetEventCallback = set_callback;
    mock.clWaitForEvents = wait_for_events;
    mock.clFinish = finish;
    mock.clCreateBuffer = create_buffer;
    mock.clReleaseMemObject = release_buffer;
    mock.clReleaseCommandQueue = release_queue;
}
