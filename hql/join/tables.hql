-- The tables of the join command. The runner fills in the variables of all scripts in this folder;
-- --print-sql shows the outcome.
--
-- Only the keys become columns. All others travel as one line of written fields for each side, so
-- the plan is as small for 4,000 columns as for 4.

-- The joins are in their best order, and the optimizer takes longer to start than a small job.
SET hive.cbo.enable=false;

CREATE TEMPORARY EXTERNAL TABLE join_left ${hivevar:hj_records}
LOCATION '${hivevar:left}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:left_header}');

CREATE TEMPORARY EXTERNAL TABLE join_right ${hivevar:hj_records}
LOCATION '${hivevar:right}'
TBLPROPERTIES ('hivejoin.header' = '${hivevar:right_header}');

CREATE TEMPORARY TABLE join_result (${hivevar:result_columns}) ${hivevar:hj_rows}
TBLPROPERTIES ('hivejoin.prewritten' = 'true');

CREATE TEMPORARY TABLE join_account ${hivevar:hj_account};
