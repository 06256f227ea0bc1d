CREATE TEMPORARY VIEW student (name STRING, course_id STRING)
USING csv OPTIONS (path '${data}/student', sep '\t');

CREATE TEMPORARY VIEW teacher (course_id STRING, name STRING)
USING csv OPTIONS (path '${data}/teacher', sep '\t');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(t) */ s.name AS student, t.name AS teacher
FROM student s
JOIN teacher t ON t.course_id = s.course_id;
