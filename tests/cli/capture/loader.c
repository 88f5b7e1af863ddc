// Starts the layer in OPENCL_LAYERS as Khronos's loader does, over a table of functions that are never called.
#include <dlfcn.h>
#include <stdlib.h>

int main(void) {
    void *layer = dlopen(getenv("OPENCL_LAYERS"), RTLD_NOW);
    int (*start)(unsigned, void **, unsigned *, void ***, void *) = dlsym(layer, "clInitLayerWithProperties");
    int (*stop)(void) = dlsym(layer, "clDeinitLayer");
    void *below[149], **table;
    unsigned entries;
    for (int i = 0; i < 149; i++) below[i] = below;
    // The 59th function is clEnqueueNDRangeKernel.
    return !start || !stop || start(149, below, &entries, &table, NULL) || table[59] == below || stop();
}
