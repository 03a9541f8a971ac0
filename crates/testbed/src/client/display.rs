//! A virtual X display, with input through xdotool and capture through ffmpeg.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::poll_until;
use crate::process::Process;

pub(super) struct VirtualDisplay {
    pub name: String,
    pub size: [u32; 2],
    _xvfb: Process,
}

impl VirtualDisplay {
    pub fn start(size @ [width, height]: [u32; 2], log_directory: &Path) -> Result<Self> {
        let mut command = Command::new("Xvfb");
        // Xvfb picks a free display number and prints it when ready.
        command.args(["-displayfd", "1", "-nolisten", "tcp"]);
        // A killed parent cannot stop Xvfb, so it exits 60 s after its last client disconnects.
        command.args(["-terminate", "60", "-dpi", "96", "-screen", "0"]);
        let xvfb = Process::spawn("Xvfb", command.arg(format!("{width}x{height}x24")), log_directory.join("xvfb.log"))?;
        let display_number: u32 = poll_until("Xvfb to start", || {
            xvfb.ensure_running()?;
            let log = xvfb.log.read_text();
            Ok(log.split_inclusive('\n').find_map(|line| line.strip_suffix('\n')?.parse().ok()))
        })?;
        Ok(Self { name: format!(":{display_number}"), size, _xvfb: xvfb })
    }

    pub fn run_xdotool<S: AsRef<OsStr>>(&self, args: impl IntoIterator<Item = S>) -> Result<()> {
        run_command(Command::new("xdotool").env("DISPLAY", &self.name).args(args))
    }

    /// Captures the whole screen to `output_path`, with the ffmpeg output `options`.
    pub fn capture_screen(&self, options: &[&str], output_path: &Path) -> Result<()> {
        self.capture_center_region(self.size, options, output_path)
    }

    /// Captures a centered region of `width` by `height` pixels.
    pub fn capture_center_region(&self, [width, height]: [u32; 2], options: &[&str], output_path: &Path) -> Result<()> {
        let input = format!("{}+{},{}", self.name, (self.size[0] - width) / 2, (self.size[1] - height) / 2);
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-loglevel", "error", "-y", "-f", "x11grab", "-draw_mouse", "0", "-framerate", "60"]);
        run_command(
            ffmpeg
                .args(["-video_size", &format!("{width}x{height}"), "-probesize", "32", "-i", &input])
                .args(options)
                .arg(std::path::absolute(output_path)?),
        )
    }
}

fn run_command(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
