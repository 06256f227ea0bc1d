-- Pairs each student with the teachers of their course, by a map-side join.
--
-- One result row is one enrolment and one teacher of its course. An enrolment in a course without
-- a teacher is in the account, not in the result.
--
-- @input student  Enrolments: name, course id.
-- @input teacher  Teachers: course id, name.
--
--   ./run.sh beeline -f hql/teachers.hql --hivevar student=$PWD/data/teachers/student \
--     --hivevar teacher=$PWD/data/teachers/teacher

CREATE TEMPORARY EXTERNAL TABLE teachers_student ${hivevar:hj_records}
LOCATION '${hivevar:student}'
TBLPROPERTIES (
    'hivejoin.columns' = 'student|student_name|name|sname|学生|学生姓名|姓名,
                          course_id|course|cid|class_id|课程|课程id|课程号|课程编号',
    'hivejoin.keys' = 'course_id',
    'hivejoin.header' = 'guess'
);

CREATE TEMPORARY EXTERNAL TABLE teachers_teacher ${hivevar:hj_records}
LOCATION '${hivevar:teacher}'
TBLPROPERTIES (
    'hivejoin.columns' = 'course_id|course|cid|class_id|课程|课程id|课程号|课程编号,
                          teacher|teacher_name|name|tname|老师|教师|教师姓名|姓名',
    'hivejoin.keys' = 'course_id'
);

WITH student AS (
    SELECT hj_field(record, layout, 1) AS name, hj_field(record, layout, 2) AS course_id
    FROM teachers_student
),
teacher AS (
    SELECT hj_field(record, layout, 1) AS course_id, hj_field(record, layout, 2) AS name
    FROM teachers_teacher
)
SELECT /*+ MAPJOIN(teacher) */ student.name AS student, teacher.name AS teacher
FROM student
JOIN teacher ON student.course_id = teacher.course_id;
