//! Input and screen capture for a running client.

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use super::display::VirtualDisplay;
use crate::process::Process;

/// The fraction of the window that the client leaves free on each side of a form.
const DEFAULT_PADDING: [f64; 2] = [0.05; 2];

/// The delay between input events. The client polls keys once per frame, and frames can be slow.
const INPUT_DELAY_SECONDS: &str = "0.15";

/// A real client that has joined a [`crate::Server`]. Dropping it kills the client and its display.
pub struct Client {
    pub(super) process: Process,
    pub(super) display: VirtualDisplay,
    pub(super) settings: Vec<(String, String)>,
    /// Newer clients enforce a minimum pixel size for an IU in a small window.
    pub(super) has_min_unit_size: bool,
    pub(super) _home_directory: TempDir,
}

impl Client {
    /// Saves the window as a PNG.
    pub fn save_screenshot(&self, output_path: impl AsRef<Path>) -> Result<()> {
        self.ensure_running()?;
        self.display
            .capture_screen(&["-frames:v", "1", "-update", "1", "-compression_level", "1"], output_path.as_ref())
    }

    /// Records the window losslessly at 60 frames per second to an `.mkv` or `.mp4` file.
    ///
    /// Blocks for `seconds`, so send input from another thread.
    pub fn record_video(&self, output_path: impl AsRef<Path>, seconds: f64) -> Result<()> {
        self.ensure_running()?;
        let options = ["-t", &seconds.to_string(), "-codec:v", "libx264rgb", "-preset", "ultrafast", "-qp", "0"];
        self.display.capture_screen(&options, output_path.as_ref())
    }

    /// Writes the MD5 hash of a centered region of `region_size` pixels, 60 times per second. Unlike video encoding,
    /// this leaves the CPU to the client.
    pub fn record_frame_hashes(
        &self,
        output_path: impl AsRef<Path>,
        region_size: [u32; 2],
        seconds: f64,
    ) -> Result<()> {
        self.display.capture_center_region(
            region_size,
            &["-t", &seconds.to_string(), "-vf", "fps=60", "-f", "framemd5"],
            output_path.as_ref(),
        )
    }

    /// Moves the pointer to a pixel.
    pub fn move_pointer(&self, [x, y]: [u32; 2]) -> Result<()> {
        self.send_input(&["mousemove", &x.to_string(), &y.to_string(), "sleep", INPUT_DELAY_SECONDS])
    }

    /// Clicks at a pixel.
    pub fn click_pixel(&self, pixel: [u32; 2]) -> Result<()> {
        self.move_pointer(pixel)?;
        self.left_click()
    }

    /// Clicks at `position`, in IU, in a form whose `size[]` is `form_size`.
    pub fn click_iu(&self, position: [f64; 2], form_size: [f64; 2]) -> Result<()> {
        self.click_pixel(self.convert_iu_to_pixel(position, form_size, DEFAULT_PADDING)?)
    }

    /// Clicks at `position`, in IU, in `form`, which may have its own `padding[]`.
    pub fn click_in_form(&self, form: &crate::Form, position: [f64; 2]) -> Result<()> {
        let size = form.get_size().ok_or_else(|| anyhow::anyhow!("the form has no size[]"))?;
        let padding = form.find_elements("padding").first().and_then(|padding| padding.get_pair_arg(0));
        self.click_pixel(self.convert_iu_to_pixel(position, size, padding.unwrap_or(DEFAULT_PADDING))?)
    }

    /// Assumes a form with real coordinates and the default position.
    fn convert_iu_to_pixel(&self, position: [f64; 2], form_size: [f64; 2], padding: [f64; 2]) -> Result<[u32; 2]> {
        let scaling = self.settings.iter().rfind(|(key, _)| key == "gui_scaling");
        let scaling: f64 = scaling.map_or(Ok(1.0), |(_, value)| value.parse())?;
        let window = self.display.size.map(f64::from);
        // As in the engine, an IU is 1/15 of the padded window, or less if the form would not fit.
        let [width, height] = [0, 1].map(|axis| window[axis] * (1.0 - 2.0 * padding[axis]));
        let mut preferred_unit = (width.min(height) / 15.0).floor();
        if self.has_min_unit_size {
            preferred_unit = preferred_unit.max(0.5555 * 96.0);
        }
        let pixels_per_iu = (preferred_unit * scaling).min(width / form_size[0]).min(height / form_size[1]).floor();
        Ok([0, 1].map(|axis| (window[axis] / 2.0 + (position[axis] - form_size[axis] / 2.0) * pixels_per_iu) as u32))
    }

    /// Clicks where the pointer is, or punches what the crosshair is on.
    pub fn left_click(&self) -> Result<()> {
        self.send_input(&["mousedown", "1", "sleep", INPUT_DELAY_SECONDS, "mouseup", "1"])
    }

    /// Right-clicks where the pointer is, or what the crosshair is on.
    pub fn right_click(&self) -> Result<()> {
        self.send_input(&["mousedown", "3", "sleep", INPUT_DELAY_SECONDS, "mouseup", "3"])
    }

    /// Presses `key`, an X keysym such as `Escape`, `F1`, `i` or `2`.
    pub fn press_key(&self, key: &str) -> Result<()> {
        self.send_input(&["keydown", key, "sleep", INPUT_DELAY_SECONDS, "keyup", key, "sleep", INPUT_DELAY_SECONDS])
    }

    /// Types `text` into the focused element.
    pub fn type_text(&self, text: &str) -> Result<()> {
        self.send_input(&["type", "--", text])
    }

    /// Opens the chat, types a line or a command, and sends it. No form may be open.
    pub fn send_chat(&self, line: &str) -> Result<()> {
        self.press_key("t")?;
        self.type_text(line)?;
        self.press_key("Return")
    }

    /// The client's resident set size.
    pub fn read_resident_bytes(&self) -> Result<u64> {
        self.process.read_resident_bytes()
    }

    /// The client's output, including warnings about forms and missing textures.
    pub fn read_log(&self) -> String {
        self.process.log.read_text()
    }

    /// Fails with the log tail if the client has exited.
    pub fn ensure_running(&self) -> Result<()> {
        self.process.ensure_running()
    }

    fn send_input(&self, args: &[&str]) -> Result<()> {
        self.ensure_running()?;
        self.display.run_xdotool(args)
    }
}
