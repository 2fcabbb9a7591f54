ALTER TABLE instance ADD COLUMN static_site TEXT;
