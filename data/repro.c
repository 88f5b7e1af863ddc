/* A standalone OpenCL reproducer, written by clconform.
 *
 *     cc repro.c -lOpenCL -o repro && ./repro [part of a device name]
 *
 * On macOS, -framework OpenCL takes the place of -lOpenCL.
 * It exits 1 where the fault shows (wrong values, a stray write, an API error, a crash or a hang),
 * 0 where it does not, and 2 if it finds no device. The calls under test are near the end. */
{% set needed = programs|selectattr("is_needed")|list %}
{% set saves_binaries = needed|selectattr("route", "eq", "binary")|list %}
{% set links = needed|selectattr("route", "eq", "compile_and_link")|list %}
{% set writes_headers = needed|selectattr("writes_headers")|list %}
{% set takes_modules = needed|selectattr("module")|list %}
#define _DEFAULT_SOURCE
{% if has_direct_calls or takes_modules or (run and run.shares) %}
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <setjmp.h>
{% else %}
#define CL_TARGET_OPENCL_VERSION 120
{% endif %}
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
#include <math.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

/* Image formats that came after OpenCL 1.2. */
#ifndef CL_DEPTH
#define CL_DEPTH 0x10BD
#endif
#ifndef CL_sRGB
enum { CL_sRGB = 0x10BF, CL_sRGBx, CL_sRGBA, CL_sBGRA, CL_ABGR, CL_UNORM_INT_101010_2 = 0x10E0 };
#endif

cl_platform_id platform;
static cl_device_id device;
static cl_context main_context, context;
static cl_command_queue main_queue;
static cl_program program[{{ programs|length + 1 }}];
static _Thread_local cl_int status;
static _Atomic int faults;
#define FAULT(...) (faults += printf("FAULT: " __VA_ARGS__) != 0)

/* ---- Calls ---- */

/* Host memory is overwritten with this as soon as the driver has no more right to it. */
enum { RECLAIMED = 0xa5 };

static _Thread_local struct { void *copy; size_t bytes; } loans[8];
static _Thread_local int loan_count;

/* A copy of the values, which is overwritten when the next call has returned. */
void *lend(const void *values, size_t bytes) {
    loans[loan_count].bytes = bytes;
    return loans[loan_count++].copy = memcpy(malloc(bytes), values, bytes);
}
#define LEND(type, ...) lend((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static void end_loans(void) {
    for (; loan_count > 0; loan_count--) memset(loans[loan_count - 1].copy, RECLAIMED, loans[loan_count - 1].bytes);
}

static void die(int number) {
    fputs(number == SIGSEGV || number == SIGILL || number == SIGABRT ? "FAULT: crashed\n" : "FAULT: hung or trapped\n", stdout);
    _Exit(1);
}

/* A hang is a call that takes longer than this. Drivers set handlers of their own, so ours are set again. */
static void watch(void) {
    signal(SIGSEGV, die), signal(SIGILL, die), signal(SIGABRT, die);
#ifndef _WIN32
    signal(SIGBUS, die), signal(SIGTRAP, die), signal(SIGALRM, die);
    alarm({{ seconds }});
#endif
}

{% if has_direct_calls %}
/* Where the program goes on after an error that the driver has a right to give. */
static jmp_buf refusal;
static int may_be_refused;

{% endif %}
static void require(cl_int code, const char *what) {
    end_loans();
    watch();
    if (code == CL_SUCCESS) return;
{% if has_direct_calls %}
    if (may_be_refused) longjmp(refusal, 1);
{% endif %}
    printf("FAULT: %s gave error %d\n", what, code);
    _Exit(1);
}
#define CALL(function, ...) require(function(__VA_ARGS__), #function)
#define MAKE(target, function, ...) (target = function(__VA_ARGS__, &status), require(status, #function))
#define RELEASE(function, target) (status = function(target), target = NULL, require(status, #function))

void expect(int holds, const char *breach) {
    if (!holds) FAULT("%s\n", breach);
}

/* The device whose name holds `wanted`, or unless that is `required` the first. */
static void open_device(const char *wanted, int required) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    char name[256];
    watch();
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_device_id devices[16];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count);
        for (cl_uint d = 0; d < count && d < 16; d++) {
            if (clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL)) continue;
            if (strstr(name, wanted) || (!device && !required)) device = devices[d], platform = platforms[p];
        }
    }
    if (!device) puts("no such OpenCL device"), exit(2);
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    printf("device: %s\n", name);
    MAKE(context, clCreateContext, NULL, 1, &device, NULL, NULL);
    main_context = context;
    MAKE(main_queue, clCreateCommandQueue, context, device, {{ "CL_QUEUE_PROFILING_ENABLE" if profiles else "0" }});
}

/* ---- Programs ---- */

struct recipe {
    const char *source;
    const char *options; /* a format, whose one argument is the folder of the headers */
    cl_uint header_count;
    const char *header_paths[4], *header_texts[4];
    const char *links[4]; /* the options of each link, which takes the result of the one before */
    const unsigned char *module; /* SPIR-V, in place of the source */
    size_t module_bytes;
    const struct constant { cl_uint id; size_t bytes; unsigned char value[8]; } *constants; /* up to one of 0 bytes */
};

{% for program in programs %}
{% if program.is_needed %}
{% if program.module %}
static _Alignas(4) const unsigned char module_{{ loop.index0 }}[] = {
    {{ program.module }}};
static const struct constant constants_{{ loop.index0 }}[] = {
{% for id, value in program.constants %}
    { {{ id }}, {{ value|length }}, { {{ value|join(", ") }} } },
{% endfor %}
    {0}};
{% endif %}
static const struct recipe recipe_{{ loop.index0 }} = {
    .options = {{ program.options }},
{% if program.route == "compile_and_link" %}
    .links = { {{ program.links|join(", ") }} },
{% endif %}
{% if program.module %}
    .module = module_{{ loop.index0 }}, .module_bytes = sizeof module_{{ loop.index0 }}, .constants = constants_{{ loop.index0 }},
{% endif %}
{% if program.headers %}
    .header_count = {{ program.headers|length }},
    .header_paths = { {{ program.headers|map(attribute="path")|join(", ") }} },
    .header_texts = {
    {{ program.headers|map(attribute="text")|join(",\n    ") }}},
{% endif %}
    .source =
    {{ program.source }}};

{% endif %}
{% endfor %}
static char header_folder[] = "/tmp/repro-headers-XXXXXX";
static char build_log[65536];

static cl_program from_source(const char *source) {
    cl_program made;
    size_t length = strlen(source);
    const char *text = lend(source, length + 1);
    MAKE(made, clCreateProgramWithSource, context, 1, &text, &length);
    return made;
}

static cl_program create(const struct recipe *recipe) {
{% if takes_modules %}
    if (recipe->module) {
        cl_program made;
        MAKE(made, clCreateProgramWithIL, context, lend(recipe->module, recipe->module_bytes), recipe->module_bytes);
        for (const struct constant *c = recipe->constants; c->bytes; c++)
            CALL(clSetProgramSpecializationConstant, made, c->id, c->bytes, lend(c->value, c->bytes));
        return made;
    }
{% endif %}
    return from_source(recipe->source);
}

static const char *options_of(const struct recipe *recipe) {
    static char options[65536];
    snprintf(options, sizeof options, recipe->options, header_folder);
    return lend(options, strlen(options) + 1);
}

static void require_build(cl_program built, cl_int code, const char *what) {
    if (code && !clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_LOG, sizeof build_log, build_log, NULL)) puts(build_log);
    require(code, what);
}

{% if writes_headers %}
/* Writes the headers into their folder, or takes them away again. */
static void place_headers(const struct recipe *recipe, int present) {
    static int is_named;
    if (!is_named++ && !mkdtemp(header_folder)) perror(header_folder), exit(2);
    mkdir(header_folder, 0700);
    for (cl_uint i = 0; i < recipe->header_count; i++) {
        char path[512], folder[512];
        snprintf(path, sizeof path, "%s/%s", header_folder, recipe->header_paths[i]);
        *strrchr(strcpy(folder, path), '/') = 0;
        mkdir(folder, 0700);
        FILE *file = fopen(path, "w");
        if (!file || fputs(recipe->header_texts[i], file) < 0 || fclose(file)) perror(path), exit(2);
        if (!present) remove(path), rmdir(folder);
    }
    if (!present) rmdir(header_folder);
}

{% endif %}
cl_program build(const struct recipe *recipe) {
    cl_program built = create(recipe);
{% if writes_headers %}
    place_headers(recipe, 1);
{% endif %}
    cl_int code = clBuildProgram(built, 1, &device, options_of(recipe), NULL, NULL);
{% if writes_headers %}
    place_headers(recipe, 0);
{% endif %}
    require_build(built, code, "clBuildProgram");
    return built;
}

{% if links %}
static cl_program compile_and_link(const struct recipe *recipe) {
    cl_program compiled = create(recipe), headers[4], linked;
    cl_uint count = recipe->header_count;
    for (cl_uint i = 0; i < count; i++) headers[i] = from_source(recipe->header_texts[i]);
    cl_int code = clCompileProgram(compiled, 1, &device, options_of(recipe), count, count ? headers : NULL,
                                   count ? (const char **)recipe->header_paths : NULL, NULL, NULL);
    require_build(compiled, code, "clCompileProgram");
    for (int i = 0; recipe->links[i]; i++, compiled = linked) {
        MAKE(linked, clLinkProgram, context, 1, &device, recipe->links[i], 1, &compiled, NULL, NULL);
        CALL(clReleaseProgram, compiled);
    }
    for (cl_uint i = 0; i < count; i++) CALL(clReleaseProgram, headers[i]);
    return compiled;
}

{% endif %}
{% if saves_binaries %}
static FILE *binaries;

static void save_binary(const struct recipe *recipe) {
    cl_program built = build(recipe);
    size_t bytes;
    CALL(clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, NULL);
    unsigned char *binary = malloc(bytes);
    CALL(clGetProgramInfo, built, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    if (!fwrite(&bytes, sizeof bytes, 1, binaries) || fwrite(binary, 1, bytes, binaries) != bytes || fflush(binaries)) _Exit(2);
}

/* Another process builds the programs and saves their binaries, as an earlier start of an application would. */
static void save_binaries(const char *wanted, int required) {
    int ending;
    if (!(binaries = tmpfile())) perror("tmpfile"), exit(2);
    if (fork() == 0) {
        open_device(wanted, required);
{% for program in programs %}
{% if program.kernels and program.route == "binary" %}
        save_binary(&recipe_{{ loop.index0 }});
{% endif %}
{% endfor %}
        _Exit(0);
    }
    if (wait(&ending) < 0) perror("fork"), exit(2);
    if (ending) exit(WIFEXITED(ending) ? WEXITSTATUS(ending) : 1);
    rewind(binaries);
}

static cl_program load_binary(const struct recipe *recipe) {
    cl_program loaded;
    cl_int binary_status;
    size_t bytes;
    if (!fread(&bytes, sizeof bytes, 1, binaries)) exit(2);
    unsigned char *saved = malloc(bytes);
    if (fread(saved, 1, bytes, binaries) != bytes) exit(2);
    const unsigned char *binary = lend(saved, bytes);
    MAKE(loaded, clCreateProgramWithBinary, context, 1, &device, &bytes, &binary, &binary_status);
    require(binary_status, "the saved binary");
    require_build(loaded, clBuildProgram(loaded, 1, &device, options_of(recipe), NULL, NULL), "clBuildProgram");
    return loaded;
}

{% endif %}
static void build_programs(void) {
{% for program in programs %}
{% set id = loop.index0 %}
{% if program.kernels %}
    program[{{ id }}] = {{ {"binary": "load_binary", "compile_and_link": "compile_and_link"}[program.route] or "build" }}(&recipe_{{ id }});
{% for name in program.kernels if not run %}
    clCreateKernel(program[{{ id }}], {{ name }}, &status), require(status, "clCreateKernel");
{% endfor %}
{% endif %}
{% endfor %}
}

{% if run %}
/* ---- Memory, and what it must hold ---- */

enum type { UCHAR, USHORT, UINT, ULONG, CHAR, SHORT, INT, LONG, HALF, FLOAT, DOUBLE };
static const size_t type_size[] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};

struct memory {
    const char *name;
    size_t bytes, guard; /* it lies between two bands of `guard` bytes, which nothing may change */
    int result;          /* the block of host memory that holds it in the end */
    const unsigned char *poison, *initial;
    size_t poison_bytes;
    struct { size_t offset, length, pitch, rows; } writable;
    size_t region[3]; /* all 0 for a buffer */
    /* For an output or an intermediate result. A value is right if it has the bits of `expected` or of `also`, or lies
     * in its interval. Those of integers are counted from the type's least value. */
    const unsigned char *expected, *also;
    const double *intervals;
    const uint64_t *ranks;
    enum type type;
    size_t width, height, channels, offset, pitch, outliers;
    int nan_payloads;
};

{% for m in run.memory %}
{% set id = loop.index0 %}
{% set stage = m.stage or {} %}
{% for type, name, items in [
    ["unsigned char", "poison", m.poison], ["unsigned char", "initial", m.initial],
    ["unsigned char", "expected", stage.expected], ["unsigned char", "also", stage.also], ["unsigned char", "pinned", stage.pinned],
    ["double", "intervals", stage.intervals], ["uint64_t", "ranks", stage.ranks]] if items %}
static const {{ type }} {{ name }}_{{ id }}[] = {
    {{ items }}};
{% endfor %}
{% endfor %}

static const struct memory memory[] = {
{% for m in run.memory %}
{% set id = loop.index0 %}
    {.name = {{ m.name }}, .bytes = {{ m.bytes }}, .guard = {{ m.guard }}, .result = {{ m.result }},
{% if m.poison %}
     .poison = poison_{{ id }}, .poison_bytes = sizeof poison_{{ id }},
{% endif %}
{% if m.initial %}
     .initial = initial_{{ id }},
{% endif %}
{% if m.writable %}
     .writable = { {{ m.writable|join(", ") }} },
{% endif %}
{% if m.region %}
     .region = { {{ m.region|join(", ") }} },
{% endif %}
{% if m.stage %}
{% for name in ["expected", "also", "intervals", "ranks"] if m.stage[name] %}
     .{{ name }} = {{ name }}_{{ id }},
{% endfor %}
     .type = {{ m.stage.type }}, .width = {{ m.stage.layout.shape.width }}, .height = {{ m.stage.layout.shape.height }}, .channels = {{ m.stage.layout.shape.channels }},
     .offset = {{ m.stage.layout.offset }}, .pitch = {{ m.stage.layout.pitch }}, .outliers = {{ m.stage.outliers }}, .nan_payloads = {{ m.stage.nan_payloads|int }},
{% endif %}
    },
{% endfor %}
};

/* Host memory. Each block starts `misalignment` bytes into a page, and lies between two bands too. */
static const struct block {
    const char *name;
    size_t bytes, misalignment;
    const struct memory *contents;
    int byte;
} blocks[] = {
{% for block in run.blocks %}
    { {{ block.name }}, {{ block.bytes }}, {{ block.misalignment }}, {{ block.start }} },
{% endfor %}
};

enum { MEMORIES = sizeof memory / sizeof *memory, BLOCKS = sizeof blocks / sizeof *blocks, IDS = {{ run.ids }} };
enum { PAGE = 4096, BAND = 1 << 20, BAND_BYTE = 0x5c };

struct mapping { unsigned char *address; size_t bytes, rows, slices, row_pitch, slice_pitch; };

static _Thread_local unsigned char *host[BLOCKS];
static _Thread_local cl_command_queue queue[IDS];
static _Thread_local cl_mem object[IDS];
static _Thread_local cl_kernel kernel[IDS];
static _Thread_local cl_event event[IDS];
_Thread_local struct mapping mapping[IDS];
static _Thread_local int is_pinned[MEMORIES];

static size_t guarded(const struct memory *m) { return m->bytes + 2 * m->guard; }

static unsigned char *first_contents(const struct memory *m, unsigned char *bytes) {
    for (size_t at = 0; m->poison && at < guarded(m); at++) bytes[at] = m->poison[at % m->poison_bytes];
    if (m->initial) memcpy(bytes + m->guard, m->initial, m->bytes);
    return bytes;
}

static unsigned char *allocate(const struct block *block) {
    size_t total = BAND + PAGE + block->misalignment + block->bytes + BAND;
    unsigned char *start = (unsigned char *)memset(malloc(total), BAND_BYTE, total) + BAND;
    start += -(uintptr_t)start % PAGE + block->misalignment;
    return block->contents ? first_contents(block->contents, start) : memset(start, block->byte, block->bytes);
}

static void check_bands(const struct block *block, const unsigned char *start) {
    for (size_t at = 0; at < BAND; at++) {
        if (start[block->bytes + at] == BAND_BYTE && *(start - 1 - at) == BAND_BYTE) continue;
        FAULT("the driver overran the host memory of %s\n", block->name);
        break;
    }
}

static uint64_t bits_of(enum type type, const unsigned char *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, type_size[type]);
    return bits;
}

static uint64_t sign_bit(enum type type) { return type < CHAR ? 0 : (uint64_t)1 << (8 * type_size[type] - 1); }

static double number(enum type type, uint64_t bits) {
    union { uint64_t bits; float single; double twice; } value = {bits};
    double sign = bits & sign_bit(type) ? -1 : 1;
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    switch (type) {
    case DOUBLE: return value.twice;
    case FLOAT: return value.single;
    case HALF:
        if (exponent == 31) return fraction ? NAN : sign * INFINITY;
        return sign * (exponent ? (1024.0 + fraction) * (1 << (exponent - 1)) : fraction) / (1 << 24);
    default: return sign < 0 ? -(double)(2 * sign_bit(type) - bits) : (double)bits;
    }
}

static int is_same(const struct memory *m, uint64_t got, const unsigned char *values, size_t index) {
    uint64_t wanted = bits_of(m->type, values + index * type_size[m->type]);
    return got == wanted || (isnan(number(m->type, got)) && isnan(number(m->type, wanted)) && !m->nan_payloads);
}

static int is_right(const struct memory *m, uint64_t got, size_t index) {
    if (is_same(m, got, m->expected, index) || (m->also && is_same(m, got, m->also, index))) return 1;
    uint64_t rank = got ^ sign_bit(m->type);
    if (m->ranks) return rank >= m->ranks[2 * index] && rank <= m->ranks[2 * index + 1];
    if (!m->intervals) return 0;
    double value = number(m->type, got), low = m->intervals[2 * index], high = m->intervals[2 * index + 1];
    return (value >= low && value <= high) || (low == -INFINITY && high == INFINITY);
}

static void check_values(const struct memory *m, const unsigned char *bytes) {
    size_t size = type_size[m->type], row = m->width * m->channels, wrong = 0;
    for (size_t i = 0; i < row * m->height; i++) {
        uint64_t got = bits_of(m->type, bytes + m->guard + m->offset + i / row * m->pitch + i % row * size);
        uint64_t expected = bits_of(m->type, m->expected + i * size);
        if (is_right(m, got, i) || ++wrong <= m->outliers || wrong > m->outliers + 10) continue;
        printf("mismatch in %s at x=%zu y=%zu c=%zu: expected %.9g, got %.9g (bits %llx and %llx)\n", m->name,
               i % row / m->channels, i / row, i % m->channels, number(m->type, expected), number(m->type, got),
               (unsigned long long)expected, (unsigned long long)got);
    }
    if (wrong > m->outliers) FAULT("%zu of %zu values of %s differ\n", wrong, row * m->height, m->name);
}

static void check_for_stray_writes(const struct memory *m, const unsigned char *after) {
    unsigned char *before = first_contents(m, malloc(guarded(m)));
    for (size_t y = 0; y < m->writable.rows; y++) {
        size_t at = m->writable.offset + y * m->writable.pitch;
        memcpy(before + at, after + at, m->writable.length);
    }
    for (size_t at = 0; at < guarded(m); at++) {
        if (before[at] == after[at]) continue;
        FAULT("a stray write changed byte %ld of %s, which has %zu\n", (long)(at - m->guard), m->name, m->bytes);
        break;
    }
    free(before);
}

static void finish_queues(void) {
    for (int id = 0; id < IDS; id++)
        if (queue[id]) CALL(clFinish, queue[id]);
}

{% if run.memory|selectattr("stage")|map(attribute="stage")|selectattr("pinned")|list %}
/* Checks an intermediate result, and replaces it by the one that the later intervals were computed from. */
static void pin(int id, const unsigned char *rows) {
    const struct memory *m = &memory[id];
    const size_t row = m->width * m->channels * type_size[m->type], origin[3] = {0};
    unsigned char *bytes = malloc(guarded(m));
    finish_queues();
    if (m->region[0]) CALL(clEnqueueReadImage, queue[0], object[id], CL_TRUE, origin, m->region, 0, 0, bytes, 0, NULL, NULL);
    else CALL(clEnqueueReadBuffer, queue[0], object[id], CL_TRUE, 0, guarded(m), bytes, 0, NULL, NULL);
    check_values(m, bytes);
    is_pinned[id] = 1;
    for (size_t y = 0; y < m->height; y++) memcpy(bytes + m->guard + m->offset + y * m->pitch, rows + y * row, row);
    if (m->region[0]) CALL(clEnqueueWriteImage, queue[0], object[id], CL_TRUE, origin, m->region, 0, 0, bytes, 0, NULL, NULL);
    else CALL(clEnqueueWriteBuffer, queue[0], object[id], CL_TRUE, 0, guarded(m), bytes, 0, NULL, NULL);
    finish_queues();
    free(bytes);
}

{% endif %}
/* ---- What the calls need ---- */

cl_mem sub_buffer(cl_mem parent, cl_mem_flags flags, size_t offset, size_t bytes) {
    cl_mem part;
    MAKE(part, clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, LEND(size_t, offset, bytes));
    return part;
}

cl_sampler sampler(cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter) {
    cl_sampler made;
    MAKE(made, clCreateSampler, context, normalized, addressing, filter);
    return made;
}

static unsigned char *mapped_row(const struct mapping *map, size_t index) {
    return map->address + index / map->rows * map->slice_pitch + index % map->rows * map->row_pitch;
}

void read_mapping(const struct mapping *map, unsigned char *rows) {
    for (size_t i = 0; i < map->rows * map->slices; i++) memcpy(rows + i * map->bytes, mapped_row(map, i), map->bytes);
}

void write_mapping(const struct mapping *map, const unsigned char *rows) {
    for (size_t i = 0; i < map->rows * map->slices; i++) memcpy(mapped_row(map, i), rows + i * map->bytes, map->bytes);
}

static cl_int status_of(cl_event command) {
    cl_int state;
    CALL(clGetEventInfo, command, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state;
}

/* A driver can report success for the wait although a kernel never ran. */
void wait_for(cl_uint count, const cl_event *list) {
    cl_event *kept = memcpy(malloc(count * sizeof *list), list, count * sizeof *list);
    CALL(clWaitForEvents, count, list);
    for (cl_uint i = 0; i < count; i++) require(status_of(kept[i]), "a command that was waited for");
    free(kept);
}

/* Adds the number of bytes that differ to the tally, and names the first of them all. */
void expect_equal(const unsigned char *actual, size_t actual_pitch, const unsigned char *expected, size_t expected_pitch,
                  size_t rows, size_t row_bytes, unsigned char *tally, const char *subject) {
    uint64_t wrong;
    memcpy(&wrong, tally, sizeof wrong);
    for (size_t row = 0; row < rows; row++) {
        const unsigned char *got = actual + row * actual_pitch, *wanted = expected + row * expected_pitch;
        if (!memcmp(got, wanted, row_bytes)) continue;
        for (size_t at = 0; at < row_bytes; at++) {
            if (got[at] == wanted[at] || wrong++) continue;
            FAULT("%s: byte %zu of row %zu is 0x%02x, not 0x%02x\n", subject, at, row, got[at], wanted[at]);
        }
    }
    memcpy(tally, &wrong, sizeof wrong);
}

void expect_status(cl_int code, cl_int wanted, const char *what) {
    end_loans();
    if (code != wanted) FAULT("%s gave %d, not %d\n", what, code, wanted);
}

{% if has_direct_calls %}
cl_device_id devices[IDS];
cl_context contexts[IDS];
cl_program programs[IDS];
cl_sampler samplers[IDS];
void *pointers[IDS];
#define LEND_TEXT(text) lend(text, sizeof text)

uint64_t stored(const void *place, size_t bytes) {
    uint64_t number = 0;
    memcpy(&number, place, bytes);
    return number;
}

/* A query is made for the size of its answer, and then with room for just that. */
_Alignas(8) char answer[(1 << 20) + 1];
size_t answer_bytes, second_bytes;
#define ASK(function, ...) \
    (end_loans(), memset(answer, 0, 8), answer_bytes = second_bytes = SIZE_MAX, \
     !function(__VA_ARGS__, 0, NULL, &answer_bytes) && answer_bytes < sizeof answer && \
     (!answer_bytes || (memset(answer, RECLAIMED, answer_bytes + 1), \
                        !function(__VA_ARGS__, answer_bytes, answer, &second_bytes) && has_kept_to_its_room())))

int has_kept_to_its_room(void) {
    int has_kept = second_bytes == answer_bytes && answer[answer_bytes] == (char)RECLAIMED;
    answer[answer_bytes] = 0;
    return has_kept;
}

int is_text(void) { return memchr(answer, 0, answer_bytes) != NULL; }

/* In the pattern, `*` stands for any text and `?` for any character. */
int is_like(const char *text, const char *pattern) {
    if (*pattern == '*') return is_like(text, pattern + 1) || (*text && is_like(text + 1, pattern));
    if (!*pattern || !*text) return *pattern == *text;
    return (*pattern == '?' || *pattern == *text) && is_like(text + 1, pattern + 1);
}

{% endif %}

void expect_failure(const struct recipe *recipe) {
    cl_program wrong = from_source(recipe->source);
    cl_build_status state;
    expect(clBuildProgram(wrong, 1, &device, options_of(recipe), NULL, NULL) == CL_BUILD_PROGRAM_FAILURE,
           "a program with an error did not give CL_BUILD_PROGRAM_FAILURE");
    CALL(clGetProgramBuildInfo, wrong, device, CL_PROGRAM_BUILD_STATUS, sizeof state, &state, NULL);
    expect(state == CL_BUILD_ERROR, "a failed build does not have the status CL_BUILD_ERROR");
    CALL(clGetProgramBuildInfo, wrong, device, CL_PROGRAM_BUILD_LOG, sizeof build_log, build_log, NULL);
    expect(build_log[strspn(build_log, " \t\r\n")], "a failed build has an empty log");
}

{% if run.has_callbacks or run.polls %}
/* The driver gets {{ patience }} seconds for what it must do by itself. */
#define SOON(condition, breach) do { \
    for (int tries = 0; tries < {{ patience }} * 1000 && !(condition); tries++) usleep(1000); \
    expect(condition, breach); \
} while (0)

{% endif %}
{% if run.has_callbacks %}
static struct callback {
    int is_set;
    cl_int status;             /* what it must get; a negative one stands for any error */
    const unsigned char *from; /* what it copies, if anything */
    unsigned char *to;
    size_t bytes;
    cl_event user_event; /* what it completes, if anything */
    _Atomic int is_taken, calls;
} callback[IDS];

void CL_CALLBACK on_event(cl_event command, cl_int state, void *data) {
    struct callback *own = data;
    (void)command;
    expect(own->status < 0 ? state < 0 : state == own->status, "a callback got a wrong status");
    if (!own->is_taken++) {
        if (own->bytes) memcpy(own->to, own->from, own->bytes);
        if (own->user_event) clSetUserEventStatus(own->user_event, CL_COMPLETE);
    }
    own->calls++;
}

void *new_callback(struct callback *own, struct callback work) {
    *own = work;
    return own;
}

{% if has_direct_calls %}
void CL_CALLBACK on_object(void *handle, void *data) { on_event(handle, CL_COMPLETE, data); }

void CL_CALLBACK on_svm_free(cl_command_queue own, cl_uint count, void **freed, void *data) {
    (void)count, (void)freed;
    on_object(own, data);
}

/* A native kernel. */
void CL_CALLBACK add_one(void *arguments) {
    struct { unsigned char *bytes; size_t count; } *buffer = arguments;
    for (size_t i = 0; i < buffer->count; i++) buffer->bytes[i]++;
}

{% endif %}

{% endif %}
{% if run.shares %}
/* While a block is shared virtual memory, its own memory is kept here. */
static _Thread_local unsigned char *set_aside[BLOCKS];

void allocate_shared(int block, cl_svm_mem_flags flags, size_t bytes) {
    set_aside[block] = host[block];
    host[block] = clSVMAlloc(context, flags, bytes, 0);
    require(host[block] && (uintptr_t)host[block] % 64 == 0 ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");
}

static void free_shared(int block) {
    if (!set_aside[block]) return;
    clSVMFree(context, host[block]);
    host[block] = set_aside[block];
    set_aside[block] = NULL;
}

{% endif %}
{% if run.printed %}
/* Makes the calls, and puts what the kernels print into a stage. */
static void collect_printed(void (*calls)(void), const struct memory *m) {
    FILE *file = tmpfile();
    int original = dup(1);
    if (!file || dup2(fileno(file), 1) < 0) perror("tmpfile"), exit(2);
    calls();
    fflush(NULL), dup2(original, 1), rewind(file);
    unsigned char *stage = memset(host[m->result] + m->guard, 0, m->bytes);
{% if run.printed.form == "Counts" %}
    for (int byte; (byte = getc(file)) != EOF;) ((uint32_t *)stage)[byte]++;
{% else %}
    size_t x = 0, y = 0;
    for (int byte; (byte = getc(file)) != EOF; putchar(byte)) {
        if (x < m->width && y < m->height) stage[y * m->width + x++] = byte;
        if (byte == '\n') x = 0, y++;
    }
{% endif %}
}

{% endif %}
{% if run.judged_events %}
/* An in-order queue starts a command only after the one before it has ended. */
static void check_times(cl_event command) {
    static _Thread_local cl_ulong last_end;
    cl_ulong start, end;
    CALL(clGetEventProfilingInfo, command, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    CALL(clGetEventProfilingInfo, command, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    if (start < last_end || end < start)
        FAULT("a launch ran from %.0f to %.0f ns, after one that ended at %.0f\n", (double)start, (double)end, (double)last_end);
    last_end = end;
}

{% endif %}
/* ---- The calls ---- */

static void set_up(void) {
{% for statement in run.set_up %}
    {{ statement }}
{% endfor %}
}

static void work(void) {
{% for statement in run.work %}
    {{ statement }}
{% endfor %}
{% for id in run.judged_events %}
    check_times(event[{{ id }}]);
{% endfor %}
}

static void release_everything(void) {
    finish_queues();
    for (int id = 0; id < IDS; id++)
        if (event[id]) RELEASE(clReleaseEvent, event[id]);
    for (int id = 0; id < IDS; id++)
        if (kernel[id]) RELEASE(clReleaseKernel, kernel[id]);
    for (int id = IDS - 1; id >= 0; id--)
        if (object[id]) RELEASE(clReleaseMemObject, object[id]);
    for (int id = 1; id < IDS; id++)
        if (queue[id]) RELEASE(clReleaseCommandQueue, queue[id]);
}

static void *run(void *unused) {
    queue[0] = main_queue;
    for (int id = 0; id < BLOCKS; id++) host[id] = allocate(&blocks[id]);
    set_up();
{% if run.threads > 1 %}
    /* All threads set their arguments before any launches. */
    static _Atomic int ready;
    for (ready++; ready < {{ run.threads }};) usleep(100);
{% endif %}
{% if run.printed %}
    collect_printed(work, &memory[{{ run.printed.memory }}]);
{% else %}
    work();
{% endif %}
    for (int id = 0; id < MEMORIES; id++) {
        if (memory[id].expected && !is_pinned[id]) check_values(&memory[id], host[memory[id].result]);
        check_for_stray_writes(&memory[id], host[memory[id].result]);
    }
    release_everything();
{% if run.shares %}
    for (int id = 0; id < BLOCKS; id++) free_shared(id);
{% endif %}
    for (int id = 0; id < BLOCKS; id++) check_bands(&blocks[id], host[id]);
{% if run.has_callbacks %}
    for (int id = 0; id < IDS; id++) expect(!callback[id].is_set || callback[id].calls == 1, "a callback did not come exactly once");
{% endif %}
    return unused;
}

{% endif %}
int main(int argc, char **argv) {
    const char *wanted = argc > 1 ? argv[1] : {{ device }};
    setvbuf(stdout, NULL, _IONBF, 0);
{% if saves_binaries %}
    save_binaries(wanted, argc > 1);
{% endif %}
    open_device(wanted, argc > 1);
    build_programs();
{% if run and run.threads > 1 %}
    pthread_t second;
    if (pthread_create(&second, NULL, run, NULL)) return 2;
    run(NULL);
    pthread_join(second, NULL);
{% elif run %}
    run(NULL);
{% endif %}
    puts(faults ? "the fault shows on this device" : "all is as expected on this device");
    /* As in clconform's own worker, the driver's exit handlers do not run. */
    _Exit(faults > 0);
}
