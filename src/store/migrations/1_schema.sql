-- Format 1. Amounts are hundredths of a Minegeld; times are Unix seconds.

-- One row. The id tells this ledger's sequence numbers from those of another.
CREATE TABLE ledger (id TEXT NOT NULL) STRICT;
INSERT INTO ledger VALUES (hex(randomblob(16)));

-- The balances sum to zero. Wallets and houses also total what was wagered and paid.
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    balance INTEGER NOT NULL DEFAULT 0,
    wagered INTEGER NOT NULL DEFAULT 0,
    paid INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- Every move of money that is not a round, and who made it.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    actor TEXT NOT NULL
) STRICT;

-- What came in from the outside world, less what went out, by reason.
CREATE TABLE flows (reason TEXT PRIMARY KEY, net INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    name TEXT PRIMARY KEY,
    -- The last transfer's number, and all that transfers brought in from outside.
    sequence INTEGER NOT NULL DEFAULT 0,
    net INTEGER NOT NULL DEFAULT 0,
    day INTEGER NOT NULL DEFAULT 0,
    day_loss INTEGER NOT NULL DEFAULT 0,
    loss_limit INTEGER,
    next_limit INTEGER,
    next_limit_at INTEGER,
    gifted INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- Transfers that the player's saved inventory is not yet known to show.
CREATE TABLE transfers (
    player TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    incoming INTEGER NOT NULL,
    goods TEXT NOT NULL,
    PRIMARY KEY (player, sequence)
) STRICT, WITHOUT ROWID;

CREATE TABLE vouchers (
    id INTEGER PRIMARY KEY,
    serial TEXT NOT NULL UNIQUE,
    amount INTEGER NOT NULL,
    player TEXT NOT NULL,
    casino TEXT NOT NULL,
    time INTEGER NOT NULL,
    closed_by TEXT,
    closed_at INTEGER,
    cancelled INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_vouchers ON vouchers (player, amount) WHERE closed_at IS NULL;
CREATE INDEX closed_vouchers ON vouchers (id) WHERE closed_at IS NOT NULL;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    house TEXT NOT NULL,
    stake INTEGER NOT NULL,
    win INTEGER NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX rounds_by_player ON rounds (player);

CREATE TABLE top_wins (time INTEGER NOT NULL, player TEXT NOT NULL, game TEXT NOT NULL, win INTEGER NOT NULL) STRICT;

CREATE TABLE takings (
    day INTEGER NOT NULL,
    game TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    wagered INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    PRIMARY KEY (day, game)
) STRICT, WITHOUT ROWID;

-- Bets on rounds that are not decided yet. If the server stops, one pays its value, or comes back if it has none.
CREATE TABLE stakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    house TEXT NOT NULL,
    amount INTEGER NOT NULL,
    value INTEGER
) STRICT;

-- Wins that a player's house could not pay, oldest first.
CREATE TABLE debts (id INTEGER PRIMARY KEY, owner TEXT NOT NULL, player TEXT NOT NULL, amount INTEGER NOT NULL) STRICT;
CREATE INDEX debts_by_owner ON debts (owner);

CREATE TABLE cabinets (
    id TEXT PRIMARY KEY,
    machine TEXT NOT NULL,
    place TEXT NOT NULL,
    installed INTEGER NOT NULL,
    casino TEXT,
    largest_bet INTEGER,
    money_in INTEGER NOT NULL DEFAULT 0,
    money_out INTEGER NOT NULL DEFAULT 0,
    spins INTEGER NOT NULL DEFAULT 0,
    hits INTEGER NOT NULL DEFAULT 0,
    scatters INTEGER NOT NULL DEFAULT 0,
    bonuses INTEGER NOT NULL DEFAULT 0,
    wagered INTEGER NOT NULL DEFAULT 0,
    paid INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- The original mod's placed machines that have been taken over, and the cabinet that each became.
CREATE TABLE imports (origin TEXT PRIMARY KEY, cabinet TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- What the casino remembers that is not money: stations, and each player's lines and bet.
CREATE TABLE store (shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (shelf, key)) STRICT;
