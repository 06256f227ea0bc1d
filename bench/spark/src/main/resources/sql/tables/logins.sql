CREATE TEMPORARY VIEW login (user_id STRING, sex_id STRING, login_date STRING)
USING csv OPTIONS (path '${data}/login', sep '\t');

CREATE TEMPORARY VIEW users (user_id STRING, name STRING, province STRING)
USING csv OPTIONS (path '${data}/user', sep '\t');

CREATE TEMPORARY VIEW sex (sex_id STRING, name STRING)
USING csv OPTIONS (path '${data}/sex', sep '\t');
