-- The second half of the diff command: one row for each added or removed record, and one for each
-- changed value. It runs only if no key repeats.

CREATE TEMPORARY TABLE diff_result (
    change STRING, ${hivevar:key_columns}, `column` STRING, old STRING, new STRING
) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE diff_counts (position INT, changes BIGINT) ${hivevar:hj_rows};

WITH changes AS (
    SELECT
        diff_pairs.*,
        nth,
        position,
        CASE
            WHEN old_line IS NULL THEN 'added'
            WHEN new_line IS NULL THEN 'removed'
            WHEN position IS NULL THEN 'equal'
            ELSE 'changed'
        END AS change
    FROM diff_pairs
    LATERAL VIEW OUTER POSEXPLODE(
        hj_changes(old_line, new_line, '${hivevar:tolerance}', '${hivevar:old_mark}', '${hivevar:new_mark}')
    ) changed AS nth, position
)

FROM changes
INSERT INTO diff_result
    SELECT
        change,
        ${hivevar:keys},
        ELT(position, ${hivevar:names}),
        hj_field(old_line, '${hivevar:written}', position),
        hj_field(new_line, '${hivevar:written}', position)
    WHERE change <> 'equal'
INSERT INTO diff_counts
    SELECT position, COUNT(*)
    WHERE change = 'changed'
    GROUP BY position
INSERT INTO diff_account
    SELECT
        CASE change WHEN 'equal' THEN 'equal' WHEN 'changed' THEN 'more values' ELSE 'new' END,
        CASE change WHEN 'equal' THEN 'filtered' WHEN 'removed' THEN 'kept' ELSE 'added' END,
        IF(change = 'removed', ${hivevar:shown_key}, NULL),
        1
    WHERE change <> 'changed' OR nth > 0;

SELECT * FROM diff_result;
