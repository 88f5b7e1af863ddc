// Drivers that go wrong for an application, or that are just modest.
#include "../../mock/layer.h"
#include <stdio.h>

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                                 const size_t *global, const size_t *local, cl_uint count, const cl_event *waits,
                                 cl_event *event) {
    if (wants("refuses_groups") && local && local[0] > 32) return CL_INVALID_WORK_GROUP_SIZE;
    size_t fewer[3];
    memcpy(fewer, global, dimensions * sizeof *global);
    if (wants("last_row_lost") && dimensions == 2) fewer[1] -= local ? local[1] : 1;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, fewer, local, count, waits, event);
}

static cl_int CL_API_CALL kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                      void *value, size_t *size_out) {
    cl_int status = real.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_out);
    if (value && name == CL_KERNEL_WORK_GROUP_SIZE) *(size_t *)value = 32;
    return status;
}

static cl_int CL_API_CALL device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *out) {
    cl_int status = real.clGetDeviceInfo(device, name, size, value, out);
    if (status || !value) return status;
    if (wants("no_denormals") && name == CL_DEVICE_SINGLE_FP_CONFIG) *(cl_device_fp_config *)value &= ~CL_FP_DENORM;
    if (wants("small_constants") && name == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) *(cl_ulong *)value = 1024;
    if (wants("next_version") && name == CL_DRIVER_VERSION) *(char *)value = '9';
    return status;
}

static cl_int CL_API_CALL platform_info(cl_platform_id id, cl_platform_info name, size_t size, void *value, size_t *out) {
    cl_int status = real.clGetPlatformInfo(id, name, size, value, out);
    if (!status && value && name == CL_PLATFORM_NAME) *(char *)value = 'X';
    return status;
}

// It compiles as if the source defined FAULT as that variable says.
static cl_int CL_API_CALL build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                                void(CL_CALLBACK *notify)(cl_program, void *), void *data) {
    char more[4096];
    snprintf(more, sizeof more, "%s -DFAULT=%s", options ? options : "", getenv("FAULT"));
    return real.clBuildProgram(program, count, devices, more, notify, data);
}

static cl_int CL_API_CALL copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                               size_t size, cl_uint count, const cl_event *waits, cl_event *event) {
    return real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size / 2, count, waits, event);
}

static cl_int CL_API_CALL retain(cl_context context) { return CL_INVALID_CONTEXT; }

void install(void) {
    mock.clEnqueueNDRangeKernel = launch;
    mock.clGetDeviceInfo = device_info;
    if (wants("small_groups")) mock.clGetKernelWorkGroupInfo = kernel_info;
    if (wants("other_platform")) mock.clGetPlatformInfo = platform_info;
    if (getenv("FAULT")) mock.clBuildProgram = build;
    if (wants("short_copies")) mock.clEnqueueCopyBuffer = copy;
    if (wants("no_retain")) mock.clRetainContext = retain;
}
