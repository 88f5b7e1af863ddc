/* A standalone OpenCL reproducer, written by clconform.
 *
 *     cc repro.c -lOpenCL -o repro && ./repro [part of a device name]
 *
 * It exits 1 where the fault shows (wrong values, a stray write, an API error, a crash or a hang),
 * 0 where it does not, and 2 if it finds no device. */
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <unistd.h>
#endif

/* Each buffer lies between two bands of this many bytes, which no kernel may change. */
enum { GUARD = 65536, POISON = 0xa5 };
enum type { UCHAR, CHAR, USHORT, SHORT, INT, FLOAT, DOUBLE };
static const size_t type_size[] = {1, 1, 2, 2, 4, 4, 8};

struct memory {
    const char *name;
    size_t bytes;
    const unsigned char *initial;
    struct { size_t offset, length, pitch, rows; } writable;
    cl_image_format format;
    size_t region[3]; /* all 0 for a buffer */
    /* For an output or an intermediate result. Without intervals the bits must match. */
    const unsigned char *expected;
    const double *intervals;
    enum type type;
    size_t width, height, channels, offset, pitch, outliers;
    int nan_payloads, is_checked;
    cl_mem whole, handle;
};

{% for program in programs %}
static const char *source_{{ loop.index0 }} =
    {{ program.source }};

{% endfor %}
{% for m in memory %}
{% if m.initial %}
static const unsigned char initial_{{ loop.index0 }}[] = {
    {{ m.initial }}};
{% endif %}
{% if m.stage %}
static const unsigned char expected_{{ loop.index0 }}[] = {
    {{ m.stage.expected }}};
{% if m.stage.intervals %}
static const double intervals_{{ loop.index0 }}[] = {
    {{ m.stage.intervals }}};
{% endif %}
{% if m.stage.pinned %}
static const unsigned char pinned_{{ loop.index0 }}[] = {
    {{ m.stage.pinned.bytes }}};
{% endif %}
{% endif %}
{% endfor %}

static struct memory memory[] = {
{% for m in memory %}
    {.name = {{ m.name }}, .bytes = {{ m.bytes }},
{% if m.initial %}
     .initial = initial_{{ loop.index0 }},
{% endif %}
{% if m.writable %}
     .writable = { {{ m.writable|join(", ") }} },
{% endif %}
{% if m.texture %}
     .format = { {{ m.texture.format }} }, .region = { {{ m.texture.size|join(", ") }}, 1 },
{% endif %}
{% if m.stage %}
     .expected = expected_{{ loop.index0 }}, .intervals = {{ "intervals_" ~ loop.index0 if m.stage.intervals else "NULL" }}, .type = {{ m.stage.type }},
     .width = {{ m.stage.layout.shape.width }}, .height = {{ m.stage.layout.shape.height }}, .channels = {{ m.stage.layout.shape.channels }},
     .offset = {{ m.stage.layout.offset }}, .pitch = {{ m.stage.layout.pitch }}, .outliers = {{ m.stage.outliers }}, .nan_payloads = {{ m.stage.nan_payloads|int }},
{% endif %}
    },
{% endfor %}
};

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;
static const size_t origin[3];
static int faults;

static void require(cl_int code, const char *what) {
    if (code == CL_SUCCESS) return;
    printf("FAULT: %s gave error %d\n", what, code);
    exit(1);
}

static void die(int number) {
    fputs(number == SIGSEGV || number == SIGILL || number == SIGABRT ? "FAULT: crashed\n" : "FAULT: hung or trapped\n", stdout);
    _Exit(1);
}

/* A hang is a phase that takes longer than this. Drivers set handlers of their own, so ours are set again. */
static void watch(void) {
    signal(SIGSEGV, die), signal(SIGILL, die), signal(SIGABRT, die);
#ifndef _WIN32
    signal(SIGBUS, die), signal(SIGTRAP, die), signal(SIGALRM, die);
    alarm({{ seconds }});
#endif
}

/* The device whose name holds `wanted`, or unless that is `required` the first. */
static void open_device(const char *wanted, int required) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    char name[256];
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_device_id devices[16];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count);
        for (cl_uint d = 0; d < count && d < 16; d++) {
            if (clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL)) continue;
            if (strstr(name, wanted) || (!device && !required)) device = devices[d];
        }
    }
    if (!device) puts("no such OpenCL device"), exit(2);
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    printf("device: %s\n", name);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require(status, "clCreateContext");
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    require(status, "clCreateCommandQueue");
}

static cl_program build(const char *source, const char *options) {
    static char log[65536];
    watch();
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    require(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (status && !clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL)) puts(log);
    require(status, "clBuildProgram");
    return program;
}

/* The bytes at the start, with the guard bands. */
static unsigned char *first_contents(const struct memory *m) {
    unsigned char *bytes = memset(malloc(m->bytes + 2 * GUARD), POISON, m->bytes + 2 * GUARD);
    if (m->initial) memcpy(bytes + GUARD, m->initial, m->bytes);
    return bytes;
}

static void create(struct memory *m) {
    unsigned char *bytes = first_contents(m);
    cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    if (m->region[0]) {
        cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = m->region[0], .image_height = m->region[1]};
        m->handle = clCreateImage(context, flags, &m->format, &description, bytes + GUARD, &status);
    } else {
        cl_buffer_region inner = {GUARD, m->bytes};
        m->whole = clCreateBuffer(context, flags, m->bytes + 2 * GUARD, bytes, &status);
        require(status, "clCreateBuffer");
        m->handle = clCreateSubBuffer(m->whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &inner, &status);
    }
    require(status, m->name);
    free(bytes);
}

static double number(enum type type, const unsigned char *bytes) {
    union { cl_uchar a; cl_char b; cl_ushort c; cl_short d; cl_int e; float f; double g; } v;
    memcpy(&v, bytes, type_size[type]);
    return type == UCHAR ? v.a : type == CHAR ? v.b : type == USHORT ? v.c : type == SHORT ? v.d
         : type == INT ? (double)v.e : type == FLOAT ? v.f : v.g;
}

static void check_values(const struct memory *m, const unsigned char *bytes) {
    size_t size = type_size[m->type], row = m->width * m->channels, wrong = 0;
    for (size_t i = 0; i < row * m->height; i++) {
        const unsigned char *at = bytes + m->offset + i / row * m->pitch + i % row * size;
        double got = number(m->type, at), expected = number(m->type, m->expected + i * size);
        double low = m->intervals ? m->intervals[2 * i] : NAN, high = m->intervals ? m->intervals[2 * i + 1] : NAN;
        if (!memcmp(at, m->expected + i * size, size) || (isnan(got) && isnan(expected) && !m->nan_payloads)) continue;
        if ((got >= low && got <= high) || (low == -INFINITY && high == INFINITY)) continue;
        if (++wrong > m->outliers && wrong <= m->outliers + 10)
            printf("mismatch in %s at x=%zu y=%zu c=%zu: expected %.9g, got %.9g\n", m->name, i % row / m->channels, i / row,
                   i % m->channels, expected, got);
    }
    if (wrong > m->outliers) faults++, printf("FAULT: %zu of %zu values of %s differ\n", wrong, row * m->height, m->name);
}

static void check(struct memory *m) {
    if (m->is_checked++) return;
    unsigned char *before = first_contents(m), *after = first_contents(m);
    require(m->region[0] ? clEnqueueReadImage(queue, m->handle, CL_TRUE, origin, m->region, 0, 0, after + GUARD, 0, NULL, NULL)
                         : clEnqueueReadBuffer(queue, m->whole, CL_TRUE, 0, m->bytes + 2 * GUARD, after, 0, NULL, NULL), "reading back");
    if (m->expected) check_values(m, after + GUARD);
    for (size_t y = 0; y < m->writable.rows; y++) {
        size_t at = GUARD + m->writable.offset + y * m->writable.pitch;
        memcpy(before + at, after + at, m->writable.length);
    }
    for (size_t at = 0; at < m->bytes + 2 * GUARD; at++) {
        if (before[at] == after[at]) continue;
        faults++, printf("FAULT: a stray write changed byte %ld of %s, which has %zu\n", (long)at - GUARD, m->name, m->bytes);
        break;
    }
    free(before), free(after);
}

/* Checks an intermediate result, and replaces it by the one that the later intervals were computed from. */
void pin(struct memory *m, const unsigned char *rows) {
    size_t row = m->width * m->channels * type_size[m->type];
    check(m);
    if (m->region[0]) require(clEnqueueWriteImage(queue, m->handle, CL_TRUE, origin, m->region, 0, 0, rows, 0, NULL, NULL), "writing");
    for (size_t y = 0; !m->region[0] && y < m->height; y++)
        require(clEnqueueWriteBuffer(queue, m->handle, CL_TRUE, m->offset + y * m->pitch, row, rows + y * row, 0, NULL, NULL), "writing");
}

void copy(const struct memory *from, const struct memory *to) {
    require(from->region[0] ? clEnqueueCopyImageToBuffer(queue, from->handle, to->whole, origin, from->region, GUARD, 0, NULL, NULL)
                            : clEnqueueCopyBufferToImage(queue, from->whole, to->handle, GUARD, origin, to->region, 0, NULL, NULL), "copying");
}

static void launch(cl_kernel kernel, cl_uint rank, const size_t *global, const size_t *local) {
    cl_event event;
    watch();
    require(clEnqueueNDRangeKernel(queue, kernel, rank, NULL, global, local, 0, NULL, &event), "clEnqueueNDRangeKernel");
    require(clWaitForEvents(1, &event), "the kernel");
{% if judges_event_times %}
    static cl_ulong last_end;
    cl_ulong start, end;
    require(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL), "profiling");
    require(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL), "profiling");
    if (start < last_end || end < start)
        faults++, printf("FAULT: a launch ran from %.0f to %.0f ns, after one that ended at %.0f\n", (double)start, (double)end, (double)last_end);
    last_end = end;
{% endif %}
}

#define ARG(index, size, value) require(clSetKernelArg(kernel, index, size, value), "argument " #index)

int main(int argc, char **argv) {
    const size_t count = sizeof memory / sizeof *memory;
    cl_kernel kernel;
    setvbuf(stdout, NULL, _IONBF, 0);
    watch();
    open_device(argc > 1 ? argv[1] : {{ device }}, argc > 1);
    cl_program programs[] = {
{% for program in programs %}
        build(source_{{ loop.index0 }}, {{ program.options }}),
{% endfor %}
    };
    for (size_t i = 0; i < count; i++) create(&memory[i]);
{% for step in steps %}
{% set step_index = loop.index0 %}

{% if step.kernel %}
    kernel = clCreateKernel(programs[{{ step.program }}], {{ step.kernel }}, &status);
    require(status, "clCreateKernel");
{% for arg in step.args %}
{% if arg.memory is defined %}
    ARG({{ loop.index0 }}, sizeof(cl_mem), &memory[{{ arg.memory }}].handle);
{% elif arg.local is defined %}
    ARG({{ loop.index0 }}, {{ arg.local }}, NULL);
{% elif arg.sampler is defined %}
    ARG({{ loop.index0 }}, sizeof(cl_sampler), &(cl_sampler){clCreateSampler(context, {{ arg.sampler.normalized|int }}, CL_ADDRESS_{{ arg.sampler.addressing|upper }}, CL_FILTER_{{ arg.sampler.filter|upper }}, NULL)});
{% else %}
    ARG({{ loop.index0 }}, {{ arg.size }}, ((const unsigned char[]){ {{ arg.bytes }} })); /* {{ arg.type }} */
{% endif %}
{% endfor %}
    launch(kernel, {{ step.global|length }}, (const size_t[]){ {{ step.global|join(", ") }} }, {{ "(const size_t[]){ " ~ step.local|join(", ") ~ " }" if step.local else "NULL" }});
{% for m in memory %}
{% if m.stage and m.stage.pinned and m.stage.pinned.step == step_index %}
    pin(&memory[{{ loop.index0 }}], pinned_{{ loop.index0 }});
{% endif %}
{% endfor %}
{% elif step.fill is defined %}
    require(clEnqueueFillBuffer(queue, memory[{{ step.fill }}].whole, &(cl_uchar){ {{ step.byte }} }, 1, GUARD, memory[{{ step.fill }}].bytes, 0, NULL, NULL), "filling");
{% else %}
    copy(&memory[{{ step.from }}], &memory[{{ step.to }}]);
{% endif %}
{% endfor %}

    for (size_t i = 0; i < count; i++) check(&memory[i]);
    puts(faults ? "the fault shows on this device" : "all is as expected on this device");
    return faults > 0;
}
