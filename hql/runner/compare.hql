-- Compares two sets of rows as multisets, for --expect and --verify. The runner gives the variables:
-- two tables of records, the expression that makes a line of a record, and where the account goes.
--
-- One account row is one line that is missing from ours (unmatched) or unexpected there (extra).

WITH sides AS (
    SELECT ${hivevar:line} AS line, 1 AS side FROM ${hivevar:ours}
    UNION ALL
    SELECT ${hivevar:line} AS line, -1 AS side FROM ${hivevar:theirs}
)
${hivevar:into_account}
SELECT
    'compare',
    IF(SUM(side) > 0, 'extra', 'unmatched'),
    SUBSTR(line, 1, 200),
    ABS(SUM(side))
FROM sides
GROUP BY line
HAVING SUM(side) <> 0;
