"""Writes the files that src/pixels/files/tests.rs reads.

Needs numpy, opencv-python, Pillow, tifffile, imagecodecs, OpenEXR and ffmpeg. Run it in this folder.
"""

import subprocess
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


def write_tiff_forms() -> None:
    colours = counting(1, 1, np.uint8, 3)
    deep = counting(300, 1, np.uint16, 3)
    planar: dict[str, Any] = {"photometric": "rgb", "planarconfig": "separate", "compression": "zlib"}
    tifffile.imwrite("tiled_planes.tiff", deep.transpose(2, 0, 1), tile=(16, 16), **planar)
    c, y, x = np.indices((3, 18, 35))
    ramps = (x + 3 * y + 80 * c).astype(np.uint8)
    tifffile.imwrite("many_tiles.tiff", ramps, tile=(16, 16), predictor=True, **planar)
    tifffile.imwrite("lzw_tiles.tiff", ramps, tile=(16, 32), **(planar | {"compression": "lzw"}))
    six = counting(-1, 0.25, np.float32, 6).transpose(2, 0, 1)
    tifffile.imwrite("six_planes_big.tiff", six, bigtiff=True, byteorder=">", extrasamples=[0, 0, 0], **planar)
    tifffile.imwrite("fourth_band.tiff", counting(1, 1, np.uint8, 4), photometric="rgb", extrasamples=[0])
    tifffile.imwrite("zstd.tiff", deep, photometric="rgb", compression="zstd", predictor=True)
    tifffile.imwrite("webp.tiff", colours, photometric="rgb", compression="webp", compressionargs={"lossless": True})
    tifffile.imwrite("four_bits.tiff", np.array([[1, 15, 0], [2, 3, 4]], np.uint8), bitspersample=4)
    inks = np.array([[[255, 0, 0, 0, 7], [0, 0, 0, 255, 9]]], np.uint8)
    tifffile.imwrite("cmyk_and_alpha.tiff", inks, photometric="separated", planarconfig="contig", extrasamples=[2])

    indices = counting(0, 1, np.uint8)
    palette = Image.frombytes("P", (3, 2), indices.tobytes())
    palette.putpalette(colours.tobytes())
    palette.save("palette.tiff")
    colormap = np.zeros((3, 256), np.uint16)
    colormap[:, :6] = deep.reshape(6, 3).T
    tifffile.imwrite("palette_of_16_bits.tiff", indices, colormap=colormap)
    Image.fromarray(colours).save("lowest_bit_first.tiff", compression="tiff_lzw", tiffinfo={266: 2})
    Image.fromarray(np.array([[True, False]])).save("fax.tiff", compression="group4", tiffinfo={266: 2})

    orange = np.full((10, 18, 3), [200, 90, 30], np.uint8)
    tifffile.imwrite("jpeg_ycbcr.tiff", orange, compression="jpeg", subsampling=(2, 2))
    for name, layout in [("ffmpeg_ycbcr.tiff", "yuv444p"), ("ffmpeg_subsampled.tiff", "yuv420p")]:
        command = f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 18x10 -i - -pix_fmt {layout} {name}"
        subprocess.run(command.split(), input=orange.tobytes(), check=True)

    tifffile.imwrite("lzma.tiff", indices, compression="lzma")
    tifffile.imwrite("twelve_bits.tiff", indices.astype(np.uint16), bitspersample=12)
    tifffile.imwrite("lab.tiff", colours, photometric="cielab")
    tiles = iter([np.ones((16, 16), np.uint8), None])
    tifffile.imwrite("sparse.tiff", tiles, shape=(16, 32), dtype=np.uint8, tile=(16, 16))


def write_exr_layers() -> None:
    layer = [f"ViewLayer.Combined.{channel}" for channel in "RGBA"]
    normals = [f"ViewLayer.Normal.{axis}" for axis in "XYZ"]
    words = ["rgba.red", "rgba.green", "rgba.blue", "rgba.alpha"]
    for file, names in [("layer.exr", layer), ("layers.exr", layer + normals), ("lower_case.exr", words)]:
        values = counting(-1, 0.25, np.float32, len(names))
        OpenEXR.File({}, {name: values[:, :, c].copy() for c, name in enumerate(names)}).write(file)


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

    write_tiff_forms()
    write_exr_layers()
    cv2.imwrite("opencv.pfm", counting(-1, 0.25, np.float32, 3)[:, :, ::-1])
    Path("big_endian.pfm").write_bytes(b"Pf\n3 2\n1.0\n" + floats[::-1].astype(">f4").tobytes())

    np.save("bool.npy", np.array([True, False]))
    np.save("f16.npy", floats.astype(np.float16))
    np.save("u32.npy", counting(4e9, 1, np.uint32))
    np.save("i64_by_columns.npy", np.asfortranarray(counting(-5e9, 1, np.int64, 3)))
    np.save("u64_big_endian.npy", counting(5e9, 1, ">u8"))
    Path("ten_bits.ppm").write_bytes(b"P6\n3 2\n1023\n" + counting(359, 1, ">u2", 3).tobytes())


if __name__ == "__main__":
    main()
