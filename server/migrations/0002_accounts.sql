-- A `key` is a name without its case or width, and is what makes two names the same one.
CREATE TABLE users (
    -- Never reused, so that nothing meant for a deleted account reaches a new one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    username TEXT NOT NULL,
    nickname_key TEXT NOT NULL,
    nickname TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('player', 'setter', 'admin')),
    -- Argon2id, as a PHC string. Only the built-in admin has none.
    password_hash TEXT,
    approved BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);

-- A browser's sign-in expires and has no name. An API token has a name and does not expire.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);

CREATE INDEX tokens_by_user ON tokens (user_id);
