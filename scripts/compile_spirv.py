#!/usr/bin/env python3
"""Compiles the kernels that kernels/spirv/modules.txt lists to SPIR-V, for 32-bit and 64-bit addresses.

On Debian 12: apt-get install clang-15 llvm-spirv-15 spirv-tools
"""

import os
import subprocess
from pathlib import Path

KERNELS = Path(__file__).resolve().parent.parent / "kernels"
CLANG = os.environ.get("CLANG", "clang-15")
LLVM_SPIRV = os.environ.get("LLVM_SPIRV", "llvm-spirv-15")
TARGETS = {32: "spir", 64: "spir64"}
# No multiply and add is fused, so that one module serves every math mode.
OPTIONS = ["-cl-std=CL1.2", "-O2", "-ffp-contract=off", "-fno-discard-value-names", "-I", "."]
# llvm-spirv 15 takes neither opaque pointers nor all that the optimiser emits, so optimising is left to the driver.
OPTIONS += ["-Xclang", "-no-opaque-pointers", "-Xclang", "-disable-llvm-passes"]


def compile_module(file: str, defines: list[str], target: str, module: Path) -> None:
    options = [*OPTIONS, *defines]
    clang = [CLANG, "-target", target, "-c", "-emit-llvm", "-o", "-", *options, file]
    bitcode = subprocess.run(clang, cwd=KERNELS, check=True, stdout=subprocess.PIPE).stdout
    # Kernels have had specialisation constants since SPIR-V 1.1.
    version = "1.1" if "__spirv_SpecConstant" in (KERNELS / file).read_text() else "1.0"
    translator = [LLVM_SPIRV, f"--spirv-max-version={version}", "--spirv-fp-contract=off", "-o", str(module)]
    subprocess.run(translator, input=bitcode, check=True)
    subprocess.run(["spirv-val", str(module)], check=True)


def main() -> None:
    for line in (KERNELS / "spirv/modules.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        name, file, *defines = line.split()
        for bits, target in TARGETS.items():
            compile_module(file, defines, target, KERNELS / f"spirv/{name}.{bits}.spv")


if __name__ == "__main__":
    main()
