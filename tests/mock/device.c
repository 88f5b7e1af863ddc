/* Sound devices that offer less than PoCL does. Each refuses what it does not claim. */
#include "layer.h"
#include <time.h>

static cl_int answer(const void *bytes, size_t length, size_t size, void *value, size_t *size_out) {
    if (value && size < length) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, length);
    if (size_out) *size_out = length;
    return CL_SUCCESS;
}
#define TEXT(text) answer(text, sizeof text, size, value, size_out)
#define NUMBER(type, number) answer(&(type){number}, sizeof(type), size, value, size_out)

static int is_first(cl_device_id device) {
    cl_platform_id platform;
    cl_device_id first;
    real.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out) {
    if (wants("embedded")) {
        if (name == CL_DEVICE_PROFILE) return TEXT("EMBEDDED_PROFILE");
        if (name == CL_DEVICE_EXTENSIONS) return TEXT("cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics");
        if (name == CL_DEVICE_SINGLE_FP_CONFIG) return NUMBER(cl_bitfield, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
    }
    if (wants("opencl_c_1_1")) {
        if (name == CL_DEVICE_OPENCL_C_VERSION) return TEXT("OpenCL C 1.1 mock");
        if (name == CL_DEVICE_OPENCL_C_ALL_VERSIONS) return CL_INVALID_VALUE;
    }
    if (wants("next_version") && name == CL_DRIVER_VERSION) return TEXT("99.0");
    if (wants("overstated_strings")) {
        if (name == CL_DEVICE_VENDOR) return TEXT("Acme\0SECRET=heap");
        if (name == CL_DEVICE_EXTENSIONS) return TEXT("cl_khr_byte_addressable_store cl_khr_fp64\0SECRET=heap");
    }
    if (wants("opencl_1_1") && name == CL_DEVICE_VERSION) return TEXT("OpenCL 1.1 mock");
    if (wants("no_compiler") && (name == CL_DEVICE_COMPILER_AVAILABLE || name == CL_DEVICE_LINKER_AVAILABLE))
        return NUMBER(cl_bool, CL_FALSE);
    if (wants("first_unavailable") && name == CL_DEVICE_AVAILABLE && is_first(device)) return NUMBER(cl_bool, CL_FALSE);
    if (wants("little_memory") && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return NUMBER(cl_ulong, 1 << 16);
    return real.clGetDeviceInfo(device, name, size, value, size_out);
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count) {
    if (!wants("no_devices")) return real.clGetDeviceIDs(platform, type, room, ids, count);
    if (count) *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value, size_t *size_out) {
    if (wants("like_nvidia") && name == CL_PLATFORM_NAME) return TEXT("NVIDIA CUDA");
    return real.clGetPlatformInfo(platform, name, size, value, size_out);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *error) {
    if ((wants("first_unavailable") || wants("first_busy")) && is_first(devices[0])) {
        if (error) *error = CL_DEVICE_NOT_AVAILABLE;
        return NULL;
    }
    return real.clCreateContext(properties, count, devices, notify, data, error);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    const char *version = options ? strstr(options, "-cl-std=") : NULL;
    if (wants("no_compiler")) return CL_COMPILER_NOT_AVAILABLE;
    if (wants("opencl_c_1_1") && version && strncmp(version, "-cl-std=CL1.1", 13)) return CL_INVALID_BUILD_OPTIONS;
    char all[8192] = "";
    strncat(all, options ? options : "", sizeof all / 2);
    if (wants("embedded")) strcat(all, " -cl-denorms-are-zero");
    return real.clBuildProgram(program, count, devices, all, notify, data);
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                         void *value, size_t *size_out) {
    if (wants("small_kernel_groups") && name == CL_KERNEL_WORK_GROUP_SIZE) return NUMBER(size_t, 64);
    return real.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_out);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint waits, const cl_event *wait_list, cl_event *event) {
    /* Like a driver that compiles a kernel at its first launch. */
    static int has_launched;
    if (wants("slow_first_launch") && !has_launched++)
        for (clock_t start = clock(); clock() - start < 3 * CLOCKS_PER_SEC;) {}
    size_t items = 1;
    for (cl_uint axis = 0; local && axis < rank; axis++) items *= local[axis];
    if (wants("small_kernel_groups") && items > (wants("like_nvidia") ? 128 : 64)) return CL_INVALID_WORK_GROUP_SIZE;
    return real.clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits, wait_list, event);
}

void install(void) {
    mock.clGetDeviceInfo = device_info;
    mock.clGetDeviceIDs = device_ids;
    mock.clGetPlatformInfo = platform_info;
    mock.clCreateContext = create_context;
    mock.clBuildProgram = build;
    mock.clGetKernelWorkGroupInfo = group_info;
    mock.clEnqueueNDRangeKernel = launch;
    if (wants("opencl_1_1")) {
        mock.clEnqueueFillBuffer = NULL;
        mock.clCreateImage = NULL;
    }
}
