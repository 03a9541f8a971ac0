//! What is stored of a station.

use serde::{Deserialize, Serialize};

use super::game::StationGame;
use super::layout::{Layout, Shape};
use super::spec::StationId;
use crate::common::position::{Point, Pose};
use crate::settings::{Overrides, Settings};
use crate::store::{self, Store};

const NAMESPACE: &str = "stations";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StationData {
    pub number: u32,
    #[serde(rename = "site")]
    pub pose: Pose,
    /// As built, which is what the rules use. It differs from the settings where there is no room for those.
    pub shape: Shape,
    /// The player for whom protection is checked when the station grows.
    pub builder: String,
    pub overrides: Overrides,
    /// Where an admin has placed the hologram.
    #[serde(rename = "sign")]
    pub hologram_position: Option<Point>,
    #[serde(default, rename = "unfinished", skip_serializing_if = "Option::is_none")]
    pub construction: Option<Construction>,
}

/// Marks a station whose blocks are not all built, and says what it reverts to if they cannot be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Construction {
    #[serde(rename = "new")]
    New,
    #[serde(rename = "from")]
    GrowingFrom(Shape),
}

#[derive(Clone)]
pub struct StationRecord {
    pub game: &'static dyn StationGame,
    pub data: StationData,
}

impl StationRecord {
    pub fn load_all(store: &Store, games: &[&'static dyn StationGame]) -> store::Result<Vec<Self>> {
        let attach_game = |(key, data): (String, StationData)| {
            let game = games.iter().find(|game| game.get_spec().id == data.shape.get_game_id());
            let game = *game.ok_or_else(|| {
                <serde_json::Error as serde::de::Error>::custom(format!("the station {key:?} is of an unknown game"))
            })?;
            game.create_layout(&data.shape, data.pose)?;
            Ok(Self { game, data })
        };
        store.list_records(NAMESPACE)?.into_iter().map(attach_game).collect()
    }

    pub fn save(&self, store: &Store) -> store::Result<()> {
        store.put_record(NAMESPACE, &self.get_id().to_key(), &self.data)
    }

    pub fn delete(store: &Store, id: StationId) -> store::Result<()> {
        store.delete_record(NAMESPACE, &id.to_key())
    }

    pub fn get_id(&self) -> StationId {
        StationId { spec: self.game.get_spec(), number: self.data.number }
    }

    pub fn create_layout(&self) -> Layout {
        self.game.create_layout(&self.data.shape, self.data.pose).expect("a shape is validated when it is loaded")
    }

    #[must_use]
    pub fn with_shape(&self, shape: Shape, construction: Option<Construction>) -> Self {
        Self { game: self.game, data: StationData { shape, construction, ..self.data.clone() } }
    }

    /// The shape that `world_settings` and this station's overrides call for.
    pub fn choose_shape(&self, world_settings: &Settings) -> Shape {
        self.game.choose_shape(self.create_layout().grid_size, &world_settings.with_overrides(&self.data.overrides))
    }
}
