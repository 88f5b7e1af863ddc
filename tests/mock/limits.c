/* Drivers that claim more than they, or their host, can do. */
#include "layer.h"

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out) {
    cl_int code = real.clGetDeviceInfo(device, name, size, value, size_out);
    int is_memory = name == CL_DEVICE_GLOBAL_MEM_SIZE || name == CL_DEVICE_MAX_MEM_ALLOC_SIZE;
    if (wants("a_pebibyte") && is_memory && value && !code) *(cl_ulong *)value = (cl_ulong)1 << 50;
    return code;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes, void *host,
                          cl_uint waits, const cl_event *wait_list, cl_event *event) {
    if (wants("last_page_of_long_reads") && bytes > 48 << 20) bytes -= 4096;
    return real.clEnqueueReadBuffer(queue, buffer, blocks, offset, bytes, host, waits, wait_list, event);
}

void install(void) {
    mock.clGetDeviceInfo = device_info;
    mock.clEnqueueReadBuffer = read_buffer;
}
