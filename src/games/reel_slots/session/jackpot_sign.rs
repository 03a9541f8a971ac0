//! Keeps the signs above cabinets up to date. Each update is sent to every player nearby, so they are rate-limited.

use super::catalog::{MachineCatalog, RegisteredMachine};
use crate::common::Money;
use crate::games::reel_slots::definition::CabinetShape;
use crate::host::{Effect, SignView};
use crate::services::{CasinoContext, RequestResult};

/// The seconds between updates during play. Ten signs among ten players cost 80 kB an update.
const UPDATE_INTERVAL: f64 = 120.0;

/// `None` for a machine without a pool.
pub fn get_pool_balance(context: &CasinoContext, machine: &RegisteredMachine) -> RequestResult<Option<Money>> {
    machine.get_pool_name().map(|pool| context.get_pool_balance(pool)).transpose()
}

/// Shows the jackpot at the largest bet on all lines.
pub fn render_sign(machine: &RegisteredMachine, pool_balance: Money) -> Option<SignView> {
    let definition = machine.get_definition();
    let jackpot = pool_balance.scale(machine.get_pool_scale(*definition.line_buttons.iter().max()?));
    let (mesh, textures) = machine.renderer.render_jackpot_sign(jackpot)?;
    let scale = if definition.shape == CabinetShape::UprightBig { 2 } else { 1 };
    Some(SignView { node: format!("minislots:{}", definition.name), mesh: mesh.to_owned(), textures, scale })
}

/// Updates the signs of all machines that share the pool of `played`, if `is_forced` or the interval has passed.
pub fn update_signs(
    context: &mut CasinoContext,
    catalog: &MachineCatalog,
    played: &RegisteredMachine,
    is_forced: bool,
) {
    let (now, (last_update_time, displayed_balance)) = (context.host.now, played.last_sign_update.get());
    if !is_forced && now < last_update_time + UPDATE_INTERVAL {
        return;
    }
    // During a ledger outage the signs stay as they are.
    let Some(balance) =
        get_pool_balance(context, played).ok().flatten().filter(|balance| *balance != displayed_balance)
    else {
        return;
    };
    for machine in catalog.list_machines().iter().filter(|machine| machine.get_pool_name() == played.get_pool_name()) {
        machine.last_sign_update.set((now, balance));
        context.host.emit(Effect::SetSign { pos: None, sign: render_sign(machine, balance) });
    }
}
