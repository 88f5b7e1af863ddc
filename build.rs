use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

const LAYER_ROOT: &str = "src/capture/layer.rs";
const LAYER_SOURCES: [&str; 3] = [LAYER_ROOT, "src/capture/shared.rs", "src/capture/interposer"];

fn main() {
    // These folders are embedded or digested, and cargo does not see a new file in them by itself.
    for path in ["cases", "golden", "kernels", "data", "src"] {
        println!("cargo::rerun-if-changed={path}");
    }
    println!("cargo::rustc-env=SOURCE_DIGEST={:016x}", digest(Path::new("src")));
    build_layer(&Path::new(&variable("OUT_DIR")).join("libclconform_capture.so"));
}

/// Of the Rust files in and below a path, by which the two ends of `--remote` know that they are one build.
/// It is FNV-1a, since it must not depend on the compiler, nor on the line endings of a checkout.
fn digest(path: &Path) -> u64 {
    if let Ok(entries) = std::fs::read_dir(path) {
        return entries.flatten().map(|entry| digest(&entry.path())).fold(0, u64::wrapping_add);
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return 0;
    }
    let bytes = std::fs::read(path).unwrap_or_default().into_iter().filter(|byte| *byte != b'\r');
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Compiles the OpenCL layer that `capture` embeds. Where there is none for the target, the file is empty.
fn build_layer(library: &Path) {
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("CARGO_CFG_TARGET_ENV") != "gnu" {
        return std::fs::write(library, []).expect("OUT_DIR is writable");
    }
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args([LAYER_ROOT, "--edition=2024", "--crate-type=cdylib", "--crate-name=clconform_capture"]);
    rustc.args(["--cap-lints=allow", "-Copt-level=1", "-Cpanic=abort", "-Cstrip=symbols"]);
    // A driver may call back into the layer after the loader has let go of it.
    rustc.arg("-Clink-arg=-Wl,-z,nodelete");
    rustc.arg("--target").arg(variable("TARGET")).arg("-o").arg(library);
    if let Ok(linker) = std::env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }

    // This script also runs after every change to a case, a kernel or any other source.
    let stamp_file = library.with_extension("stamp");
    let stamp = stamp(&rustc);
    if library.exists() && std::fs::read_to_string(&stamp_file).is_ok_and(|old| old == stamp) {
        return;
    }
    assert!(rustc.status().expect("rustc starts").success(), "the capture layer does not compile");
    std::fs::write(stamp_file, stamp).expect("OUT_DIR is writable");
}

/// Changes with the command and with the layer's sources.
fn stamp(rustc: &Command) -> String {
    let mut files = Vec::new();
    for path in LAYER_SOURCES {
        match std::fs::read_dir(path) {
            Ok(entries) => files.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) => files.push(PathBuf::from(path)),
        }
    }
    files.sort();
    let mut hasher = DefaultHasher::new();
    format!("{rustc:?}").hash(&mut hasher);
    for file in files {
        std::fs::read(file).ok().hash(&mut hasher);
    }
    hasher.finish().to_string()
}
