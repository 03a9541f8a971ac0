//! `hologramsign`: places a station's hologram on a surface.

use super::command::{AdminCommand, Reply};
use crate::common::Pos;
use crate::common::position::Point;
use crate::host::Effect;
use crate::placement::station::spec::StationId;
use crate::placement::station::station_set::StationSet;
use crate::services::{CasinoContext, RequestResult};
use crate::tr;

/// From the center of the clicked node, in nodes: just outside its face.
const SURFACE_OFFSET: f64 = 0.6;

/// The station whose hologram a player's next right click places.
#[derive(Clone, Copy, Default)]
struct PendingPlacement(Option<StationId>);

impl AdminCommand<'_> {
    pub(super) fn start_hologram_placement(&mut self, id: StationId) -> Reply {
        self.get_position_and_yaw()?;
        self.context.player_state.set(self.player, PendingPlacement(Some(id)));
        self.context.host.emit(Effect::PickSurface { player: self.player.to_owned() });
        let mut lines = vec![tr!("Right-click the surface where the hologram of @1 should be.", id.get_name())];
        if !self.set.stations[&id].placement.settings.get(self.spec.keys.hologram_enabled) {
            lines.push(tr!("Holograms are switched off. Type /@1 holo on to show them.", self.spec.admin_command));
        }
        Ok(lines)
    }

    pub(super) fn reset_hologram(&mut self, id: StationId) -> Reply {
        save_hologram_position(self.set, self.context, id, None)?;
        Ok(vec![tr!("The hologram of @1 is back in its default position.", id.get_name())])
    }
}

/// Handles the click on the face of `under` that is adjacent to `above`.
pub fn place_hologram(
    set: &mut StationSet,
    context: &mut CasinoContext,
    player: &str,
    under: Pos,
    above: Pos,
) -> RequestResult {
    let PendingPlacement(Some(id)) = context.player_state.get(player) else { return Ok(()) };
    context.player_state.set(player, PendingPlacement(None));
    let (under, above) = (under.to_point(), above.to_point());
    let position = [0, 1, 2].map(|axis| under[axis] + SURFACE_OFFSET * (above[axis] - under[axis]));
    save_hologram_position(set, context, id, Some(position))?;
    context.host.send_chat(player, tr!("The hologram of @1 is placed.", id.get_name()));
    Ok(())
}

fn save_hologram_position(
    set: &mut StationSet,
    context: &CasinoContext,
    id: StationId,
    position: Option<Point>,
) -> RequestResult {
    set.request_update();
    let station = set.stations.get_mut(&id).ok_or_else(|| tr!("@1 is no longer there.", id.get_name()))?;
    let mut record = station.record.clone();
    record.data.hologram_position = position;
    record.save(context.get_store())?;
    station.record = record;
    Ok(())
}
