// An application on shared virtual memory. It takes its kernels from a SPIR-V file if it is given one.
// `scale` gets a pointer into the middle of an allocation, and `follow` gets memory that holds a pointer.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define N 256

static const char *source =
    "kernel void scale(global const int *src, global int *dst) { int x = get_global_id(0); dst[x] = 3 * src[x - 1]; }\n"
    "kernel void follow(global void *src, global int *dst) { dst[get_global_id(0)] = **(global int *global *)src; }\n";

static cl_command_queue queue;

static void launch(cl_program program, const char *name, size_t items, void *first, void *second) {
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArgSVMPointer(kernel, 0, first);
    if (second) clSetKernelArgSVMPointer(kernel, 1, second);
    if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL) || clFinish(queue)) exit(7);
}

int main(int count, char **words) {
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 9;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
    int *src = clSVMAlloc(context, flags, 2 * N * sizeof(int), 0), *dst = clSVMAlloc(context, flags, N * sizeof(int), 0);
    for (int i = 0; i < 2 * N; i++) src[i] = i * i;

    if (count > 1) {
        static char module[1 << 16];
        size_t bytes = fread(module, 1, sizeof module, fopen(words[1], "rb"));
        cl_program program = clCreateProgramWithIL(context, module, bytes, NULL);
        clSetProgramSpecializationConstant(program, 1, sizeof(int), &(int){-5});
        if (clBuildProgram(program, 1, &device, "", NULL, NULL)) return 8;
        launch(program, "spirv_constants", 1, dst, NULL);
    } else {
        cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
        if (clBuildProgram(program, 1, &device, "", NULL, NULL)) return 8;
        launch(program, "scale", N, src + 3, dst);
        *(int **)src = src + 9;
        launch(program, "follow", 1, src, dst);
    }
    printf("%d %d\n", dst[0], dst[5]);
    clSVMFree(context, src);
    clSVMFree(context, dst);
}
