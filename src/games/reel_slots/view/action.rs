//! The actions of a cabinet's buttons, and their formspec field names.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CabinetAction {
    Spin,
    SelectLines(usize),
    SelectBet(u64),
    Skip,
    /// Shows the choice of auto-spin counts.
    OpenAutoSpinMenu,
    StartAutoSpin(u32),
    StopAutoSpin,
    /// Opens the prize with this 1-based number in a pick round.
    Pick(usize),
    CashOut,
    OpenCashScreen,
    /// Deposits the notes in the player's inventory or, if there are none, the vouchers.
    InsertAll,
    /// Redeems the vouchers in the player's inventory for notes.
    RedeemVouchers,
    OpenHelp,
    ShowPaytable,
    ShowPaylines,
    OpenHistory,
    OpenOwnerScreen,
    Save,
    Deposit,
    Withdraw,
    Back,
    Quit,
}

const FIELD_NAMES: [(CabinetAction, &str); 18] = [
    (CabinetAction::Spin, "spin"),
    (CabinetAction::Skip, "skip"),
    (CabinetAction::OpenAutoSpinMenu, "auto"),
    (CabinetAction::StopAutoSpin, "stop"),
    (CabinetAction::CashOut, "cout"),
    (CabinetAction::OpenCashScreen, "cslot"),
    (CabinetAction::InsertAll, "insert"),
    (CabinetAction::RedeemVouchers, "notes"),
    (CabinetAction::OpenHelp, "help"),
    (CabinetAction::ShowPaytable, "showpaytable"),
    (CabinetAction::ShowPaylines, "showpaylines"),
    (CabinetAction::OpenHistory, "history"),
    (CabinetAction::OpenOwnerScreen, "admin"),
    (CabinetAction::Save, "save"),
    (CabinetAction::Deposit, "fund"),
    (CabinetAction::Withdraw, "draw"),
    (CabinetAction::Back, "back"),
    (CabinetAction::Quit, "leave"),
];

impl CabinetAction {
    pub fn from_field_name(field: &str) -> Option<Self> {
        match field.split_once('_') {
            Some(("lines", number)) => number.parse().ok().map(Self::SelectLines),
            Some(("bet", number)) => number.parse().ok().map(Self::SelectBet),
            Some(("auto", number)) => number.parse().ok().map(Self::StartAutoSpin),
            Some(("pick", number)) => number.parse().ok().map(Self::Pick),
            _ => FIELD_NAMES.iter().find(|(_, name)| *name == field).map(|(action, _)| *action),
        }
    }
}

impl fmt::Display for CabinetAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SelectLines(line_count) => write!(f, "lines_{line_count}"),
            Self::SelectBet(bet) => write!(f, "bet_{bet}"),
            Self::StartAutoSpin(spin_count) => write!(f, "auto_{spin_count}"),
            Self::Pick(prize_number) => write!(f, "pick_{prize_number}"),
            unit_variant => {
                f.write_str(FIELD_NAMES.iter().find(|(action, _)| action == unit_variant).map_or("", |(_, name)| name))
            }
        }
    }
}
