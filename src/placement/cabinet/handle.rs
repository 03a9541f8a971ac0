//! A cabinet in the map. Its node's metadata names its owner, its house and its ledger record.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::common::{Money, Pos, Text};
use crate::host::{CabinetStatus, Effect};
use crate::ledger::CabinetRecord;
use crate::placement::game::Game;
use crate::services::forms::FormAnchor;
use crate::services::{CasinoContext, FundingSource, InstanceId, RequestResult, RoundSite};
use crate::settings::keys;
use crate::tr;

/// The item of a dug cabinet keeps this metadata key.
pub(super) const ID_KEY: &str = "minislots_id";
/// Present if the cabinet plays against the server's house although it has an owner.
pub(super) const SERVER_HOUSE_KEY: &str = "minislots_house";
pub(super) const OWNER_KEY: &str = "owner";
pub(super) const INFOTEXT_KEY: &str = "infotext";
pub const ADMIN_PRIVILEGE: &str = "slots_admin";
/// The server house of all cabinets, which they share with lever Slots.
pub const SERVER_HOUSE: &str = "slots";
/// In nodes.
const MAX_PLAYER_DISTANCE: f64 = 8.0;

#[derive(PartialEq)]
pub struct Cabinet {
    pub id: String,
    pub owner: Option<String>,
    pub title: Text,
    pub site: Rc<RoundSite>,
}

impl Cabinet {
    /// A cabinet without an `owner` always uses the server's house.
    pub(super) fn new(game: &dyn Game, pos: Pos, id: String, owner: Option<String>, uses_server_house: bool) -> Self {
        let house_owner = owner.as_deref().filter(|_| !uses_server_house);
        let funding = house_owner
            .map_or_else(|| FundingSource::from_server_house(SERVER_HOUSE), FundingSource::from_player_house);
        let site = RoundSite { game: game.get_name().to_owned(), pos, funding, cabinet_id: Some(id.clone()) };
        Self { id, owner, title: game.get_title(), site: Rc::new(site) }
    }

    pub fn get_form_anchor(&self, instance: InstanceId) -> FormAnchor {
        FormAnchor { instance, pos: self.site.pos, max_distance: MAX_PLAYER_DISTANCE }
    }

    pub fn get_record(&self, context: &CasinoContext) -> RequestResult<CabinetRecord> {
        Ok(context.ledger.get_cabinet(&self.id)?.unwrap_or_default())
    }

    pub fn get_max_bet(&self, context: &CasinoContext) -> RequestResult<Option<Money>> {
        Ok(context.ledger.get_max_bet(&self.id)?)
    }

    pub fn get_casino_name(&self, context: &CasinoContext) -> RequestResult<String> {
        let casino_name =
            self.get_record(context)?.casino_name.or_else(|| self.site.funding.get_owner().map(str::to_owned));
        Ok(casino_name.unwrap_or_else(|| context.settings.get(&keys::SERVER_CASINO_NAME)))
    }

    pub fn save_configuration(
        &self,
        context: &CasinoContext,
        casino_name: Option<&str>,
        max_bet: Option<Money>,
    ) -> RequestResult {
        Ok(context.ledger.configure_cabinet(&self.id, casino_name, max_bet)?)
    }

    /// Refuses if this cabinet is no longer at its position.
    pub fn check_exists(&self, context: &CasinoContext) -> Result<(), Text> {
        match context.host.world.get_node_field(self.site.pos, ID_KEY) {
            Some((node, id)) if id == self.id && node.strip_prefix("minislots:") == Some(&self.site.game) => Ok(()),
            _ => Err(tr!("The machine is gone. Your money is safe in your wallet.")),
        }
    }

    /// Whether the player may use the owner's screen.
    pub fn can_manage(&self, context: &CasinoContext, player: &str) -> bool {
        self.owner.as_deref() == Some(player) || context.host.world.has_privilege(player, ADMIN_PRIVILEGE)
    }

    pub(super) fn create_record(&self, context: &CasinoContext) -> CabinetRecord {
        CabinetRecord {
            id: self.id.clone(),
            machine: self.site.game.clone(),
            position: self.site.pos.to_string(),
            installed_at: context.host.get_time(),
            ..CabinetRecord::default()
        }
    }

    /// Shows `status` in the world. A player's house changes without an event at this cabinet, and so can whatever has
    /// closed it, so those cabinets are polled.
    pub fn show_status(&self, context: &mut CasinoContext, status: CabinetStatus) {
        let is_polled = status != CabinetStatus::Open || self.site.funding.get_owner().is_some();
        context.host.emit(Effect::SetCabinetStatus { pos: self.site.pos, status, is_polled });
    }

    /// The title, and the owner if the cabinet plays against that player's house.
    fn format_infotext(&self) -> String {
        let owner_line = self.site.funding.get_owner().map(|owner| tr!("Owned by @1", owner));
        Text::join([self.title.clone()].into_iter().chain(owner_line), "\n").as_str().to_owned()
    }

    pub(super) fn write_metadata(&self, context: &mut CasinoContext) {
        let mut fields = BTreeMap::from([(ID_KEY, self.id.clone()), (INFOTEXT_KEY, self.format_infotext())]);
        fields.extend(self.owner.clone().map(|owner| (OWNER_KEY, owner)));
        fields.extend(self.site.funding.get_owner().is_none().then(|| (SERVER_HOUSE_KEY, "server".to_owned())));
        context.host.emit(Effect::SetMetadata { pos: self.site.pos, fields });
    }
}

pub(super) fn generate_id(context: &mut CasinoContext) -> String {
    format!("{:016X}", rand::RngExt::random::<u64>(&mut context.id_rng))
}
