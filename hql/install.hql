-- Installs hivejoin's functions for good, so that users need no right to ADD JAR or CREATE FUNCTION.
-- In the database default they serve every session; in another, those that connect to it.
-- Run it again after an upgrade. Leave out SET ROLE if the server has no SQL-standard authorization.
--
--   ./run.sh beeline -u JDBC_URL --hivevar jar=hdfs:///apps/hivejoin-udf.jar -e 'SET ROLE ADMIN' -e '!run hql/install.hql'

DROP TEMPORARY FUNCTION IF EXISTS hj_field;
DROP FUNCTION IF EXISTS hj_field;
CREATE FUNCTION hj_field AS 'io.hivejoin.hive.udf.FieldFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_line;
DROP FUNCTION IF EXISTS hj_line;
CREATE FUNCTION hj_line AS 'io.hivejoin.hive.udf.LineFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_fault;
DROP FUNCTION IF EXISTS hj_fault;
CREATE FUNCTION hj_fault AS 'io.hivejoin.hive.udf.FaultFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_date;
DROP FUNCTION IF EXISTS hj_date;
CREATE FUNCTION hj_date AS 'io.hivejoin.hive.udf.DateFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_again;
DROP FUNCTION IF EXISTS hj_again;
CREATE FUNCTION hj_again AS 'io.hivejoin.hive.udf.AgainFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_row;
DROP FUNCTION IF EXISTS hj_row;
CREATE FUNCTION hj_row AS 'io.hivejoin.hive.udf.RowNumberFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_loose;
DROP FUNCTION IF EXISTS hj_loose;
CREATE FUNCTION hj_loose AS 'io.hivejoin.hive.udf.LooseFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_changes;
DROP FUNCTION IF EXISTS hj_changes;
CREATE FUNCTION hj_changes AS 'io.hivejoin.hive.udf.ChangesFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_refuse;
DROP FUNCTION IF EXISTS hj_refuse;
CREATE FUNCTION hj_refuse AS 'io.hivejoin.hive.udf.RefuseFunction' USING JAR '${hivevar:jar}';

DROP TEMPORARY FUNCTION IF EXISTS hj_option;
DROP FUNCTION IF EXISTS hj_option;
CREATE FUNCTION hj_option AS 'io.hivejoin.hive.udf.OptionFunction' USING JAR '${hivevar:jar}';
