/* An OpenCL layer that makes a sound driver modest or faulty. `Sandbox::with_mock` builds layer.c with one other
   file of this folder, and names the wanted behaviours in the variable MOCK. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

/* The driver's functions, and those that the application gets. */
extern cl_icd_dispatch real, mock;

/* Whether MOCK, a list with commas, has this name. */
int wants(const char *name);

/* The other file defines this. It replaces entries of `mock`. */
void install(void);
