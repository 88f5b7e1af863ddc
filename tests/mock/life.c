/* Faults at the end of a process's life, and in the clock of events. */
#include "layer.h"
#include <sys/stat.h>
#include <unistd.h>

/* LLVM's signal handlers would swallow a signal that is only raised. */
static void crash(void) { __builtin_trap(); }

static void hang(void) {
    for (;;) pause();
}

static int has_released_a_kernel;

static cl_int release_context(cl_context context) {
    if (wants("crash_on_release") && has_released_a_kernel) crash();
    if (wants("crash_on_first_release") && has_released_a_kernel && mkdir("crashed", 0700) == 0) crash();
    if (wants("hang_on_release") && has_released_a_kernel) hang();
    return real.clReleaseContext(context);
}

static cl_int release_kernel(cl_kernel kernel) {
    has_released_a_kernel = 1;
    if (wants("crash_on_exit")) atexit(crash);
    if (wants("hang_on_exit")) atexit(hang);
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
