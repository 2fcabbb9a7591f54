-- A seed that was issued for one ranked run. It goes when that run arrives.
CREATE TABLE tickets (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The id that the run must have.
    key TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    seed BIGINT NOT NULL,
    -- The save that its run took the place of, or '' until it has begun.
    save TEXT NOT NULL DEFAULT '',
    issued_at BIGINT NOT NULL,
    -- When a device last asked to hold it.
    asked_at BIGINT NOT NULL,
    UNIQUE (user_id, key)
);

-- A day is a date in the server's time zone, as in 2027-01-31.
CREATE TABLE dailies (
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    seed BIGINT NOT NULL,
    PRIMARY KEY (day, game)
);

-- An account's first attempt at each.
CREATE TABLE daily_attempts (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    issued_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, day, game),
    UNIQUE (user_id, key)
);

-- Every figure here is the server's own, from playing the run.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    game TEXT NOT NULL,
    rules INTEGER NOT NULL,
    mode TEXT NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('win', 'loss', 'ended')),
    score BIGINT NOT NULL,
    ticks INTEGER NOT NULL,
    tally INTEGER NOT NULL,
    -- What it is ranked by, the higher the better. Null if it is unranked.
    merit BIGINT,
    -- When it arrived, or the day of its challenge.
    day TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- One that an admin has removed keeps this row, so that sending it again cannot bring it back.
    removed BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (user_id, key)
);

CREATE INDEX runs_by_user ON runs (user_id, game, id);

-- The run as it was sent: JSON, deflated. It is kept apart so that the rows above stay small.
CREATE TABLE replays (
    run_id BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- Each account's best on each board. A board is named game/rules/mode/period, as in
-- blocks/1/sprint/all, link/1/7/week-2027-01-25 or garden/1/daily/2027-01-31.
CREATE TABLE bests (
    board TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    merit BIGINT NOT NULL,
    run_id BIGINT NOT NULL,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (user_id, board)
);

CREATE INDEX bests_in_order ON bests (board, merit DESC, run_id) WHERE NOT banned;

CREATE TRIGGER hide_banned_bests AFTER UPDATE OF banned ON users WHEN old.banned <> new.banned
BEGIN
    UPDATE bests SET banned = new.banned WHERE user_id = new.id;
END;

-- How many rows each board has, since counting them would take longer than a page.
CREATE TABLE boards (board TEXT PRIMARY KEY, count BIGINT NOT NULL);

CREATE TRIGGER count_new_best AFTER INSERT ON bests
BEGIN
    INSERT INTO boards VALUES (new.board, NOT new.banned)
    ON CONFLICT (board) DO UPDATE SET count = count + excluded.count;
END;

CREATE TRIGGER count_deleted_best AFTER DELETE ON bests WHEN NOT old.banned
BEGIN
    UPDATE boards SET count = count - 1 WHERE board = old.board;
END;

CREATE TRIGGER count_banned_best AFTER UPDATE OF banned ON bests
BEGIN
    UPDATE boards SET count = count + old.banned - new.banned WHERE board = new.board;
END;
