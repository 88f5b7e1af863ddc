/* Faults in printf, shared virtual memory and SPIR-V. Debian's PoCL takes no SPIR-V, so this also claims it, and builds
   a source that does what kernels/spirv/constants.64.spv does in place of any module. */
#include "layer.h"
#include <stdint.h>
#include <stdio.h>

typedef void(CL_CALLBACK *notify)(cl_program, void *);

static cl_program from_module;
static cl_int first_constant;

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out) {
    static const char versions[] = "SPIR-V_1.0 SPIR-V_1.1";
    if (name != CL_DEVICE_IL_VERSION) return real.clGetDeviceInfo(device, name, size, value, size_out);
    if (value && size < sizeof versions) return CL_INVALID_VALUE;
    if (value) memcpy(value, versions, sizeof versions);
    if (size_out) *size_out = sizeof versions;
    return CL_SUCCESS;
}

static cl_program create_from_module(cl_context context, const void *module, size_t size, cl_int *status) {
    const char *source = "kernel void spirv_constants(global uint *dst) {\n"
                         "    dst[0] = FIRST, dst[1] = 8, dst[2] = 9, dst[3] = as_uint(1.5f), dst[4] = 0, dst[5] = 11;\n"
                         "}\n";
    if (size < 20 || memcmp(module, "\x03\x02\x23\x07", 4)) abort();
    first_constant = 7;
    return from_module = real.clCreateProgramWithSource(context, 1, &source, NULL, status);
}

static cl_int set_constant(cl_program program, cl_uint id, size_t size, const void *value) {
    if (id != 1 || size != sizeof first_constant) return CL_INVALID_SPEC_ID;
    if (!wants("constants_ignored")) memcpy(&first_constant, value, size);
    return CL_SUCCESS;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *given, notify done, void *data) {
    static int is_silent;
    if (wants("no_warnings_stays") && given && !strcmp(given, "-w")) is_silent = 1;
    if (is_silent && given && !strcmp(given, "-Werror")) given = "";
    char options[64];
    snprintf(options, sizeof options, "-D FIRST=%d", first_constant);
    return real.clBuildProgram(program, count, devices, program == from_module ? options : given, done, data);
}

static cl_program create(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status) {
    char *source = strndup(texts[0], lengths ? lengths[0] : SIZE_MAX), *flag = strstr(source, "%+d");
    if (!flag || !wants("printf_loses_plus")) return real.clCreateProgramWithSource(context, count, texts, lengths, status);
    flag[1] = '-';
    return real.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, status);
}

static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer) {
    if (wants("pointer_rounded")) pointer = (const void *)((uintptr_t)pointer & ~(uintptr_t)15);
    return real.clSetKernelArgSVMPointer(kernel, index, pointer);
}

void install(void) {
    mock.clGetDeviceInfo = device_info;
    mock.clCreateProgramWithIL = create_from_module;
    mock.clSetProgramSpecializationConstant = set_constant;
    mock.clBuildProgram = build;
    mock.clCreateProgramWithSource = create;
    mock.clSetKernelArgSVMPointer = set_pointer;
}
