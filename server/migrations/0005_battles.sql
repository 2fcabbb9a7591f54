-- A finished battle, once for each player in it. One that does not finish leaves nothing here.
CREATE TABLE battle_sides (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    opponent_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    bot BOOLEAN NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('win', 'lose', 'draw')),
    correct INTEGER NOT NULL,
    opponent_correct INTEGER NOT NULL,
    for_xp BOOLEAN NOT NULL,
    xp INTEGER NOT NULL DEFAULT 0,
    -- JSON: the words, what this side did, and what the other did.
    detail TEXT NOT NULL,
    -- Whether the result is known to have reached the player.
    seen BOOLEAN NOT NULL DEFAULT FALSE,
    ended_at BIGINT NOT NULL,
    UNIQUE (battle, user_id)
);

CREATE INDEX battle_sides_by_user ON battle_sides (user_id, id);
CREATE INDEX battle_sides_by_opponent ON battle_sides (opponent_id, user_id, ended_at);
