-- The first half of the diff command: pairs the records of two inputs by their keys, and keeps the
-- pairs that may differ. The runner fills in the variables; --print-sql shows the outcome.
--
-- All compared columns travel as one line, so a record that has not changed costs one comparison.
-- Grouping pairs the records and finds repeated keys in the same pass.

CREATE TEMPORARY EXTERNAL TABLE diff_old ${hivevar:hj_records}
LOCATION '${hivevar:old}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:old_header}');

CREATE TEMPORARY EXTERNAL TABLE diff_new ${hivevar:hj_records}
LOCATION '${hivevar:new}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:new_header}');

CREATE TEMPORARY TABLE diff_pairs (${hivevar:key_columns}, old_line STRING, new_line STRING) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE diff_account ${hivevar:hj_account};

CREATE TEMPORARY TABLE diff_repeats ${hivevar:hj_account};

-- No two records of a side share a key, so there is nothing to gain before the shuffle.
SET hive.map.aggr=false;
-- Hive cannot see how large the inputs are, and would take one reducer.
-- Only the old name of this setting is on the whitelist of a secured server.
SET mapred.reduce.tasks=${hivevar:reducers};

WITH sides AS (
    SELECT ${hivevar:old_keys}, hj_line(record, layout, '${hivevar:old_values}') AS old_line, CAST(NULL AS STRING) AS new_line
    FROM diff_old
    UNION ALL
    SELECT ${hivevar:new_keys}, CAST(NULL AS STRING) AS old_line, hj_line(record, layout, '${hivevar:new_values}') AS new_line
    FROM diff_new
),

pairs AS (
    SELECT
        ${hivevar:keys},
        COUNT(old_line) AS olds,
        COUNT(new_line) AS news,
        MAX(old_line) AS old_line,
        MAX(new_line) AS new_line
    FROM sides
    GROUP BY ${hivevar:keys}
)

FROM pairs
INSERT INTO diff_pairs
    SELECT ${hivevar:keys}, old_line, new_line
    WHERE olds = 0 OR news = 0 OR old_line <> new_line
INSERT INTO diff_account
    SELECT 'equal', 'filtered', CAST(NULL AS STRING), 1L
    WHERE olds = 1 AND news = 1 AND old_line = new_line
INSERT INTO diff_repeats
    SELECT IF(olds > 1, 'old repeats', 'new repeats'), 'extra', ${hivevar:shown_key}, IF(olds > 1, olds, news)
    WHERE olds > 1 OR news > 1;

SET hive.map.aggr=true;
SET mapred.reduce.tasks=-1;
