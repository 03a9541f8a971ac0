//! The par sheet as a self-contained HTML file without scripts. [`page`] builds the markup, and [`charts`] the SVG.

mod charts;
mod page;

pub use page::render_report;
