-- The rows of one side that have no partner, for --unmatched.

WITH side AS (
    SELECT ${hivevar:side_columns} FROM ${hivevar:side}
),

partners AS (
    SELECT DISTINCT ${hivevar:partner_keys} FROM ${hivevar:partners}
)

SELECT /*+ MAPJOIN(partners) */ side.line
FROM side
LEFT JOIN partners ON ${hivevar:condition}
WHERE partners.key1 IS NULL;
