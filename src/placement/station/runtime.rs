//! A station in memory: its record, its instance, and what has been sent of it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::block_renderer::{BlockBudget, BlockRenderer};
use super::blocks::resolve_block_settings;
use super::game::{RoundPhase, StationInstance};
use super::hologram::Hologram;
use super::placement::StationPlacement;
use super::record::StationRecord;
use super::terrain::load_stored_positions;
use crate::common::Text;
use crate::host::{Host, LogLevel};
use crate::placement::game::PlayerAction;
use crate::services::{CasinoContext, FundingSource, RequestResult, RoundSite};
use crate::settings::keys;

pub struct Station {
    pub record: StationRecord,
    pub placement: Rc<StationPlacement>,
    pub instance: Box<dyn StationInstance>,
    pub renderer: BlockRenderer,
    /// Whether the settings differ from the placement's copy.
    pub has_stale_settings: bool,
    /// The next part to check for a missing block, while a repair is in progress.
    pub repair_index: Option<usize>,
    /// The pending `EmergeArea` request.
    pub emerge_request_id: Option<u32>,
    pub is_map_generated: bool,
    /// The last hologram, with the phase and the revision for which it is valid.
    cached_hologram: RefCell<Option<(RoundPhase, f64, Rc<Hologram>)>>,
}

impl Station {
    pub fn new(context: &mut CasinoContext, record: StationRecord) -> RequestResult<Self> {
        let (id, game, pose) = (record.get_id(), record.game, record.data.pose);
        let mut settings = context.settings.with_overrides(&record.data.overrides);
        for error in resolve_block_settings(&*context.host.world, id.spec, &mut settings) {
            context.host.log(LogLevel::Warning, format!("{}: {error} The default block stands in.", id.get_name()));
        }
        let funding = FundingSource::from_server_house(id.spec.id);
        let placement = Rc::new(StationPlacement {
            id,
            pose,
            shape: record.data.shape.clone(),
            layout: record.create_layout(),
            setting_conflicts: game.find_setting_conflicts(&settings),
            settings,
            site: Rc::new(RoundSite { game: game.get_name().to_owned(), pos: pose.origin, funding, cabinet_id: None }),
            nearest_player_distance: Cell::new(f64::INFINITY),
        });
        let built_positions =
            record.data.construction.as_ref().map(|_| load_stored_positions(context, id)).transpose()?;
        let is_built = placement
            .layout
            .parts
            .iter()
            .map(|(pos, _)| built_positions.as_ref().is_none_or(|built| built.contains(pos)));
        Ok(Self {
            renderer: BlockRenderer::new(&context.host, Rc::clone(&placement), is_built),
            instance: game.create_instance(context, Rc::clone(&placement))?,
            record,
            placement,
            has_stale_settings: false,
            repair_index: None,
            emerge_request_id: None,
            is_map_generated: false,
            cached_hologram: RefCell::default(),
        })
    }

    /// The exact RTP, and any setting conflicts.
    pub fn describe_status(&self) -> Text {
        Text::join([self.instance.describe_rtp()].into_iter().chain(self.placement.setting_conflicts.clone()), ". ")
    }

    /// From how far away a player makes the game or the frame lights run.
    pub fn get_update_distance(&self) -> f64 {
        self.placement.get_activation_distance().max(self.placement.settings.get(&keys::FRAME_ACTIVATION_DISTANCE))
    }

    pub fn needs_updates(&self) -> bool {
        self.placement.nearest_player_distance.get() <= self.get_update_distance()
            || self.renderer.lights.is_running
            || self.instance.get_phase() != RoundPhase::Idle
    }

    pub fn set_nearest_player_distance(&mut self, distance: f64) {
        let was_updating = self.needs_updates();
        self.placement.nearest_player_distance.set(distance);
        // The map may have changed in the meantime, for example by a crash.
        if !was_updating && self.needs_updates() {
            self.start_repair();
        }
    }

    pub fn start_repair(&mut self) {
        self.renderer.invalidate();
        self.repair_index = Some(0);
    }

    pub fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        self.cached_hologram.take();
        let result = self.instance.handle_action(context, player, action);
        self.render_blocks(&mut context.host, &mut BlockBudget::default());
        result
    }

    pub fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.instance.close(context)?;
        self.render_blocks(&mut context.host, &mut BlockBudget::default());
        Ok(())
    }

    pub fn render_blocks(&mut self, host: &mut Host, budget: &mut BlockBudget) {
        self.renderer.render_changes(host, &*self.instance, budget);
    }

    pub fn get_hologram(&self, now: f64) -> Rc<Hologram> {
        let (phase, revision) = (self.instance.get_phase(), self.instance.get_hologram_revision(now));
        let cached = self.cached_hologram.take().filter(|cached| (cached.0, cached.1) == (phase, revision));
        let hologram = cached.map(|cached| cached.2).unwrap_or_else(|| {
            let (settings, spacing_key) = (&self.placement.settings, self.placement.id.spec.keys.hologram_line_spacing);
            let line_spacing = settings.get(spacing_key) / spacing_key.get_default();
            Rc::new(
                self.instance.render_hologram(now).with_style(line_spacing, settings.get(&keys::HOLOGRAM_FOREGROUND)),
            )
        });
        self.cached_hologram.replace(Some((phase, revision, Rc::clone(&hologram))));
        hologram
    }
}
