ALTER TABLE instance ADD COLUMN guest_hosts BOOLEAN NOT NULL DEFAULT TRUE;

-- A finished match of any game. A guest, as its host or in a seat, is known by the hash of their browser's secret.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Its id in the API.
    key TEXT NOT NULL UNIQUE,
    -- Random, and the same for all of one room's rounds.
    room TEXT NOT NULL,
    round INTEGER NOT NULL,
    game TEXT NOT NULL,
    host_id BIGINT REFERENCES users (id) ON DELETE CASCADE,
    host_guest TEXT,
    -- JSON: the list and its words with their authors, or what the runs start from and the attacks.
    detail TEXT NOT NULL,
    -- The size of its runs, for as long as they are kept.
    replay_bytes BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX matches_by_room ON matches (room, id);
CREATE INDEX matches_by_host ON matches (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX matches_by_guest_host ON matches (host_guest) WHERE host_guest IS NOT NULL;
CREATE INDEX matches_with_replays ON matches (id, replay_bytes) WHERE replay_bytes > 0;
CREATE INDEX matches_by_expiry ON matches (expires_at);

CREATE TABLE match_seats (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    -- From 0, the best.
    position INTEGER NOT NULL,
    user_id BIGINT REFERENCES users (id) ON DELETE CASCADE,
    guest TEXT,
    -- Whether the seat's name had the account's own in it, and so is private while the account is unlisted.
    has_own_name BOOLEAN NOT NULL,
    -- JSON: the row of the standings, and the answers or the run.
    player TEXT NOT NULL,
    play TEXT,
    PRIMARY KEY (match_id, position)
);
CREATE INDEX match_seats_by_user ON match_seats (user_id, match_id) WHERE user_id IS NOT NULL;
CREATE INDEX match_seats_by_guest ON match_seats (guest, match_id) WHERE guest IS NOT NULL;

-- Glicko-2.
CREATE TABLE ratings (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches INTEGER NOT NULL,
    provisional BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, game)
);
CREATE INDEX ratings_by_game ON ratings (game, provisional, rating DESC, user_id);

-- How often an account has met each opponent in rated matches, on the last day that it did.
CREATE TABLE rated_opponents (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    opponent_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    day INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    -- Its rated wins against them, less its rated losses, over all time.
    lead INTEGER NOT NULL,
    PRIMARY KEY (user_id, game, opponent_id)
);
CREATE INDEX rated_opponents_by_opponent ON rated_opponents (opponent_id);
