//! `include_dir!` embeds these directories, but does not tell Cargo to rebuild when they change.

fn main() {
    println!("cargo::rerun-if-changed=../../textures");
    println!("cargo::rerun-if-changed=../../art/golden7s/symbols");
}
