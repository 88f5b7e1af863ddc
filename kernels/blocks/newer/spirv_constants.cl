// Only for scripts/compile_spirv.py: llvm-spirv turns each of these calls into a specialisation constant.

int __attribute__((overloadable)) __spirv_SpecConstant(int id, int value);
uchar __attribute__((overloadable)) __spirv_SpecConstant(int id, uchar value);
ushort __attribute__((overloadable)) __spirv_SpecConstant(int id, ushort value);
float __attribute__((overloadable)) __spirv_SpecConstant(int id, float value);
bool __attribute__((overloadable)) __spirv_SpecConstant(int id, bool value);

kernel void spirv_constants(global uint *dst) {
    dst[0] = __spirv_SpecConstant(1, 7);
    dst[1] = __spirv_SpecConstant(2, (uchar)8);
    dst[2] = __spirv_SpecConstant(3, (ushort)9);
    dst[3] = as_uint(__spirv_SpecConstant(4, 1.5f));
    dst[4] = __spirv_SpecConstant(5, (bool)false);
    dst[5] = __spirv_SpecConstant(6, 11);
}
