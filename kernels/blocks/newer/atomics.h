// The atomic functions of C11, in the form that a CLC_FORM_ macro names.
#pragma once
#include "rows.h"

#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define CLC_GROUPS 64
#define CLC_GROUP_ITEMS 32

// What follows the operands: of a function that loads, of one that stores, and of one that does both.
#if defined(CLC_FORM_ACQ_REL)
#define CLC_ON_LOAD , memory_order_acquire
#define CLC_ON_STORE , memory_order_release
#define CLC_ON_BOTH , memory_order_acq_rel
#elif defined(CLC_FORM_SEQ_CST)
#define CLC_ON_LOAD , memory_order_seq_cst
#elif defined(CLC_FORM_IMPLICIT)
#define CLC_ON_LOAD
#else
#define CLC_ON_LOAD , memory_order_relaxed
#endif
#ifndef CLC_ON_STORE
#define CLC_ON_STORE CLC_ON_LOAD
#define CLC_ON_BOTH CLC_ON_LOAD
#endif

#if defined(CLC_FORM_WORK_GROUP)
#define CLC_SCOPE , memory_scope_work_group
#elif defined(CLC_FORM_ALL_DEVICES)
#define CLC_SCOPE , memory_scope_all_svm_devices
#elif defined(CLC_FORM_SEQ_CST)
#define CLC_SCOPE , memory_scope_device
#else
#define CLC_SCOPE
#endif

#ifdef CLC_FORM_IMPLICIT
#define CLC_CALL(function, arguments) function arguments
#else
#define CLC_CALL(function, arguments) function##_explicit arguments
#endif

#define CLC_LOAD(cell) CLC_CALL(atomic_load, (cell CLC_ON_LOAD CLC_SCOPE))
#define CLC_STORE(cell, value) CLC_CALL(atomic_store, (cell, value CLC_ON_STORE CLC_SCOPE))
// A driver may make a function's name a macro, so only its last word is handed on.
#define CLC_FETCH(key, cell, value) CLC_CALL(atomic_fetch##key, (cell, value CLC_ON_BOTH CLC_SCOPE))
#define CLC_EXCHANGE(cell, value) CLC_CALL(atomic_exchange, (cell, value CLC_ON_BOTH CLC_SCOPE))
#define CLC_COMPARE(kind, cell, expected, value) \
    CLC_CALL(atomic_compare_exchange##kind, (cell, expected, value CLC_ON_BOTH CLC_ON_LOAD CLC_SCOPE))
#define CLC_SET(flag) CLC_CALL(atomic_flag_test_and_set, (flag CLC_ON_BOTH CLC_SCOPE))
#define CLC_CLEAR(flag) CLC_CALL(atomic_flag_clear, (flag CLC_ON_STORE CLC_SCOPE))
