//! Records which sources the module was built from, so that it can tell when they have changed.

#[path = "src/fingerprint.rs"]
mod fingerprint;

fn main() {
    let root = std::path::Path::new("../..");
    for source in fingerprint::SOURCES {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    let fingerprint = fingerprint::compute_fingerprint(root).expect("the sources are readable");
    println!("cargo::rustc-env=MINISLOTS_FINGERPRINT={fingerprint}");
}
