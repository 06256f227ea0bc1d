-- init.hql for Hive 3.1, which has other settings and other faults. All after them is the same.
--
--   beeline -u JDBC_URL -i hql/init-hive3.hql

-- init.hql gives the reasons for these.
SET hive.vectorized.reuse.scratch.columns=false;
SET hive.fetch.task.conversion=none;
SET hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled=false;
SET hive.compute.query.using.stats=false;
SET hive.vectorized.execution.ptf.enabled=false;
SET hive.ppd.remove.duplicatefilters=false;
SET hive.optimize.distinct.rewrite=false;
SET hive.optimize.cte.materialize.threshold=-1;
SET hive.query.results.cache.enabled=false;
SET tez.runtime.sorter.class=LEGACY;
SET tez.am.speculation.enabled=false;

-- Hive 3.1.3 gives wrong rows, or none, without these.
-- A map join whose table may spill to disk has been seen to hang.
SET hive.mapjoin.hybridgrace.hashtable=false;
-- Outer joins that are merged into one mix up the conditions of their keys (HIVE-25822).
SET hive.merge.nway.joins=false;
-- A vectorized CASE gives 0 when its condition has a function without a vector form, such as <=>.
SET hive.vectorized.adaptor.usage.mode=none;
-- Narrow decimals from a text table fail with a ClassCastException.
SET hive.vectorized.input.format.supports.enabled=none;

SET hive.auto.convert.join=true;
SET hive.resultset.use.unique.column.names=false;

CREATE TEMPORARY FUNCTION hj_field AS 'io.hivejoin.hive.udf.FieldFunction';
CREATE TEMPORARY FUNCTION hj_line AS 'io.hivejoin.hive.udf.LineFunction';
CREATE TEMPORARY FUNCTION hj_fault AS 'io.hivejoin.hive.udf.FaultFunction';
CREATE TEMPORARY FUNCTION hj_date AS 'io.hivejoin.hive.udf.DateFunction';
CREATE TEMPORARY FUNCTION hj_again AS 'io.hivejoin.hive.udf.AgainFunction';
CREATE TEMPORARY FUNCTION hj_row AS 'io.hivejoin.hive.udf.RowNumberFunction';
CREATE TEMPORARY FUNCTION hj_loose AS 'io.hivejoin.hive.udf.LooseFunction';
CREATE TEMPORARY FUNCTION hj_changes AS 'io.hivejoin.hive.udf.ChangesFunction';
CREATE TEMPORARY FUNCTION hj_refuse AS 'io.hivejoin.hive.udf.RefuseFunction';
CREATE TEMPORARY FUNCTION hj_option AS 'io.hivejoin.hive.udf.OptionFunction';

-- An input: one row for each record of its text files.
SET hivevar:hj_records=(record STRING, layout STRING, file STRING, position BIGINT, id BIGINT, copies BIGINT) ROW FORMAT SERDE 'io.hivejoin.hive.RecordSerDe' STORED AS INPUTFORMAT 'io.hivejoin.hive.RecordInputFormat' OUTPUTFORMAT 'io.hivejoin.hive.RowOutputFormat';

-- A table with typed columns over text files, as in: CREATE EXTERNAL TABLE t (id INT) ... LOCATION ...
SET hivevar:hj_text=ROW FORMAT SERDE 'io.hivejoin.hive.TextSerDe' STORED AS INPUTFORMAT 'io.hivejoin.hive.RecordInputFormat' OUTPUTFORMAT 'io.hivejoin.hive.RowOutputFormat';

-- A result: rows stored as the text that hivejoin prints.
SET hivevar:hj_rows=ROW FORMAT SERDE 'io.hivejoin.hive.RowSerDe' STORED AS INPUTFORMAT 'io.hivejoin.hive.RowInputFormat' OUTPUTFORMAT 'io.hivejoin.hive.RowOutputFormat';

-- An account: how many rows (n) each step lost or gained, why (outcome), and for which key.
SET hivevar:hj_account=(step STRING, outcome STRING, key STRING, n BIGINT) ROW FORMAT SERDE 'io.hivejoin.hive.RowSerDe' STORED AS INPUTFORMAT 'io.hivejoin.hive.RowInputFormat' OUTPUTFORMAT 'io.hivejoin.hive.AccountOutputFormat';
