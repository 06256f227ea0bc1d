CREATE EXTERNAL TABLE login (user_id STRING, sex_id STRING, login_date STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/login';

CREATE EXTERNAL TABLE users (user_id STRING, name STRING, province STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/user';

CREATE EXTERNAL TABLE sex (sex_id STRING, name STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/sex';

INSERT OVERWRITE DIRECTORY '${result}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT u.name AS user_name, s.name AS sex_name, c.login_count
FROM (SELECT user_id, sex_id, COUNT(*) AS login_count FROM login GROUP BY user_id, sex_id) c
JOIN users u ON u.user_id = c.user_id
JOIN sex s ON s.sex_id = c.sex_id;
