// An OpenCL application for `capture` to watch. Each argument names something for it to do, in order.
// With -DBINARY_ONLY it has no way to build a source.

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define N 256
#define CHECK(call) check(call, __LINE__)
#define SET(kernel, index, value) CHECK(clSetKernelArg(kernel, index, sizeof value, &value))

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static const char *ADD = "kernel void add(global int *values, int step) { values[get_global_id(0)] += step; }";

static void check(cl_int status, int line) {
    if (status == CL_SUCCESS) return;
    printf("error %d in line %d\n", status, line);
    exit(9);
}

static cl_program from_source(const char *source) {
#ifdef BINARY_ONLY
    exit(8);
#else
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
#endif
}

static cl_program build(const char *source, const char *options) {
    cl_program program = from_source(source);
    CHECK(clBuildProgram(program, 1, &device, options, NULL, NULL));
    return program;
}

static cl_kernel kernel_of(cl_program program, const char *name) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK(status);
    return kernel;
}

static cl_mem counting_buffer(cl_mem_flags flags) {
    cl_int *values = malloc(N * sizeof *values);
    for (int i = 0; i < N; i++) values[i] = i;
    if (!(flags & CL_MEM_USE_HOST_PTR)) flags |= CL_MEM_COPY_HOST_PTR;
    return clCreateBuffer(context, flags, N * sizeof *values, values, NULL);
}

static void launch(cl_kernel kernel, size_t items, size_t group) {
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group ? &group : NULL, 0, NULL, NULL));
}

static void print(cl_mem buffer) {
    cl_uint *values = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, N * 4, 0, NULL, NULL, &status);
    CHECK(status);
    cl_uint sum = 0;
    for (int i = 0; i < N; i++) sum = sum * 31 + values[i];
    printf("%08x\n", sum);
    CHECK(clEnqueueUnmapMemObject(queue, buffer, values, 0, NULL, NULL));
    CHECK(clFinish(queue));
}

static cl_kernel adder(cl_program program, cl_mem values, cl_int step) {
    cl_kernel kernel = kernel_of(program, "add");
    SET(kernel, 0, values);
    SET(kernel, 1, step);
    return kernel;
}

static void add_with(cl_program program) {
    cl_mem values = counting_buffer(0);
    launch(adder(program, values, 1), N, 8);
    print(values);
}

static void add(void) { add_with(build(ADD, "")); }

// Three distinct launches, each made four times.
static void repeats(void) {
    cl_program program = build(ADD, "");
    cl_mem values = counting_buffer(0);
    for (int i = 0; i < 12; i++) launch(adder(program, values, 1 + i % 3), N, 8);
    print(values);
}

static void buffers(void) {
    mkdir("headers", 0777);
    FILE *header = fopen("headers/settings.h", "w");
    fputs("typedef struct { char shift; float gain; } Settings;\n", header);
    fclose(header);
    cl_program program = build(
        "#include \"settings.h\"\n"
        "kernel void scale(global const int *src, global uchar *dst, Settings settings, local int *tile,\n"
        "                  global const int *absent) {\n"
        "    int i = get_global_id(0) - get_global_offset(0), own = get_local_id(0);\n"
        "    tile[own] = src[i] + get_global_id(0);\n"
        "    barrier(CLK_LOCAL_MEM_FENCE);\n"
        "    *(global T *)(dst + 4 * i) = (tile[7 - own] + settings.shift) * settings.gain + (absent != 0);\n"
        "}\n"
        "kernel void fold(global const int *whole, global int *again, global int *part) {\n"
        "    int i = get_global_id(0);\n"
        "    part[i] += whole[i] * again[i];\n"
        "}\n",
        "-I headers -D T=float");
    unlink("headers/settings.h");

    struct { cl_char shift; cl_float gain; } settings = {3, 0.1f};
    cl_mem src = counting_buffer(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
    cl_mem dst = counting_buffer(CL_MEM_USE_HOST_PTR);
    cl_kernel scale = kernel_of(program, "scale");
    SET(scale, 0, src);
    SET(scale, 1, dst);
    SET(scale, 2, settings);
    CHECK(clSetKernelArg(scale, 3, 32, NULL));
    CHECK(clSetKernelArg(scale, 4, sizeof(cl_mem), NULL));
    size_t offset = 16, items = N, group = 8;
    CHECK(clEnqueueNDRangeKernel(queue, scale, 1, &offset, &items, &group, 0, NULL, NULL));
    print(dst);

    cl_mem whole = counting_buffer(CL_MEM_ALLOC_HOST_PTR);
    cl_buffer_region second_half = {N * 2, N * 2};
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &second_half, NULL);
    cl_kernel fold = kernel_of(program, "fold");
    SET(fold, 0, whole);
    SET(fold, 1, whole);
    SET(fold, 2, part);
    launch(fold, N / 2, 8);
    print(whole);
}

static void images(void) {
    cl_program program = build(
        "kernel void shift(read_only image3d_t src, sampler_t sampler, write_only image2d_t dst) {\n"
        "    int x = get_global_id(0), y = get_global_id(1);\n"
        "    write_imageui(dst, (int2)(x, y), read_imageui(src, sampler, (int4)(x - 1, y, 1, 0)));\n"
        "}\n",
        "");
    cl_uchar texels[8 * 4 * 2 * 4];
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = i;
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc volume = {CL_MEM_OBJECT_IMAGE3D, 8, 4, 2};
    cl_image_desc plane = {CL_MEM_OBJECT_IMAGE2D, 8, 4};
    cl_mem src = clCreateImage(context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, &format, &volume, texels, NULL);
    cl_mem dst = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &plane, NULL, NULL);
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    cl_kernel shift = kernel_of(program, "shift");
    SET(shift, 0, src);
    SET(shift, 1, sampler);
    SET(shift, 2, dst);
    CHECK(clEnqueueNDRangeKernel(queue, shift, 2, NULL, (size_t[]){8, 4}, NULL, 0, NULL, NULL));
    CHECK(clFinish(queue));
}

static sem_t called_back;

static void CL_CALLBACK launch_from_callback(cl_event event, cl_int state, void *kernel) {
    launch(kernel, N, 8);
    clFlush(queue);
    sem_post(&called_back);
}

static void *launch_from_thread(void *kernel) {
    launch(kernel, N, 8);
    return NULL;
}

static void events(void) {
    cl_program program = build(ADD, "");
    cl_command_queue_properties properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
    cl_command_queue unordered = clCreateCommandQueue(context, device, properties, NULL);
    cl_mem values = counting_buffer(0);

    // The launch waits for the host, and another queue overwrites its result as soon as it has run.
    cl_event gate = clCreateUserEvent(context, NULL), launched;
    size_t items = N, group = 8;
    cl_int seven = 7;
    CHECK(clEnqueueNDRangeKernel(unordered, adder(program, values, 1), 1, NULL, &items, &group, 1, &gate, &launched));
    CHECK(clEnqueueFillBuffer(queue, values, &seven, sizeof seven, 0, N * 4, 1, &launched, NULL));
    sem_init(&called_back, 0, 0);
    CHECK(clSetEventCallback(launched, CL_COMPLETE, launch_from_callback, adder(program, values, 2)));
    clFlush(unordered);
    clFlush(queue);
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    sem_wait(&called_back);
    CHECK(clWaitForEvents(1, &launched));

    cl_command_type type;
    cl_ulong end;
    CHECK(clGetEventInfo(launched, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    CHECK(clGetEventProfilingInfo(launched, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(launched));
    printf("command %x\n", type);

    pthread_t thread;
    pthread_create(&thread, NULL, launch_from_thread, adder(program, values, 3));
    pthread_join(thread, NULL);
    print(values);
}

static void flaws(void) {
    cl_program program = build(
        "kernel void writes_outside(global int *p) { p[get_global_id(0) + 1] = 5; }\n"
        "kernel void reads_outside(global int *p) { p[get_global_id(0)] = p[128]; }\n"
        "kernel void appends(global int *p) { p[atomic_inc(p) + 1] = get_global_id(0); }\n"
        "kernel void sees_groups(global int *p) { p[get_global_id(0)] = get_local_id(0); }\n"
        "kernel void races(global int *p) { p[get_global_id(0)] = p[get_global_id(0) + 1] * 3; }\n"
        "kernel void cancels(global float *p) { float x = 1.1f + get_global_id(0), square = x * x;\n"
        "                                       p[get_global_id(0)] = x * x - square; }\n"
        "kernel void shares(global int *p) { p[get_global_id(0)] = 1; }\n",
        "");
    // The kernels stray only into the rest of the parent, so that the application itself survives.
    cl_buffer_region first_half = {0, N * 2};
    const char *names[] = {"writes_outside", "reads_outside", "appends", "sees_groups", "races", "cancels"};
    size_t items[] = {N / 2, N / 2, 64, N / 2, 8, N / 2};
    for (int i = 0; i < 6; i++) {
        cl_mem part = clCreateSubBuffer(counting_buffer(0), 0, CL_BUFFER_CREATE_TYPE_REGION, &first_half, NULL);
        cl_kernel kernel = kernel_of(program, names[i]);
        SET(kernel, 0, part);
        launch(kernel, items[i], i == 3 ? 0 : 8);
    }
    cl_kernel shares = kernel_of(program, "shares");
    void *other = clSVMAlloc(context, CL_MEM_READ_WRITE, N * 4, 0);
    CHECK(clSetKernelArgSVMPointer(shares, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, N * 4, 0)));
    CHECK(clSetKernelExecInfo(shares, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof other, &other));
    launch(shares, N, 8);
    CHECK(clFinish(queue));
}

static void linked(void) {
    cl_program header = from_source("int more(int value);");
    const char *name = "more.h";
    cl_program parts[] = {
        from_source("#include \"more.h\"\nkernel void add(global int *p, int step) { p[get_global_id(0)] += more(K); }"),
        from_source("int more(int value) { return value * K; }"),
    };
    CHECK(clCompileProgram(parts[0], 1, &device, "-DK=2", 1, &header, &name, NULL, NULL));
    CHECK(clCompileProgram(parts[1], 1, &device, "-DK=3", 0, NULL, NULL, NULL, NULL));
    add_with(clLinkProgram(context, 1, &device, "", 2, parts, NULL, NULL, NULL));
}

// Loads the binary that an earlier start saved, or else builds the source and saves it.
static void cached(void) {
    static unsigned char room[1 << 22];
    const unsigned char *binary = room;
    FILE *file = fopen("cache.bin", "rb");
    size_t size = file ? fread(room, 1, sizeof room, file) : 0;
    cl_program program = size ? clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL) : NULL;
    if (program) {
        CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
    } else {
        program = build(ADD, "");
        CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        file = fopen("cache.bin", "wb");
        fwrite(room, 1, size, file);
        fclose(file);
    }
    add_with(program);
}

// These two go on without OpenCL, and say nothing.
static void broken(void) { clBuildProgram(from_source("kernel void k() { misspelt(); }"), 1, &device, "-w", NULL, NULL); }
static void rejected(void) {
    cl_kernel kernel = adder(build(ADD, ""), counting_buffer(0), 1);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){1 << 20}, (size_t[]){1 << 20}, 0, NULL, NULL);
}

static void idle(void) {
    puts("idle");
    sleep(600);
}

int main(int count, char **words) {
    setbuf(stdout, NULL);
    cl_platform_id platform;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
#define TASK(name) if (!strcmp(words[i], #name)) name();
    for (int i = 1; i < count; i++) {
        TASK(add) TASK(repeats) TASK(buffers) TASK(images) TASK(events) TASK(flaws) TASK(linked) TASK(cached)
        TASK(broken) TASK(rejected) TASK(idle) TASK(abort)
    }
}
