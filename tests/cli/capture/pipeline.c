// An application that builds k.cl and launches the kernels that its arguments name, once for each frame of a video.
// Each kernel gets 1024 floats and an output of as many bytes. With a `+` before its name, it gets a copy of the last
// output in place of the floats. If a kernel does not build or launch, the application silently does without it.
//
// Variables: OPTIONS for the build, SEED for the floats, BLACK for how many black frames come first, and SPARE for
// how many denormals follow the floats in their buffer.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define N 1024

static int number(const char *variable) { return getenv(variable) ? atoi(getenv(variable)) : 0; }

static cl_mem frame(cl_context context, int is_black) {
    size_t count = N + number("SPARE");
    float *values = malloc(count * sizeof *values);
    unsigned state = 1 + number("SEED");
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        values[i] = i >= N ? 1e-42f * (1 + (getpid() + i) % 999) : is_black ? 0 : (state >> 8) / 16777216.0f;
    }
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, NULL);
}

int main(int count, char **names) {
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 9;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    if (clRetainContext(context)) return 7;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

    static char text[1 << 16];
    const char *source = text;
    if (!fread(text, 1, sizeof text - 1, fopen("k.cl", "r"))) return 8;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, getenv("OPTIONS"), NULL, NULL)) return 0;

    for (int index = 0; index <= number("BLACK"); index++) {
        cl_mem floats = frame(context, index < number("BLACK")), last = NULL;
        for (int i = 1; i < count; i++) {
            cl_mem src = floats, dst = clCreateBuffer(context, 0, N * 4, NULL, NULL);
            clEnqueueFillBuffer(queue, dst, "", 1, 0, N * 4, 0, NULL, NULL);
            if (names[i][0] == '+') {
                src = frame(context, 1);
                clEnqueueCopyBuffer(queue, last, src, 0, 0, N * 4, 0, NULL, NULL);
            }
            cl_kernel kernel = clCreateKernel(program, names[i] + (names[i][0] == '+'), NULL);
            clSetKernelArg(kernel, 0, sizeof src, &src);
            clSetKernelArg(kernel, 1, sizeof dst, &dst);
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){N}, (size_t[]){64}, 0, NULL, NULL);
            last = dst;
        }
        clFinish(queue);
    }
}
