/* Faults at the end of a process's life, and in the clock of events. */
#include "layer.h"
#include <signal.h>

static cl_int release_context(cl_context context) {
    if (wants("crash_on_release")) raise(SIGSEGV);
    return real.clReleaseContext(context);
}

static void crash(void) { raise(SIGSEGV); }

static cl_int release_kernel(cl_kernel kernel) {
    if (wants("crash_on_exit")) atexit(crash);
    return real.clReleaseKernel(kernel);
}

static cl_int profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value, size_t *size_out) {
    cl_int status = real.clGetEventProfilingInfo(event, name, size, value, size_out);
    if (wants("zero_times") && value) memset(value, 0, size);
    return status;
}

void install(void) {
    mock.clReleaseContext = release_context;
    mock.clReleaseKernel = release_kernel;
    mock.clGetEventProfilingInfo = profiling_info;
}
