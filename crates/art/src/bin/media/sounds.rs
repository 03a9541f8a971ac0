//! Synthesizes the scores in `art/sounds`, and encodes them into `sounds/` with `oggenc`.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use minislots::games::reel_slots::view::iter_premixed_spin_sounds;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// In Hz.
const SAMPLE_RATE: f64 = 24_000.0;
/// -3 dBFS, which leaves headroom for the encoder's overshoot.
const MAX_AMPLITUDE: f64 = 0.7;
/// The time constant of a note's release, in seconds.
const RELEASE_SECONDS: f64 = 0.04;

/// An instrument. `art/sounds/voices.toml` explains the fields.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Voice {
    attack: f64,
    bend: Option<(f64, f64)>,
    tones: Vec<[f64; 3]>,
    noise: Vec<[f64; 4]>,
}

/// One sound. `art/sounds/scores.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    seconds: f64,
    loudness: f64,
    #[serde(default)]
    room: f64,
    parts: Vec<ScorePart>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct ScorePart {
    voice: String,
    notes: String,
    at: f64,
    step: f64,
    times: Option<usize>,
    hold: Option<f64>,
    gain: f64,
    fade: f64,
    loose: f64,
    slowing: bool,
}

/// A linear congruential generator of samples from -1 to 1. A fixed seed keeps the output deterministic.
struct NoiseGenerator(u32);

impl NoiseGenerator {
    fn next_sample(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.0.cast_signed()) / f64::from(i32::MAX)
    }
}

/// Writes `sounds/minislots_<name>.ogg` for every score, and for each full-spin track mixed from `reels` and `stop`.
pub fn write_sounds(root: &Path) -> Result<()> {
    let voices = read_tables(&root.join("art/sounds/voices.toml"))?;
    let mut tracks = BTreeMap::new();
    for (name, score) in read_tables::<Score>(&root.join("art/sounds/scores.toml"))? {
        let track = score.render_track(&voices).with_context(|| format!("in the score `{name}`"))?;
        tracks.insert(name, track);
    }
    let (reels, stop) = tracks
        .get("reels")
        .cloned()
        .zip(tracks.get("stop").cloned())
        .context("a spin needs the scores `reels` and `stop`")?;
    tracks.extend(
        iter_premixed_spin_sounds()
            .map(|(name, stop_times)| (name.to_owned(), mix_sound(reels.clone(), &stop, &stop_times))),
    );
    tracks.iter().try_for_each(|(name, track)| encode_ogg(track, &root.join(format!("sounds/minislots_{name}.ogg"))))
}

/// Adds `sound` to `track` at each of `start_times`, in seconds.
fn mix_sound(mut track: Vec<f64>, sound: &[f64], start_times: &[f64]) -> Vec<f64> {
    for start in start_times.iter().copied().map(to_sample_count) {
        track.resize(track.len().max(start + sound.len()), 0.0);
        track[start..].iter_mut().zip(sound).for_each(|(sample, addend)| *sample += addend);
    }
    track
}

fn read_tables<T: DeserializeOwned>(path: &Path) -> Result<BTreeMap<String, T>> {
    let describe_error = || format!("reading {}", path.display());
    toml::from_str(&fs::read_to_string(path).with_context(describe_error)?).with_context(describe_error)
}

impl Score {
    fn render_track(&self, voices: &BTreeMap<String, Voice>) -> Result<Vec<f64>> {
        let mut track = vec![0.0; to_sample_count(self.seconds)];
        let mut noise = NoiseGenerator(1);
        for part in &self.parts {
            let voice = voices.get(&part.voice).with_context(|| format!("unknown voice `{}`", part.voice))?;
            part.render_notes(voice, &mut noise, &mut track)?;
        }
        add_reverb(&mut track, self.room);
        normalize_track(&mut track, self.loudness);
        Ok(track)
    }
}

impl ScorePart {
    fn render_notes(&self, voice: &Voice, noise: &mut NoiseGenerator, track: &mut [f64]) -> Result<()> {
        let chords = self.notes.split_whitespace().collect::<Vec<_>>().repeat(self.times.unwrap_or(1));
        let step_count = chords.len() as f64;
        for (index, chord) in chords.iter().enumerate().filter(|(_, chord)| **chord != ".") {
            let progress = index as f64 / step_count;
            // Under constant deceleration, the remaining distance is proportional to the remaining time squared.
            let elapsed = if self.slowing { 1.0 - (1.0 - progress).sqrt() } else { progress };
            let start = self.at + self.step * (step_count * elapsed + self.loose * noise.next_sample());
            let gain = decibels_to_amplitude(self.gain + self.fade * progress + 8.0 * self.loose * noise.next_sample());
            let remaining_samples =
                track.get_mut(to_sample_count(start)..).context("a note starts after the score's `seconds`")?;
            for note in chord.split('+') {
                let pitch =
                    parse_note_frequency(note).with_context(|| format!("`{note}` is not a note such as C5 or F#4"))?;
                voice.add_note(pitch, gain, self.hold, noise, remaining_samples);
            }
        }
        Ok(())
    }
}

impl Voice {
    /// Adds one note at the start of `track`.
    fn add_note(&self, pitch: f64, gain: f64, hold: Option<f64>, noise: &mut NoiseGenerator, track: &mut [f64]) {
        // Adds one partial. `oscillator` receives each sample's angular frequency, in radians per sample.
        let mut add_partial = |ratio: f64, level: f64, decay: f64, oscillator: &mut dyn FnMut(f64) -> f64| {
            for (index, sample) in track.iter_mut().take(to_sample_count(decay * 9.0)).enumerate() {
                let time = index as f64 / SAMPLE_RATE;
                let bend = self.bend.map_or(1.0, |(from, time_constant)| from.powf((-time / time_constant).exp()));
                let released = hold.map_or(0.0, |hold| (time - hold).max(0.0));
                let envelope = (time / self.attack.max(1.0 / SAMPLE_RATE)).min(1.0)
                    * (-time / decay - released / RELEASE_SECONDS).exp();
                let angular_frequency = TAU * pitch * ratio * bend / SAMPLE_RATE;
                // Frequencies above the Nyquist limit would alias.
                if angular_frequency < PI {
                    *sample += gain * level * envelope * oscillator(angular_frequency);
                }
            }
        };
        for &[ratio, level, decay] in &self.tones {
            let mut phase = 0.0;
            add_partial(ratio, level, decay, &mut |angular_frequency| {
                phase += angular_frequency;
                phase.sin()
            });
        }
        for &[ratio, level, decay, q] in &self.noise {
            // A state-variable band-pass filter, normalized so that its loudness is independent of `q`.
            let (mut band_state, mut low_state) = (0.0, 0.0);
            add_partial(ratio, level, decay, &mut |angular_frequency| {
                let g = (angular_frequency / 2.0).tan();
                let band = (band_state + g * (noise.next_sample() - low_state)) / (1.0 + g * (g + 1.0 / q));
                band_state = 2.0 * band - band_state;
                low_state += 2.0 * g * band;
                band / (g * q).sqrt()
            });
        }
    }
}

/// Adds reverb from damped comb filters with coprime delays. `amount` is the wet gain.
fn add_reverb(track: &mut [f64], amount: f64) {
    let dry = track.to_vec();
    for (delay, sign) in [(953, 1.0), (1187, -1.0), (1321, 1.0), (1559, -1.0), (1801, 1.0), (2111, -1.0)] {
        let mut delay_line = vec![0.0; delay];
        let mut damped = 0.0;
        for (index, (sample, input)) in track.iter_mut().zip(&dry).enumerate() {
            damped += 0.6 * (delay_line[index % delay] - damped);
            delay_line[index % delay] = input + 0.7 * damped;
            *sample += sign * amount * damped;
        }
    }
}

/// Fades out the end, and sets the RMS of the loudest 100 ms to `loudness` dB, limited by `MAX_AMPLITUDE`.
fn normalize_track(track: &mut [f64], loudness: f64) {
    let fade = track.len() / 16;
    for (index, sample) in track.iter_mut().rev().take(fade).enumerate() {
        *sample *= index as f64 / fade as f64;
    }
    let window = to_sample_count(0.1);
    let compute_energy = |start| track.iter().skip(start).take(window).map(|sample| sample * sample).sum::<f64>();
    let power = (0..track.len()).step_by(window / 4).map(compute_energy).fold(0.0, f64::max) / window as f64;
    let peak = track.iter().map(|sample| sample.abs()).fold(0.0, f64::max);
    let gain = (decibels_to_amplitude(loudness) / power.sqrt()).min(MAX_AMPLITUDE / peak);
    track.iter_mut().for_each(|sample| *sample *= gain);
}

fn encode_ogg(track: &[f64], path: &Path) -> Result<()> {
    let pcm: Vec<u8> = track.iter().flat_map(|sample| ((sample * f64::from(i16::MAX)) as i16).to_le_bytes()).collect();
    // Without `--serial`, oggenc picks a random stream serial number.
    let mut oggenc = Command::new("oggenc")
        .args([
            "--quiet",
            "--raw",
            "--raw-chan=1",
            &format!("--raw-rate={SAMPLE_RATE}"),
            "--quality=1",
            "--serial=1",
            "-o",
        ])
        .arg(path)
        .arg("-")
        .stdin(Stdio::piped())
        .spawn()
        .context("starting oggenc, which comes with vorbis-tools")?;
    oggenc.stdin.take().context("cannot open the stdin of oggenc")?.write_all(&pcm)?;
    ensure!(oggenc.wait()?.success(), "oggenc could not write {}", path.display());
    Ok(())
}

fn parse_note_frequency(note: &str) -> Option<f64> {
    const NOTE_NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let (name, octave) = note.split_at(note.find(|c: char| c.is_ascii_digit())?);
    let semitone = NOTE_NAMES.iter().position(|known| *known == name)? as f64;
    Some(440.0 * (octave.parse::<f64>().ok()? - 4.0 + (semitone - 9.0) / 12.0).exp2())
}

fn to_sample_count(seconds: f64) -> usize {
    (seconds * SAMPLE_RATE) as usize
}

fn decibels_to_amplitude(decibels: f64) -> f64 {
    10f64.powf(decibels / 20.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn note_names_parse_to_a440_frequencies() {
        assert_eq!(parse_note_frequency("A5"), Some(880.0));
        assert_eq!(parse_note_frequency("C#4").map(f64::round), Some(277.0));
        assert_eq!(parse_note_frequency("H4"), None);
    }

    #[test]
    fn normalization_limits_the_peak_and_fades_to_zero() {
        let mut track = vec![0.01; to_sample_count(1.0)];
        track[5] = -1.0;
        normalize_track(&mut track, -6.0);
        assert_eq!(track[5], -MAX_AMPLITUDE);
        assert_eq!(track.last(), Some(&0.0));
    }
}
