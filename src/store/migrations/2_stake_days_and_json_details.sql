-- Format 2.

-- The day, since the Unix epoch, toward whose loss limit a stake and its result count.
ALTER TABLE stakes ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
UPDATE stakes SET day = players.day FROM players WHERE players.name = stakes.player;

-- The house's funds that are kept for the round's best result.
ALTER TABLE stakes ADD COLUMN reserve INTEGER NOT NULL DEFAULT 0;

-- A round's detail is JSON.
UPDATE rounds SET detail = CASE
    WHEN detail GLOB 'lines=* bet=* stops=*' THEN
        '{"lines":' || replace(replace(substr(detail, 7), ' bet=', ',"bet":'), ' stops=', ',"stops":[') || ']}'
    WHEN detail GLOB 'mines: *, safe tiles: *' THEN
        '{"mines":' || replace(substr(detail, 8), ', safe tiles: ', ',"safe_tiles":') || '}'
    WHEN detail GLOB 'winning symbols: * of *' THEN
        '{"winning_symbols":' || replace(substr(detail, 18), ' of ', ',"cells":') || '}'
    WHEN detail = 'cashed out when the server stopped' THEN '{"interrupted":true}'
    WHEN game = 'station_roulette' THEN '{"result":"' || replace(detail, ' on ', '","bet":"') || '"}'
    ELSE json_quote(detail)
END;
