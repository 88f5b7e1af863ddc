//! Files as OpenCV, Pillow, tifffile, OpenEXR, FFmpeg and NumPy save them. tests/pictures/make.py wrote them.

use super::*;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(name)).unwrap()
}

fn decode(name: &str, bytes: &[u8]) -> Result<Image> {
    if name.ends_with(".npy") { decode_npy(bytes) } else { decode_picture(bytes) }
}

fn numbers(image: &Image) -> Vec<f64> {
    (0..image.shape().len()).map(|index| image.number(index)).collect()
}

/// Each file is 3x2, and its values count up from `first` in steps of `step`.
const COUNTING: [(&str, usize, Depth, f64, f64); 29] = [
    ("opencv_f32.tiff", 1, Depth::F32, -1.0, 0.25),
    ("pillow_f32.tiff", 1, Depth::F32, -1.0, 0.25),
    ("opencv_f64.tiff", 1, Depth::F64, -1.0, 0.25),
    ("opencv_i16.tiff", 1, Depth::I16, -300.0, 100.0),
    ("pillow_i32.tiff", 1, Depth::I32, -70000.0, 1.0),
    ("pillow_big.tiff", 3, Depth::U8, 1.0, 1.0),
    ("planes.tiff", 3, Depth::U16, 300.0, 1.0),
    ("tiled_planes.tiff", 3, Depth::U16, 300.0, 1.0),
    ("fourth_band.tiff", 4, Depth::U8, 1.0, 1.0),
    ("six_planes_big.tiff", 6, Depth::F32, -1.0, 0.25),
    ("zstd.tiff", 3, Depth::U16, 300.0, 1.0),
    ("webp.tiff", 3, Depth::U8, 1.0, 1.0),
    ("palette.tiff", 3, Depth::U8, 1.0, 1.0),
    ("palette_of_16_bits.tiff", 3, Depth::U16, 300.0, 1.0),
    ("lowest_bit_first.tiff", 3, Depth::U8, 1.0, 1.0),
    ("opencv.pfm", 3, Depth::F32, -1.0, 0.25),
    ("big_endian.pfm", 1, Depth::F32, -1.0, 0.25),
    ("layer.exr", 4, Depth::F32, -1.0, 0.25),
    ("layers.exr", 7, Depth::F32, -1.0, 0.25),
    ("lower_case.exr", 4, Depth::F32, -1.0, 0.25),
    ("opencv.bmp", 3, Depth::U8, 1.0, 1.0),
    ("pillow.webp", 3, Depth::U8, 1.0, 1.0),
    ("grey.exr", 1, Depth::F32, -1.0, 0.25),
    ("half_colour.exr", 3, Depth::F32, -1.0, 0.25),
    ("f16.npy", 1, Depth::F16, -1.0, 0.25),
    ("u32.npy", 1, Depth::U32, 4e9, 1.0),
    ("i64_by_columns.npy", 3, Depth::I64, -5e9, 1.0),
    ("u64_big_endian.npy", 1, Depth::U64, 5e9, 1.0),
    ("ten_bits.ppm", 3, Depth::U16, 359.0, 1.0),
];

#[test]
fn files_give_their_stored_values() {
    for (name, channels, depth, first, step) in COUNTING {
        let image = decode(name, &fixture(name)).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        assert_eq!(image.shape(), Shape::new(3, 2, channels, depth), "{name}");
        assert_eq!(numbers(&image), Vec::from_iter((0..6 * channels).map(|i| first + step * i as f64)), "{name}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_or_gives_the_same_values() {
    for (name, ..) in COUNTING {
        let bytes = fixture(name);
        let whole = decode(name, &bytes).unwrap();
        for length in 0..bytes.len() {
            assert!(decode(name, &bytes[..length]).ok().is_none_or(|image| image == whole), "{name} at {length}");
        }
    }
}

#[test]
fn a_pnm_file_is_not_stretched_to_the_full_range() {
    let table: [(&[u8], [f64; 2]); 8] = [
        (b"P5\n2 1\n4095\n\x01\x67\x0f\xff", [359.0, 4095.0]),
        (b"P2\n# a comment\n2 1\n1023\n359 7\n", [359.0, 7.0]),
        (b"P2\n2 1\n1023 # after the maximum\n359 # among the values\n7\n", [359.0, 7.0]),
        (b"P1\n2 1\n# 0 0\n1 0\n", [0.0, 255.0]),
        (b"P5 2 1 100 #\n", [35.0, 10.0]),
        (b"P5 2 1 100 \x0a\x64", [10.0, 100.0]),
        (b"P7\nWIDTH 2\nHEIGHT 1\nDEPTH 1\nMAXVAL 1023\nTUPLTYPE GRAYSCALE\nENDHDR\n\x01\x67\0\x07", [359.0, 7.0]),
        (b"P1\n2 1\n1 0\n", [0.0, 255.0]),
    ];
    for (bytes, values) in table {
        assert_eq!(numbers(&decode_picture(bytes).unwrap()), values);
    }
}

#[test]
fn what_has_no_depth_of_ours_is_converted_as_the_manual_says() {
    let table: [(&str, &[f64]); 8] = [
        ("bool.npy", &[1.0, 0.0]),
        ("one_bit.png", &[255.0, 0.0]),
        ("one_bit.tiff", &[255.0, 0.0]),
        ("fax.tiff", &[255.0, 0.0]),
        ("four_bits.tiff", &[17.0, 255.0, 0.0, 34.0, 51.0, 68.0]),
        ("cmyk_and_alpha.tiff", &[0.0, 255.0, 255.0, 7.0, 0.0, 0.0, 0.0, 9.0]),
        ("palette.png", &[4.0, 5.0, 6.0, 1.0, 2.0, 3.0]),
        ("cmyk.tiff", &[0.0, 255.0, 255.0, 0.0, 0.0, 0.0]),
    ];
    for (name, values) in table {
        assert_eq!(numbers(&decode(name, &fixture(name)).unwrap()), values, "{name}");
    }
}

#[test]
fn tiles_of_each_plane_go_to_their_own_place() {
    let ramps = Image::from_fn(Shape::new(35, 18, 3, Depth::U8), |x, y, c| (x + 3 * y + 80 * c) as u8);
    for name in ["many_tiles.tiff", "lzw_tiles.tiff"] {
        assert!(decode_picture(&fixture(name)).unwrap() == ramps, "{name}");
    }
}

#[test]
fn a_tiff_in_ycbcr_gives_its_colours() {
    for name in ["jpeg_ycbcr.tiff", "ffmpeg_ycbcr.tiff"] {
        let image = decode_picture(&fixture(name)).unwrap();
        assert_eq!(image.shape(), Shape::new(18, 10, 3, Depth::U8), "{name}");
        let is_close = |(value, wanted): (&f64, &f64)| (value - wanted).abs() <= 2.0;
        assert!(numbers(&image).iter().zip([200.0, 90.0, 30.0].iter().cycle()).all(is_close), "{name}");
    }
}

#[test]
fn a_form_that_cannot_be_read_is_named() {
    let table = [
        (fixture("lzma.tiff"), "LZMA compression"),
        (fixture("twelve_bits.tiff"), "unsigned samples of 12 bits"),
        (fixture("lab.tiff"), "CIELab"),
        (fixture("ffmpeg_subsampled.tiff"), "subsampled YCbCr"),
        (fixture("sparse.tiff"), "sparse"),
        (b"GIF89a".to_vec(), "Gif"),
    ];
    for (bytes, form) in table {
        let error = decode_picture(&bytes).unwrap_err().to_string();
        assert!(error.contains(form), "{error}");
    }
}

#[test]
fn a_jpeg_may_have_data_after_its_end_but_must_reach_it() {
    let jpeg = fixture("pillow.jpg");
    let cut = &jpeg[..jpeg.len() - 8];
    let with_trailer = [&jpeg, cut].concat();
    assert_eq!(decode_picture(&with_trailer).unwrap(), decode_picture(&jpeg).unwrap());
    assert!(decode_picture(cut).unwrap_err().to_string().contains("truncated"));
}

#[test]
fn an_81_megapixel_photograph_of_four_floats_is_within_the_limits() {
    assert!(checked(Shape::new(11_000, 7_400, 4, Depth::F32)).is_ok());
    let too_large = decode_picture(b"P5 60000 60000 255 ").unwrap_err();
    assert!(too_large.to_string().contains("over the limit"), "{too_large}");
}
