-- Compares two sets of rows as multisets, for --expect and --verify. The runner gives the variables:
-- the folders ours and theirs, the positions of the columns, and a line that is ignored.
--
-- One account row is one line that is missing from ours (unmatched) or unexpected there (extra).

CREATE TEMPORARY EXTERNAL TABLE hj_ours ${hivevar:hj_records} LOCATION '${hivevar:ours}';
CREATE TEMPORARY EXTERNAL TABLE hj_theirs ${hivevar:hj_records} LOCATION '${hivevar:theirs}';
CREATE TEMPORARY TABLE hj_difference ${hivevar:hj_account};

WITH sides AS (
    SELECT hj_line(record, layout, '${hivevar:columns}') AS line, 1 AS side FROM hj_ours
    UNION ALL
    SELECT hj_line(record, layout, '${hivevar:columns}') AS line, -1 AS side FROM hj_theirs
)
INSERT INTO hj_difference
SELECT
    'compare',
    IF(SUM(side) > 0, 'extra', 'unmatched'),
    SUBSTR(line, 1, 200),
    ABS(SUM(side))
FROM sides
WHERE line <> '${hivevar:ignored}'
GROUP BY line
HAVING SUM(side) <> 0;
