-- The join command. The runner fills in the variables; --print-sql shows the outcome.
--
-- Only the keys become columns. All others travel as one line of written fields for each side, so
-- the plan is as small for 4,000 columns as for 4.

CREATE TEMPORARY EXTERNAL TABLE join_left ${hivevar:hj_records}
LOCATION '${hivevar:left}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:left_header}');

CREATE TEMPORARY EXTERNAL TABLE join_right ${hivevar:hj_records}
LOCATION '${hivevar:right}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:right_header}');

WITH `left` AS (
    SELECT ${hivevar:left_columns} FROM join_left
),

`right` AS (
    SELECT ${hivevar:right_columns} FROM join_right
)

SELECT ${hivevar:hint} ${hivevar:result}
FROM `left`
${hivevar:kind} JOIN `right` ON ${hivevar:condition};
