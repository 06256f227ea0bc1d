CREATE EXTERNAL TABLE student (name STRING, course_id STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/student';

CREATE EXTERNAL TABLE teacher (course_id STRING, name STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${data}/teacher';

INSERT OVERWRITE DIRECTORY '${result}' ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT s.name AS student, t.name AS teacher
FROM student s
JOIN teacher t ON t.course_id = s.course_id;
