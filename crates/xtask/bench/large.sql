-- Populates a ledger with the equivalent of years of play: 10,000 players, 100,000 rounds and journal entries, 20,000 vouchers.
BEGIN;
CREATE TEMP TABLE counter AS WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 100000) SELECT n FROM c;
INSERT INTO accounts (name, balance) SELECT 'wallet:guest' || n, 1000 FROM counter WHERE n <= 10000;
INSERT INTO players (name) SELECT 'guest' || n FROM counter WHERE n <= 10000;
INSERT INTO vouchers (serial, amount, player, casino, time)
    SELECT hex(randomblob(16)), 500, 'guest' || (n % 10000 + 1), 'Casino', 1e9 + n FROM counter WHERE n <= 20000;
INSERT INTO accounts (name, balance) VALUES ('vouchers', 20000 * 500), ('outside', -20000 * 500 - 10000 * 1000);
INSERT INTO flows VALUES ('credit', 20000 * 500 + 10000 * 1000);
INSERT INTO journal (time, source, target, amount, reason, actor)
    SELECT 1e9 + n, 'outside', 'wallet:guest' || (n % 10000 + 1), 200, 'credit', 'admin' FROM counter;
INSERT INTO rounds (time, player, game, house, stake, win, detail)
    SELECT 1e9 + n, iif(n % 10, 'guest' || (n % 10000 + 1), 'player'), 'golden7s', 'house:slots', 900, 900,
        '{"lines":9,"bet":1,"stops":[1,2,3]}' FROM counter;
INSERT INTO takings SELECT 11000 + n / 7, 'game' || (n % 7), 100, 90000, 90000 FROM counter WHERE n <= 7000;
INSERT INTO top_wins SELECT n, 'guest' || n, 'golden7s', 1000 * n FROM counter WHERE n <= 10;
INSERT INTO cabinets (id, machine, place, installed, spins, wagered, paid)
    SELECT 'cabinet' || n, 'golden7s', '(0,0,0)', 1e9, n, n * 900, n * 900 FROM counter WHERE n <= 1000;
COMMIT;
