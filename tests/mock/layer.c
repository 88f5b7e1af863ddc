#include "layer.h"

cl_icd_dispatch real, mock;

int wants(const char *name) {
    size_t length = strlen(name);
    for (const char *word = getenv("MOCK"); word; word = strchr(word, ',')) {
        word += *word == ',';
        if (!strncmp(word, name, length) && (word[length] == ',' || !word[length])) return 1;
    }
    return 0;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_out) {
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && size < sizeof version)) return CL_INVALID_VALUE;
    if (value) memcpy(value, &version, sizeof version);
    if (size_out) *size_out = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *below, cl_uint *entries_out, const cl_icd_dispatch **ours) {
    *entries_out = sizeof mock / sizeof(void *);
    memcpy(&real, below, (entries < *entries_out ? entries : *entries_out) * sizeof(void *));
    mock = real;
    install();
    *ours = &mock;
    return CL_SUCCESS;
}
