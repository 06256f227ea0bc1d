-- The keys that repeat most on one side, for --validate. NULL matches nothing, so it may repeat.

SELECT
    ${hivevar:key} AS key,
    COUNT(*) AS records
FROM (SELECT ${hivevar:keys} FROM ${hivevar:table}) side
WHERE ${hivevar:key} IS NOT NULL
GROUP BY ${hivevar:key_names}
HAVING COUNT(*) > 1
ORDER BY records DESC, key
LIMIT 6;
