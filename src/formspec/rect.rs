//! A rectangle in inventory units.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    pub fn get_right(self) -> f64 {
        self.x + self.w
    }

    pub fn get_bottom(self) -> f64 {
        self.y + self.h
    }

    pub fn get_center(self) -> (f64, f64) {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    #[must_use]
    pub fn translate_by(self, right: f64, down: f64) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// The rectangle of size `w` x `h` with the same center.
    #[must_use]
    pub fn resize_centered(self, w: f64, h: f64) -> Self {
        Self::new(self.x + (self.w - w) / 2.0, self.y + (self.h - h) / 2.0, w, h)
    }

    /// The largest centered square.
    #[must_use]
    pub fn to_square(self) -> Self {
        self.resize_centered(self.w.min(self.h), self.w.min(self.h))
    }
}
