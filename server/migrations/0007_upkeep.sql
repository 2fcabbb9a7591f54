-- What an account's runs count for against its limit.
ALTER TABLE users ADD COLUMN run_bytes BIGINT NOT NULL DEFAULT 0;

-- When `/healthz` last showed that the database can be written to.
ALTER TABLE instance ADD COLUMN probed_at BIGINT;

CREATE INDEX guests_attempts_by_age ON attempts (created_at) WHERE user_id IS NULL;
