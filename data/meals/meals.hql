-- Counts the meals eaten on each day.
--
-- One result row is one day. A count that is empty is zero.
--
-- @input meals  Meals served: date, breakfast, lunch, dinner.
-- @date from    The first day to count.
-- @date to      The last day to count.

CREATE TEMPORARY EXTERNAL TABLE meals_served ${hivevar:hj_records}
LOCATION '${hivevar:meals}'
TBLPROPERTIES (
    'hivejoin.columns' = 'date|day|日期, breakfast|早餐, lunch|午餐, dinner|supper|晚餐',
    'hivejoin.dates' = 'date'
);

WITH served AS (
    SELECT
        file,
        record,
        hj_date(hj_field(record, layout, 1), layout) AS day,
        CAST(COALESCE(hj_field(record, layout, 2), '0') AS INT)
            + CAST(COALESCE(hj_field(record, layout, 3), '0') AS INT)
            + CAST(COALESCE(hj_field(record, layout, 4), '0') AS INT) AS meals
    FROM meals_served
)

SELECT
    day,
    SUM(meals) AS meals
FROM served
-- CAST makes NULL of a word, and SUM would then skip the record.
WHERE hj_refuse(IF(meals IS NULL, CONCAT(file, ': a count is not a number: ', record), NULL))
    AND day >= COALESCE(hj_date(hj_option('${hivevar:from}')), day)
    AND day <= COALESCE(hj_date(hj_option('${hivevar:to}')), day)
GROUP BY day;
