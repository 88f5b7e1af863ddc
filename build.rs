fn main() {
    // These folders are embedded, and cargo does not see a new file in them by itself.
    for folder in ["cases", "golden", "kernels", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
