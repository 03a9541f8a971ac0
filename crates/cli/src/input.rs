//! The arguments that most subcommands share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Error, Result, anyhow, ensure};
use itertools::Itertools;
use minislots::app::parse_card_game;
use minislots::common::Money;
use minislots::common::schema::error::ValidationErrors;
use minislots::common::schema::toml_file::read_file;
use minislots::games::reel_slots::mechanics::{SlotMachine, Wager};
use minislots::placement::cards::CardGame;

/// The file name of the definition in a machine mod.
pub const MACHINE_FILE: &str = "machine.toml";

#[derive(clap::Args)]
pub struct MachineFile {
    /// A machine's TOML file, or a mod directory that contains machine.toml
    file: PathBuf,
    #[arg(skip)]
    source: OnceLock<String>,
}

#[derive(clap::Args)]
pub struct WagerArgs {
    /// The number of paylines to play [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<usize>,
    /// The line bet in Mg [default: the smallest button]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    bet: Option<u64>,
}

impl From<&Path> for MachineFile {
    fn from(file: &Path) -> Self {
        Self { file: file.to_owned(), source: OnceLock::new() }
    }
}

impl MachineFile {
    pub fn get_path(&self) -> PathBuf {
        if self.file.is_dir() { self.file.join(MACHINE_FILE) } else { self.file.clone() }
    }

    /// Returns the definition file's parent directory.
    pub fn get_directory(&self) -> PathBuf {
        self.get_path().with_file_name("")
    }

    /// The text of a slot machine's definition.
    pub fn read_source(&self) -> Result<String> {
        let (source, path) = (self.read_any_source()?, self.get_path());
        let is_card_game = parse_card_game(&source).transpose().map_err(|faults| self.to_error(&faults))?.is_some();
        ensure!(!is_card_game, "{} defines a card game, which only par, check and simulate take", path.display());
        Ok(source)
    }

    /// Returns `None` for a slot machine.
    pub fn load_card_game(&self) -> Result<Option<Box<dyn CardGame>>> {
        parse_card_game(&self.read_any_source()?).transpose().map_err(|faults| self.to_error(&faults))
    }

    /// The file is read once, because it may be a pipe.
    pub fn read_any_source(&self) -> Result<String> {
        if let Some(source) = self.source.get() {
            return Ok(source.clone());
        }
        let source = read_file(&self.get_path()).map_err(|faults| self.to_error(&faults))?;
        Ok(self.source.get_or_init(|| source).clone())
    }

    pub fn load_game(&self) -> Result<SlotMachine> {
        SlotMachine::from_toml(&self.read_source()?).map_err(|faults| self.to_error(&faults))
    }

    pub fn to_error(&self, faults: &ValidationErrors) -> Error {
        match &faults.0[..] {
            [fault] => anyhow!("{}: {fault}", self.get_path().display()),
            all => anyhow!("{} has {} faults:\n  {}", self.get_path().display(), all.len(), all.iter().join("\n  ")),
        }
    }
}

impl WagerArgs {
    pub fn to_wager(&self, game: &SlotMachine) -> Result<Wager> {
        Ok(game.create_wager(self.lines, self.bet)?)
    }

    pub fn to_card_bet(&self, game: &dyn CardGame) -> Result<Money> {
        ensure!(self.lines.is_none(), "--lines is for slot machines, and this file defines a card game");
        game.get_definition().select_bet(self.bet).map_err(Error::msg)
    }
}

/// Parses one element of a `--stops` list such as `3, 7.5, 12`.
pub fn parse_stop(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "expected one number for each reel, such as 3,7.5,12")
}
