-- Counts the meals eaten on each day.
--
-- One result row is one day. A count that is empty is zero.
--
-- @input meals  Meals served: date, breakfast, lunch, dinner.
-- @date from    The first day to count.
-- @date to      The last day to count.

CREATE TEMPORARY EXTERNAL TABLE served (day DATE, breakfast INT, lunch INT, dinner INT)
${hivevar:hj_text} LOCATION '${hivevar:meals}'
TBLPROPERTIES ('hivejoin.columns' = 'day|date|日期, breakfast|早餐, lunch|午餐, dinner|supper|晚餐');

SELECT
    day,
    SUM(COALESCE(breakfast, 0) + COALESCE(lunch, 0) + COALESCE(dinner, 0)) AS meals
FROM served
WHERE day BETWEEN COALESCE(CAST('${hivevar:from}' AS DATE), day) AND COALESCE(CAST('${hivevar:to}' AS DATE), day)
GROUP BY day;
