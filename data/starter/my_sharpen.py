"""The reference for my_sharpen.cl. clconform runs it once for each point."""

import json
import sys
from pathlib import Path

import numpy as np


def main(folder: Path) -> None:
    amount = json.loads((folder / "params.json").read_text())["amount"]
    # An input has the shape (height, width, channels).
    src = np.load(folder / "src.npy").astype(np.int32)
    padded = np.pad(src, [(0, 0), (1, 1), (0, 0)], mode="edge")
    edge = 2 * src - padded[:, :-2] - padded[:, 2:]
    np.save(folder / "dst.npy", np.clip(src + amount * edge, 0, 255).astype(np.uint8))


if __name__ == "__main__":
    main(Path(sys.argv[-1]))
