//! The mesh of the jackpot sign. Each digit has its own material, so that no amount needs a new texture.

use std::fmt::Write;

use once_cell::sync::Lazy;

use super::file::Mesh;
use crate::formspec::Rect;

/// The layouts of an amount with cents and of a larger one in whole Mg. Each `0` is a digit.
pub const PATTERNS: [&str; 2] = ["000,000.00", "00,000,000"];

/// One mesh for each of [`PATTERNS`].
pub static SIGN_MESHES: Lazy<[Mesh; 2]> = Lazy::new(|| PATTERNS.map(build_mesh));

/// The background, the jackpot symbol, the characters of `pattern` and the currency, in tenths of a node.
fn lay_out_faces(pattern: &str) -> Vec<Rect> {
    let widths = pattern.chars().map(|character| if character == '0' { 0.65 } else { 0.3 }).chain([1.1]);
    let glyphs = widths.scan(-2.35, |x, width| Some(Rect::new(std::mem::replace(x, *x + width), 0.65, width, 1.5)));
    [Rect::new(-5.0, 0.0, 10.0, 2.8), Rect::new(-4.6, 0.35, 2.1, 2.1)].into_iter().chain(glyphs).collect()
}

fn build_mesh(pattern: &str) -> Mesh {
    let mut obj = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 -1\n".to_owned();
    for (index, face) in lay_out_faces(pattern).into_iter().enumerate() {
        let z = if index == 0 { -2.0 } else { -2.05 };
        // The engine mirrors x as it loads the file.
        for (x, y) in [
            (face.x, face.y),
            (face.get_right(), face.y),
            (face.get_right(), face.get_bottom()),
            (face.x, face.get_bottom()),
        ] {
            let _ = writeln!(obj, "v {:.2} {y:.2} {z}", -x);
        }
        let _ = writeln!(obj, "g face{index}\nusemtl face{index}\nf -4/1/1 -3/2/1 -2/3/1 -1/4/1");
    }
    Mesh::new(obj.into_bytes(), "obj")
}
