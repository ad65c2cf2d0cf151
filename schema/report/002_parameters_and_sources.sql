-- Upgrades schema 1, which release 0.1.0 wrote. Every existing row is kept.

-- JSON object: the id and parameters of the message, from which it can be rendered in another language.
ALTER TABLE findings ADD COLUMN parameters TEXT; -- NULL in rows of schema 1

-- Each is NULL unless the log states it.
ALTER TABLE players ADD COLUMN account_id TEXT;
ALTER TABLE players ADD COLUMN rank TEXT;
ALTER TABLE players ADD COLUMN rating REAL;
ALTER TABLE players ADD COLUMN team TEXT;
ALTER TABLE games ADD COLUMN platform TEXT; -- such as 'majsoul'; an account id is unique only within one platform
ALTER TABLE games ADD COLUMN lobby TEXT; -- the number of the lobby, room or tournament; '0' for public play

-- 1 if the game's file no longer exists. Its rows are kept, but views, findings and standings leave it out.
ALTER TABLE games ADD COLUMN missing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX missing_games ON games (id) WHERE missing;
CREATE INDEX games_by_sha256 ON games (sha256);

-- The directories, files and links that were named in an audit.
CREATE TABLE sources (
    path TEXT PRIMARY KEY, -- comparable with games.file; a directory's path ends with the path separator
    name TEXT NOT NULL, -- as it was last typed
    run_id INTEGER NOT NULL REFERENCES runs (id), -- the last audit that named it
    complete INTEGER NOT NULL -- 0 from the start of that audit until an audit has read the source to its end
);

-- Hashes from --wall-hash. They are keyed by content, so they apply for as long as the log's bytes are unchanged.
CREATE TABLE noted_hashes (
    sha256 TEXT NOT NULL, -- as in games
    game_number INTEGER NOT NULL, -- within the log, from 1
    wall_hashes TEXT NOT NULL, -- JSON array
    PRIMARY KEY (sha256, game_number)
) WITHOUT ROWID;

-- Schema 1 stored any text as a hash. Only MD5 and SHA-256 digests are carried over.
INSERT OR REPLACE INTO noted_hashes
SELECT g.sha256, max(g.part, 1), json_group_array(h.value)
FROM settings s, json_each(s.wall_hashes) h JOIN games g ON g.settings_id = s.id
WHERE g.sha256 IS NOT NULL AND length(h.value) IN (32, 64) AND h.value NOT GLOB '*[^0-9a-f]*'
GROUP BY g.id;

ALTER TABLE archives ADD COLUMN skipped TEXT NOT NULL DEFAULT '[]'; -- JSON array of the members that are not logs

-- What standings need to settle a game under other rules. All three are NULL in rows that release 0.1.0 wrote.
ALTER TABLE games ADD COLUMN leftover_sticks INTEGER; -- riichi sticks on the table after the last round
ALTER TABLE games ADD COLUMN table_scores TEXT; -- JSON array by seat, before those sticks; NULL if there are none
ALTER TABLE games ADD COLUMN chombo_counts TEXT; -- JSON array by seat; NULL if the game has no chombo

ALTER TABLE unchecked ADD COLUMN reason_code TEXT NOT NULL DEFAULT '';
ALTER TABLE unchecked ADD COLUMN options TEXT NOT NULL DEFAULT '[]'; -- JSON array, for the code unstated_rule

-- Rule options that the log leaves open, each with the value that fits the whole game best.
CREATE TABLE inferred (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    option TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON
    is_default INTEGER NOT NULL, -- 1 if the value is the usual one for such a log
    PRIMARY KEY (game_id, option)
) WITHOUT ROWID;

-- Limits on what a completed check proves.
CREATE TABLE remarks (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    code TEXT NOT NULL,
    PRIMARY KEY (game_id, code)
) WITHOUT ROWID;

-- The round whose wall has a hash from --wall-hash.
CREATE TABLE wall_hash_matches (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    round_index INTEGER NOT NULL,
    round TEXT NOT NULL, -- such as 'East 3, 1 honba'
    PRIMARY KEY (game_id, hash, round_index)
) WITHOUT ROWID;

-- Schema 1 stored only the text of a reason. These are all of its texts but the lists of unstated rules.
UPDATE unchecked SET reason_code = CASE reason
    WHEN 'no seed' THEN 'no_seed'
    WHEN 'no usable seed' THEN 'unusable_seed'
    WHEN 'the seed does not give these walls' THEN 'wrong_seed'
    WHEN 'the dice of this seed form with three players' THEN 'dice_not_derivable'
    WHEN 'the committed wall leaves out the starting hands' THEN 'wall_without_hands'
    WHEN 'the wall has no hash' THEN 'wall_without_hash'
    WHEN 'a round was given up at its fault' THEN 'round_aborted'
    WHEN 'the log leaves out kan indicators' THEN 'indicators_omitted'
    WHEN 'the log does not record when an indicator was turned' THEN 'indicator_timing_unknown'
    WHEN 'the log hides an indicator that counts for a win' THEN 'indicator_hidden'
    WHEN 'the log names no yaku' THEN 'no_yaku_logged'
    WHEN 'the chips for a yakuman, or for a hand of unknown value' THEN 'chips_unknown'
    WHEN 'a hand''s value could not be worked out' THEN 'hand_value_unknown'
    WHEN 'the log gives no payments, only the scores that follow' THEN 'no_payments_logged'
    WHEN 'the log does not say who declared tenpai' THEN 'no_tenpai_logged'
    WHEN 'not a whole game' THEN 'partial_game'
    WHEN 'what follows a round that is faulty or not fully logged' THEN 'transition_unknown'
    WHEN 'the final scores are not known' THEN 'final_scores_unknown'
    WHEN 'the log gives no final results' THEN 'no_results_logged'
    WHEN 'a hash stored beside its wall proves only that the file agrees with itself' THEN 'hash_from_log'
    ELSE 'unstated_rule'
END;

-- Such a list names some of the options that the game's stored rules leave open.
UPDATE unchecked SET options = (
    SELECT json_group_array(option) FROM (
        SELECT json_extract(item.value, '$[0]') AS option
        FROM games g JOIN rules r ON r.id = g.rules_id, json_each(r.options, '$.unknown') item
        WHERE g.id = unchecked.game_id
    )
    WHERE instr(
        replace(reason, ':', ',') || ',',
        ', ' || CASE option
            WHEN 'length' THEN 'game length'
            WHEN 'last_hand' THEN 'agari-yame'
            WHEN 'last_hand_after' THEN 'tenpai-yame'
            WHEN 'stop_short_of_target' THEN 'agari-yame in an extension'
            WHEN 'final_rounding' THEN 'rounding of results'
            WHEN 'dealer_fourteen' THEN 'dealer''s 14-tile deal'
            WHEN 'open_kan_dora' THEN 'timing of kan dora'
            WHEN 'owed_indicator' THEN 'kan dora between kans'
            WHEN 'owed_indicator_at_north' THEN 'kan dora at a north'
            WHEN 'riichi_needs_points' THEN 'riichi without 1000 points'
            WHEN 'riichi_tiles_left' THEN 'tiles left for riichi'
            WHEN 'riichi_kan' THEN 'kan in riichi'
            WHEN 'temporary_furiten_ends' THEN 'end of temporary furiten'
            WHEN 'sticks_to' THEN 'who takes the sticks'
            WHEN 'noten_total' THEN 'noten payment'
            WHEN 'four_kans_deposit' THEN 'riichi stick at the fourth kan'
            ELSE replace(option, '_', ' ')
        END || ','
    )
)
WHERE reason_code = 'unstated_rule';

INSERT INTO remarks SELECT game_id, reason_code FROM unchecked WHERE reason_code = 'hash_from_log';

-- The views now exclude missing games.
DROP VIEW yaku;
CREATE VIEW yaku AS
SELECT w.game_id, w.round_index, w.seat, y.key AS yaku, y.value AS han
FROM wins w, json_each(w.yaku) y
WHERE w.game_id NOT IN (SELECT id FROM games WHERE missing);

DROP VIEW situations;
CREATE VIEW situations AS
SELECT r.game_id, r.round_index, s.value AS situation
FROM rounds r, json_each(r.situations) s
WHERE r.game_id NOT IN (SELECT id FROM games WHERE missing);

DROP VIEW finding_details;
CREATE VIEW finding_details AS
SELECT f.game_id, g.source, r.name AS round, r.honba, p.name AS player, f.code, f.severity, f.message,
    f.logged, f.expected
FROM findings f
JOIN games g ON g.id = f.game_id
LEFT JOIN rounds r ON r.game_id = f.game_id AND r.round_index = f.round_index
LEFT JOIN players p ON p.game_id = f.game_id AND p.seat = f.seat
WHERE NOT g.missing;

DROP VIEW checks;
CREATE VIEW checks AS
SELECT g.id AS game_id, c.key AS family, c.value AS ran,
    (
        SELECT group_concat(reason, '; ') FROM unchecked u
        WHERE u.game_id = g.id AND u.family = c.key AND reason_code != 'hash_from_log'
    ) AS not_checked
FROM games g, json_each(g.checks) c
WHERE NOT g.missing;

DROP VIEW verdicts;
CREATE VIEW verdicts AS
SELECT g.id AS game_id, g.source, g.verdict,
    (SELECT count(*) FROM findings f WHERE f.game_id = g.id AND f.severity = 'error') AS errors,
    (SELECT count(*) FROM findings f WHERE f.game_id = g.id AND f.severity = 'warning') AS warnings,
    (
        SELECT group_concat(family || ' (' || reason || ')', ', ') FROM unchecked u
        WHERE u.game_id = g.id AND reason_code != 'hash_from_log'
    ) AS not_checked,
    (SELECT group_concat(option || ' = ' || value, ', ') FROM inferred i WHERE i.game_id = g.id) AS inferred
FROM games g
WHERE NOT g.missing;
