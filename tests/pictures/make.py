"""Writes the files that src/pixels/files/tests.rs reads.

Needs numpy, opencv-python, Pillow, tifffile and OpenEXR. Run it in this folder.
"""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import OpenEXR
import tifffile
from numpy.typing import DTypeLike, NDArray
from PIL import Image


def counting(first: float, step: float, dtype: DTypeLike, channels: int = 1) -> NDArray[Any]:
    """A 3x2 image whose values count up."""
    shape = (2, 3) if channels == 1 else (2, 3, channels)
    return (first + step * np.arange(6 * channels)).reshape(shape).astype(dtype)


def main() -> None:
    floats = counting(-1, 0.25, np.float32)
    colours = counting(1, 1, np.uint8, 3)

    cv2.imwrite("opencv_f32.tiff", floats)
    cv2.imwrite("opencv_f64.tiff", floats.astype(np.float64))
    cv2.imwrite("opencv_i16.tiff", counting(-300, 100, np.int16))
    cv2.imwrite("opencv.bmp", colours[:, :, ::-1])

    Image.fromarray(floats).save("pillow_f32.tiff")
    Image.fromarray(counting(-70000, 1, np.int32)).save("pillow_i32.tiff")
    Image.fromarray(colours).save("pillow_big.tiff", big_tiff=True)
    Image.fromarray(colours).save("pillow.webp", lossless=True)
    Image.fromarray(colours * 13).save("pillow.jpg", quality=95)
    for name in ["one_bit.png", "one_bit.tiff"]:
        Image.fromarray(np.array([[True, False]])).save(name)
    palette = Image.frombytes("P", (2, 1), bytes([1, 0]))
    palette.putpalette([1, 2, 3, 4, 5, 6])
    palette.save("palette.png")
    Image.frombytes("CMYK", (2, 1), bytes([255, 0, 0, 0, 0, 0, 0, 255])).save("cmyk.tiff")

    planes = counting(300, 1, np.uint16, 3).transpose(2, 0, 1)
    tifffile.imwrite("planes.tiff", planes, photometric="rgb", planarconfig="separate", byteorder=">")

    OpenEXR.File({}, {"Y": floats}).write("grey.exr")
    OpenEXR.File({}, {"RGB": counting(-1, 0.25, np.float16, 3)}).write("half_colour.exr")

    np.save("bool.npy", np.array([True, False]))
    np.save("f16.npy", floats.astype(np.float16))
    np.save("u32.npy", counting(4e9, 1, np.uint32))
    np.save("i64_by_columns.npy", np.asfortranarray(counting(-5e9, 1, np.int64, 3)))
    np.save("u64_big_endian.npy", counting(5e9, 1, ">u8"))
    Path("ten_bits.ppm").write_bytes(b"P6\n3 2\n1023\n" + counting(359, 1, ">u2", 3).tobytes())


if __name__ == "__main__":
    main()
