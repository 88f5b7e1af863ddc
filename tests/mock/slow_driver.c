/* An OpenCL driver that is another one, made slower. It is a driver and no layer, so that it can run beside the real one.

     cc -shared -fPIC -DDRIVER='"libpocl.so.2"' -DPERCENT=20 slow_driver.c -o slow.so

   clFinish and blocking transfers return when the work has taken PERCENT longer, and events tell the same times.
   With -DBY_LAUNCHES the clocks are left alone, and PERCENT of all launches are really made twice. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef BY_LAUNCHES
static const int STRETCH_PERCENT = 0, REPEAT_PERCENT = PERCENT;
#else
static const int STRETCH_PERCENT = PERCENT, REPEAT_PERCENT = 0;
#endif

static cl_icd_dispatch real;
/* When the first command since the last wait was enqueued, or 0. */
static double busy_since;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static void note_work(void) {
    if (!busy_since) busy_since = now();
}

/* For a call that returns with all work done. Passes its status on. */
static cl_int linger(cl_int status) {
    double end = busy_since ? now() + (now() - busy_since) * STRETCH_PERCENT / 100 : 0;
    while (now() < end) {}
    busy_since = 0;
    return status;
}

static cl_int finish(cl_command_queue queue) {
    return linger(real.clFinish(queue));
}

static cl_int event_time(cl_event event, cl_profiling_info name, size_t size, void *value, size_t *size_out) {
    static cl_ulong first;
    cl_int status = real.clGetEventProfilingInfo(event, name, size, value, size_out);
    if (status != CL_SUCCESS || !value) return status;
    cl_ulong *time = value;
    if (!first) first = *time;
    *time += (cl_long)(*time - first) * STRETCH_PERCENT / 100;
    return status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint waits, const cl_event *wait_list, cl_event *event) {
    static int owed_percent;
    note_work();
    for (owed_percent += REPEAT_PERCENT; owed_percent >= 100; owed_percent -= 100)
        real.clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits, wait_list, NULL);
    return real.clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits, wait_list, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           const void *host, cl_uint waits, const cl_event *wait_list, cl_event *event) {
    note_work();
    cl_int status = real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, waits, wait_list, event);
    return blocks ? linger(status) : status;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *host,
                          cl_uint waits, const cl_event *wait_list, cl_event *event) {
    note_work();
    cl_int status = real.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, waits, wait_list, event);
    return blocks ? linger(status) : status;
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
                        size_t size, cl_uint waits, const cl_event *wait_list, cl_event *event, cl_int *status) {
    note_work();
    return real.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, waits, wait_list, event, status);
}

/* All of a driver's objects point at one table of its functions, which may be read-only. */
static void install(cl_icd_dispatch *table) {
    uintptr_t into_page = (uintptr_t)table % sysconf(_SC_PAGESIZE);
    mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE);
    real = *table;
    table->clFinish = finish;
    table->clGetEventProfilingInfo = event_time;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueMapBuffer = map_buffer;
}

static void *real_function(const char *name) {
    void *driver = dlopen(DRIVER, RTLD_NOW);
    void *(*find)(const char *) = driver ? dlsym(driver, "clGetExtensionFunctionAddress") : NULL;
    void *function = find ? find(name) : NULL;
    return function || !driver ? function : dlsym(driver, name);
}

static cl_int list_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    clIcdGetPlatformIDsKHR_fn list = real_function("clIcdGetPlatformIDsKHR");
    cl_int status = list ? list(room, platforms, count) : CL_PLATFORM_NOT_FOUND_KHR;
    if (status == CL_SUCCESS && platforms && !real.clFinish) install(*(cl_icd_dispatch **)platforms[0]);
    return status;
}

void *clGetExtensionFunctionAddress(const char *name) {
    return strcmp(name, "clIcdGetPlatformIDsKHR") ? real_function(name) : list_platforms;
}
