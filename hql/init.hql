-- Settings, functions and table formats for every hivejoin script. Run it once in a session.
-- It makes nothing that outlasts the session.
--
--   beeline -u JDBC_URL -i hql/init.hql
--
-- The server needs the UDF jar: in its auxlib folder, or by ADD JAR before this script.
-- This is for Hive 4. On Hive 3.1, run init-hive3.hql.

-- Hive 4.0.1 gives wrong rows without these.
-- HIVE-29598: a vectorized outer map join keeps stale values.
SET hive.vectorized.reuse.scratch.columns=false;
-- HIVE-28532: one hash table is shared between kinds of join.
SET hive.optimize.shared.work.mapjoin.cache.reuse=false;
-- HIVE-29175: LEFT JOIN ... IS NULL loses rows.
SET hive.auto.convert.anti.join=false;
-- A fetch task skips skip.header.line.count lines on every split of a table.
SET hive.fetch.task.conversion=none;
-- When memory runs out while the fast hash table is filled, the join goes on with a part of it.
SET hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled=false;
-- COUNT(*) is answered from statistics, which a temporary table lacks and files can outdate.
SET hive.compute.query.using.stats=false;
-- Vectorized windows sum NULLs to 0, pass over IGNORE NULLS, and swap columns (HIVE-29262).
SET hive.vectorized.execution.ptf.enabled=false;
-- A WHERE after LATERAL VIEW is dropped.
SET hive.ppd.remove.duplicatefilters=false;
-- Two COUNT(DISTINCT a, b) in one query count NULLs.
SET hive.optimize.distinct.rewrite=false;
-- ROLLUP loses its row of totals when the optimizer sees that no row passes a filter.
-- An outer join whose left side is grouped by its key, and is not selected from, gets its sides swapped.
SET hive.cbo.rule.exclusion.regex=.+SemiJoinRuleSwapInputs|HivePruneEmptyAggregate;
-- A WITH query that is used three times is stored as text, which splits values at line breaks.
SET hive.optimize.cte.materialize.threshold=-1;
-- INSERT OVERWRITE DIRECTORY writes to the cache of results, and leaves its folder empty.
SET hive.query.results.cache.enabled=false;
-- TEZ-4577: the default sorter of Tez 0.10.4 can fill the heap. Embedded Hive has 0.10.5, and ignores this.
SET tez.runtime.sorter.class=LEGACY;
-- Hive cannot tell the files of speculative attempts apart, and fails every statement that writes.
SET tez.am.speculation.enabled=false;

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
