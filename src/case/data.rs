//! Raw data: little-endian values in tight rows, with no header, and perhaps compressed with gzip.
//!
//! Snapshots and captured inputs are *stored* in one folder under their digests, so equal data is there once.

use crate::folder::{Folder, has_extension, write_file};
use crate::limits;
use crate::pixels::{Image, Shape};
use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use std::io::{Read, Write};
use std::path::Path;

/// For any file that holds an image. A header, or compressing noise, adds a little.
pub(super) const MOST_FILE_BYTES: u64 = limits::IMAGE_BYTES as u64 + (1 << 20);

pub fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// Where data with this digest is stored, relative to the case file.
pub fn file(digest: &str) -> String {
    format!("snapshots/data/{digest}.gz")
}

/// Stores `bytes` unless they are there already, and returns their path from `case_folder`.
pub fn store(case_folder: &Path, bytes: &[u8]) -> Result<String> {
    let name = file(&digest(bytes));
    let path = case_folder.join(&name);
    // A file that is there but damaged is written again.
    let is_there = read_bytes(&Folder::CURRENT, &path, bytes.len()).is_ok_and(|stored| stored == bytes);
    if !is_there {
        // Higher levels take several times as long, and gain little on pixels.
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
        encoder.write_all(bytes)?;
        write_file(&path, encoder.finish()?)?;
    }
    Ok(name)
}

pub(super) fn is_raw(path: &Path) -> bool {
    ["raw", "bin", "gz"].iter().any(|extension| has_extension(path, extension))
}

/// The digest that a stored file's name promises.
pub(super) fn promised_digest(path: &Path) -> Option<&str> {
    let stem = path.file_stem()?.to_str()?;
    let is_digest = stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_digest && path.ends_with(file(stem))).then_some(stem)
}

pub(super) fn read(folder: &Folder, path: &Path, shape: Shape) -> Result<Image> {
    let bytes = read_bytes(folder, path, shape.bytes())?;
    let name = path.display();
    ensure!(bytes.len() <= shape.bytes(), "{name} holds more than the {} bytes of {shape}", shape.bytes());
    ensure!(bytes.len() == shape.bytes(), "{name} holds {} bytes, but {shape} has {}", bytes.len(), shape.bytes());
    if let Some(promised) = promised_digest(path) {
        ensure!(digest(&bytes) == promised, "{name} is damaged: its data is not what was stored under that name");
    }
    Ok(Image::from_bytes(shape, &bytes))
}

/// Unpacks at most one byte more than is `expected`.
fn read_bytes(folder: &Folder, path: &Path, expected: usize) -> Result<Vec<u8>> {
    let contents = folder.read(path, MOST_FILE_BYTES)?;
    if !has_extension(path, "gz") {
        return Ok(contents.into_owned());
    }
    let mut bytes = Vec::new();
    let unpacked = MultiGzDecoder::new(&*contents).take(expected as u64 + 1).read_to_end(&mut bytes);
    unpacked.with_context(|| format!("{} is not a whole gzip file", path.display()))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Depth;

    #[test]
    fn stored_data_is_checked_against_its_name_and_shape() {
        let folder = tempfile::tempdir().unwrap();
        let stored = |bytes: &[u8]| folder.path().join(store(folder.path(), bytes).unwrap());
        let read = |path: &Path, width| read(&Folder::CURRENT, path, Shape::new(width, 1, 1, Depth::U16));
        let path = stored(&[1, 0, 2, 1]);
        assert_eq!(read(&path, 2).unwrap().values::<u16>(), [1, 258]);
        assert!(read(&path, 1).unwrap_err().to_string().contains("more than the 2 bytes"));
        assert!(read(&path, 3).unwrap_err().to_string().contains("holds 4 bytes"));

        std::fs::copy(stored(&[9; 4]), &path).unwrap();
        assert!(read(&path, 2).unwrap_err().to_string().contains("damaged"));
        assert!(read(&stored(&[1, 0, 2, 1]), 2).is_ok());
    }
}
