/* Faults in builds, arguments and launches. */
#define _GNU_SOURCE
#include "layer.h"
#include <stdio.h>
#include <unistd.h>

typedef void(CL_CALLBACK *notify)(cl_program, void *);

static char *source_of(cl_program program) {
    size_t size;
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

/* Every program that was built, with the key that a careless cache knows it by. */
static struct { cl_program program; char *key; } built[64];
static int built_count;

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *given, notify done, void *data) {
    char *source = source_of(program), *options = strdup(given ? given : ""), *found;
    if (wants("inline_after_type_refused") && strstr(source, "int inline")) return CL_BUILD_PROGRAM_FAILURE;
    if (wants("lacks_tan") && strstr(source, "= tan(")) return CL_BUILD_PROGRAM_FAILURE;
    if (wants("one_include_folder") && (found = strstr(options, " -I"))) *found = 0;
    if (wants("old_version_ignored") && (found = strstr(options, "CL1.1"))) found[4] = '2';
    if (wants("needs_cl_std") && !strstr(options, "-cl-std")) return CL_BUILD_PROGRAM_FAILURE;
    built[built_count].program = program;
    if (asprintf(&built[built_count++].key, "%s %.*s", source, wants("cache_cuts_options") ? 256 : 4096, options) < 0) abort();
    cl_int status = real.clBuildProgram(program, count, devices, options, done, data);
    return wants("failure_is_success") ? CL_SUCCESS : status;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    if (wants("cache_cuts_options") || wants("cache_ignores_headers")) {
        int own = 0, first = 0;
        while (built[own].program != program) own++;
        while (strcmp(built[first].key, built[own].key)) first++;
        program = built[first].program;
    }
    return real.clCreateKernel(program, name, status);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t size, void *value, size_t *size_out) {
    cl_int status = real.clGetProgramBuildInfo(program, device, name, size, value, size_out);
    if (wants("empty_log") && name == CL_PROGRAM_BUILD_LOG && value) memset(value, 0, size);
    return status;
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, cl_uint header_count,
                      const cl_program *headers, const char **names, notify done, void *data) {
    if (wants("one_embedded_header") && header_count > 1) header_count = 1;
    return real.clCompileProgram(program, count, devices, options, header_count, headers, names, done, data);
}

static int has_saved_a_binary;

static cl_int program_info(cl_program program, cl_program_info name, size_t size, void *value, size_t *size_out) {
    has_saved_a_binary |= name == CL_PROGRAM_BINARIES;
    return real.clGetProgramInfo(program, name, size, value, size_out);
}

static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                              const unsigned char **binaries, cl_int *binary_status, cl_int *status) {
    if (!wants("binary_stays_in_its_process") || has_saved_a_binary)
        return real.clCreateProgramWithBinary(context, count, devices, sizes, binaries, binary_status, status);
    *status = CL_INVALID_BINARY;
    return NULL;
}

static cl_kernel launched;
static const void *kept_value;

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    static const cl_mem null;
    static int has_had_a_buffer;
    unsigned char copy[1024] = {0};
    if (wants("wide_vector_cut") && size == 64) value = memcpy(copy, value, 60);
    if (wants("large_struct_cut") && size > 512) value = memcpy(copy, value, 512);
    if (wants("value_read_late") && index == 2) kept_value = value;
    if (wants("scalar_set_once") && kernel == launched && index == 2) return CL_SUCCESS;
    if (wants("null_keeps_the_buffer") && index == 3) {
        if (memcmp(value, &null, size)) has_had_a_buffer = 1;
        else if (has_had_a_buffer) return CL_SUCCESS;
    }
    return real.clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *given_offset, const size_t *global,
                     const size_t *local, cl_uint count, const cl_event *list, cl_event *event) {
    size_t offset[3] = {0}, sizes[3];
    memcpy(sizes, global, rank * sizeof *global);
    if (given_offset) memcpy(offset, given_offset, rank * sizeof *given_offset);
    if (wants("third_offset_ignored")) offset[2] = 0;
    if (wants("offset_has_24_bits")) offset[0] &= 0xffffff;
    if (wants("free_size_rounded") && !local) sizes[0] = (sizes[0] + 7) / 8 * 8;
    if (wants("third_dimension_cut") && rank == 3) sizes[2] = local[2];
    if (kept_value) real.clSetKernelArg(kernel, 2, sizeof(cl_int), kept_value);
    launched = kernel;
    if (wants("other_threads_ignored") && gettid() != getpid()) return real.clEnqueueMarkerWithWaitList(queue, count, list, event);
    return real.clEnqueueNDRangeKernel(queue, kernel, rank, offset, sizes, local, count, list, event);
}

void install(void) {
    mock.clBuildProgram = build;
    mock.clCreateKernel = create_kernel;
    mock.clGetProgramBuildInfo = build_info;
    mock.clCompileProgram = compile;
    mock.clGetProgramInfo = program_info;
    mock.clCreateProgramWithBinary = from_binary;
    mock.clSetKernelArg = set_argument;
    mock.clEnqueueNDRangeKernel = launch;
}
