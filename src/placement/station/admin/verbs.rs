//! Dispatches the verbs, and runs those that build, list and remove stations or concern the house.

use super::command::{AdminCommand, Reply, list_verbs};
use crate::common::amount::AmountInput;
use crate::common::position::{Facing, Pose};
use crate::common::text::format_percent;
use crate::common::{Money, Pos, Text};
use crate::placement::station::runtime::Station;
use crate::placement::station::spec::StationId;
use crate::services::FundingSource;
use crate::tr;

/// Whether a player's rounds reveal their hidden state and move no money, in a game that has a debug mode.
#[derive(Clone, Copy, Default)]
pub struct DebugMode(pub bool);

impl AdminCommand<'_> {
    pub fn run(mut self, words: &[&str]) -> Reply {
        let lowercase: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
        let lowercase: Vec<_> = lowercase.iter().map(String::as_str).collect();
        match lowercase.as_slice() {
            ["create", size @ ..] if size.len() <= self.spec.create_usage.split_whitespace().count() => {
                self.create_station(size)
            }
            ["remove", number @ ..] if number.len() < 2 => self.remove_station(self.resolve_station(number.first())?),
            ["regen", "all"] => self.repair_stations(&self.list_station_ids()),
            ["regen", number @ ..] if number.len() < 2 => {
                self.repair_stations(&[self.resolve_station(number.first())?])
            }
            ["help"] => Ok(list_verbs(self.spec).iter().map(|(verb, _)| self.describe_usage(verb)).collect()),
            ["list"] => Ok(self.list_stations()),
            ["reload"] => self.reload_settings(),
            ["housebalance"] => self.describe_house(),
            ["housewithdraw", _, ..] => self.withdraw_from_house(AmountInput::parse(&words[1..].join(" "))?),
            ["holo", state @ ("on" | "off")] => self.set_holograms_enabled(state),
            ["debug", state @ ("on" | "off")] if self.spec.has_debug_mode => Ok(self.set_debug_mode(*state == "on")),
            ["hologramsign", "remove", number] | ["hologramsign", number, "remove"] => {
                self.reset_hologram(self.resolve_station(Some(number))?)
            }
            ["hologramsign", number] if *number != "remove" => {
                self.start_hologram_placement(self.resolve_station(Some(number))?)
            }
            ["set", ..] => self.run_set(&words[1..]),
            ["casinoframe", arguments @ ..] => self.run_casino_frame(arguments),
            [verb, arguments @ ..] => match self.spec.block_verbs.iter().find(|(known, _)| known == verb) {
                Some((verb, key)) => self.run_block_verb(verb, key, arguments),
                None => Err(self.describe_usage(verb).into()),
            },
            [] => Err(self.describe_usage("").into()),
        }
    }

    fn create_station(&mut self, arguments: &[&str]) -> Reply {
        let (grid_size, (position, yaw)) = (self.game.parse_grid_size(arguments)?, self.get_position_and_yaw()?);
        let pose = Pose { origin: Pos::from_player_position(position), facing: Facing::from_yaw(yaw) };
        self.set.build_station(self.context, self.game, self.player, pose, grid_size)?;
        Ok(Vec::new())
    }

    fn remove_station(&mut self, id: StationId) -> Reply {
        self.set.remove_station(self.context, id)?;
        self.log_action(&format!("removes {}", id.get_name()));
        Ok(vec![tr!("@1 is removed, and the blocks that it replaced are restored.", id.get_name())])
    }

    /// Leaves any round running.
    fn repair_stations(&mut self, ids: &[StationId]) -> Reply {
        for id in ids {
            self.set.stations.entry(*id).and_modify(Station::start_repair);
        }
        // This also retries a resize for which there was no room.
        self.apply_settings(ids)?;
        Ok(vec![tr!("Stations rebuilt: @1.", ids.len())])
    }

    fn list_stations(&self) -> Vec<Text> {
        let describe_station = |station: &Station| {
            let (Pose { origin, facing }, (columns, rows)) =
                (station.placement.pose, station.placement.layout.grid_size);
            let direction = match facing {
                Facing::North => tr!("north"),
                Facing::East => tr!("east"),
                Facing::South => tr!("south"),
                Facing::West => tr!("west"),
            };
            let (number, status) = (station.placement.id.number, station.describe_status());
            tr!("@1. At @2, facing @3, @4 x @5. @6", number, origin.to_string(), direction, columns, rows, status)
        };
        let heading = tr!("@1 stations: @2", self.game.get_title(), self.list_station_ids().len());
        [heading].into_iter().chain(self.set.iter_game_stations(self.spec).map(describe_station)).collect()
    }

    fn describe_house(&self) -> Reply {
        let totals = FundingSource::from_server_house(self.spec.id).get_totals(self.context)?;
        let mut lines = vec![
            tr!("The @1 house holds @2.", self.game.get_title(), totals.balance),
            tr!("Wagered: @1. Paid out: @2.", totals.wagered, totals.paid),
        ];
        if totals.wagered > Money::ZERO {
            lines.push(tr!(
                "It has kept @1 of the bets.",
                format_percent(1.0 - totals.paid.as_mg() / totals.wagered.as_mg())
            ));
        }
        Ok(lines)
    }

    fn withdraw_from_house(&mut self, requested: AmountInput) -> Reply {
        let house = FundingSource::from_server_house(self.spec.id);
        let balance = house.get_totals(self.context)?.balance;
        let amount = requested.resolve(balance).unwrap_or_default().min(balance);
        if amount <= Money::ZERO {
            return Err(tr!("There is nothing to withdraw: the house holds @1.", balance).into());
        }
        house.withdraw_funds(self.context, self.player, amount)?;
        self.log_action(&format!("withdraws {amount} from {}", house.get_account_name()));
        Ok(vec![tr!("@1 went into your wallet. The house has @2 left.", amount, balance - amount)])
    }

    fn set_debug_mode(&mut self, is_enabled: bool) -> Vec<Text> {
        self.context.player_state.set(self.player, DebugMode(is_enabled));
        vec![if is_enabled {
            tr!("Debug is on: your next games show their mines and move no money.")
        } else {
            tr!("Debug is off.")
        }]
    }
}
