/* Subtle faults in commands on buffers and images. None shows in a plain, whole transfer. */
#include "layer.h"
#include <stdint.h>

#define WAITS cl_uint count, const cl_event *list, cl_event *event
#define LARGE (1 << 20)
#define COPY_OF(triple) {triple[0], triple[1], triple[2]}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    const cl_mem_flags either = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    if (wants("host_pointer_copied") && flags & CL_MEM_USE_HOST_PTR) flags ^= either;
    if (wants("host_pointer_kept") && flags & CL_MEM_COPY_HOST_PTR) flags = (flags ^ either) & ~CL_MEM_ALLOC_HOST_PTR;
    if (wants("host_pointer_rounded") && flags & CL_MEM_USE_HOST_PTR) host = (void *)((uintptr_t)host & ~(uintptr_t)63);
    if (wants("no_access_is_empty") && flags & CL_MEM_HOST_NO_ACCESS) host = calloc(size, 1);
    if (wants("read_only_is_writable")) flags &= ~CL_MEM_HOST_READ_ONLY;
    return real.clCreateBuffer(context, flags, size, host, status);
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *info, cl_int *status) {
    cl_buffer_region region = *(const cl_buffer_region *)info;
    if (wants("sub_buffer_origin_rounded")) region.origin &= ~(size_t)511;
    return real.clCreateSubBuffer(parent, flags, type, &region, status);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *host, WAITS) {
    if (wants("read_offset_rounded")) offset &= ~(size_t)3;
    if (wants("read_overruns") && (uintptr_t)host % 16) memset((char *)host + size, 0, -(uintptr_t)((char *)host + size) % 64);
    return real.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, count, list, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, const void *host, WAITS) {
    if (wants("write_loses_tail") && offset && size > 16) size &= ~(size_t)3;
    if (wants("large_write_loses_tail") && offset && size > LARGE) size &= ~(size_t)3;
    return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, count, list, event);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size, WAITS) {
    if (wants("copy_loses_tail") && size > 16) size &= ~(size_t)1;
    return real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, count, list, event);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t length, size_t offset, size_t size, WAITS) {
    if (wants("widest_pattern_cut") && length == 128) length = 64;
    if (wants("fill_loses_tail") && length == 2) size &= ~(size_t)3;
    return real.clEnqueueFillBuffer(queue, buffer, pattern, length, offset, size, count, list, event);
}

static cl_int read_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin, const size_t *host_origin,
                        const size_t *region, size_t row, size_t slice, size_t host_row, size_t host_slice, void *host, WAITS) {
    size_t corner[] = COPY_OF(host_origin);
    if (wants("read_rect_host_origin")) corner[2] = 0;
    return real.clEnqueueReadBufferRect(queue, buffer, blocks, origin, corner, region, row, slice, host_row, host_slice, host,
                                        count, list, event);
}

static cl_int write_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin, const size_t *host_origin,
                         const size_t *region, size_t row, size_t slice, size_t host_row, size_t host_slice, const void *host, WAITS) {
    if (wants("write_rect_slice_pitch")) host_slice = 0;
    return real.clEnqueueWriteBufferRect(queue, buffer, blocks, origin, host_origin, region, row, slice, host_row, host_slice, host,
                                         count, list, event);
}

static cl_int copy_rect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin,
                        const size_t *region, size_t from_row, size_t from_slice, size_t to_row, size_t to_slice, WAITS) {
    if (wants("copy_rect_row_pitch") && to_row && !to_slice) to_row = from_row;
    return real.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, from_row, from_slice, to_row, to_slice,
                                        count, list, event);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset, size_t size,
                        WAITS, cl_int *status) {
    if (wants("map_offset_rounded") && flags == CL_MAP_WRITE_INVALIDATE_REGION) offset &= ~(size_t)3;
    void *address = real.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, count, list, event, status);
    if (wants("map_write_discards") && flags == CL_MAP_WRITE) memset(address, 0, size);
    return address;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *wanted,
                           void *host, cl_int *status) {
    cl_image_desc description = *wanted;
    if (wants("host_slice_pitch")) description.image_slice_pitch = 0;
    if (wants("image_leaves_buffer") && description.buffer) {
        description.buffer = NULL;
        description.image_type = CL_MEM_OBJECT_IMAGE1D;
    }
    return real.clCreateImage(context, flags, format, &description, host, status);
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height,
                              size_t pitch, void *host, cl_int *status) {
    return real.clCreateImage2D(context, flags, format, width, height, wants("legacy_row_pitch") ? 0 : pitch, host, status);
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin, const size_t *region,
                         size_t row, size_t slice, void *host, WAITS) {
    if (wants("read_image_row_pitch")) row = 0;
    return real.clEnqueueReadImage(queue, image, blocks, origin, region, row, slice, host, count, list, event);
}

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin, const size_t *region,
                          size_t row, size_t slice, const void *host, WAITS) {
    size_t corner[] = COPY_OF(origin);
    if (wants("write_image_origin")) corner[2] = 0;
    return real.clEnqueueWriteImage(queue, image, blocks, corner, region, row, slice, host, count, list, event);
}

static cl_int copy_image(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin,
                         const size_t *region, WAITS) {
    if (wants("copy_image_origin")) from_origin = to_origin;
    return real.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, count, list, event);
}

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin, const size_t *region, WAITS) {
    size_t extent[] = COPY_OF(region);
    if (wants("fill_image_loses_a_column")) extent[0] &= ~(size_t)1;
    return real.clEnqueueFillImage(queue, image, colour, origin, extent, count, list, event);
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags, const size_t *origin,
                       const size_t *region, size_t *row, size_t *slice, WAITS, cl_int *status) {
    void *address = real.clEnqueueMapImage(queue, image, blocks, flags, origin, region, row, slice, count, list, event, status);
    if (wants("map_image_row_pitch")) *row = 4 * region[0];
    return address;
}

static cl_int image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin, const size_t *region,
                              size_t offset, WAITS) {
    if (wants("to_buffer_offset_rounded")) offset &= ~(size_t)15;
    return real.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset, count, list, event);
}

static cl_int buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset, const size_t *origin,
                              const size_t *region, WAITS) {
    size_t corner[] = COPY_OF(origin);
    if (wants("from_buffer_origin")) corner[1] = 0;
    return real.clEnqueueCopyBufferToImage(queue, buffer, image, offset, corner, region, count, list, event);
}

void install(void) {
    mock.clCreateBuffer = create_buffer;
    mock.clCreateSubBuffer = create_sub_buffer;
    mock.clEnqueueReadBuffer = read_buffer;
    mock.clEnqueueWriteBuffer = write_buffer;
    mock.clEnqueueCopyBuffer = copy_buffer;
    mock.clEnqueueFillBuffer = fill_buffer;
    mock.clEnqueueReadBufferRect = read_rect;
    mock.clEnqueueWriteBufferRect = write_rect;
    mock.clEnqueueCopyBufferRect = copy_rect;
    mock.clEnqueueMapBuffer = map_buffer;
    mock.clCreateImage = create_image;
    mock.clCreateImage2D = create_image_2d;
    mock.clEnqueueReadImage = read_image;
    mock.clEnqueueWriteImage = write_image;
    mock.clEnqueueCopyImage = copy_image;
    mock.clEnqueueFillImage = fill_image;
    mock.clEnqueueMapImage = map_image;
    mock.clEnqueueCopyImageToBuffer = image_to_buffer;
    mock.clEnqueueCopyBufferToImage = buffer_to_image;
}
