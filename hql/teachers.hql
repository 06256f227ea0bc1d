-- Pairs each student with the teachers of their course, by a map-side join.
--
-- One result row is one enrolment and one teacher of its course. An enrolment in a course without
-- a teacher is in teachers_account, not in the result.
--
-- @input student  Enrolments: name, course id.
-- @input teacher  Teachers: course id, name.
-- @join teacher   student.course_id = teacher.course_id
--
--   ./run.sh beeline -f hql/teachers.hql --hivevar student=$PWD/data/teachers/student \
--     --hivevar teacher=$PWD/data/teachers/teacher

-- The joins are in their best order, and the optimizer takes longer to start than a small job.
SET hive.cbo.enable=false;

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

-- Hive takes a temporary table for one row, and would hold it in memory whatever its size.
ALTER TABLE teachers_student SET TBLPROPERTIES ('numRows' = '-1');
ALTER TABLE teachers_teacher SET TBLPROPERTIES ('numRows' = '-1');

CREATE TEMPORARY TABLE teachers_result (
    student STRING,
    teacher STRING
) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE teachers_account ${hivevar:hj_account};

WITH student AS (
    SELECT
        id,
        hj_field(record, layout, 1) AS name,
        hj_field(record, layout, 2) AS course_id
    FROM teachers_student
),

teacher AS (
    SELECT
        hj_field(record, layout, 1) AS course_id,
        hj_field(record, layout, 2) AS name
    FROM teachers_teacher
),

joined AS (
    SELECT /*+ MAPJOIN(teacher) */
        student.name AS student,
        student.course_id,
        teacher.name AS teacher,
        teacher.course_id IS NOT NULL AS matched,
        hj_again(student.id) AS again
    FROM student
    LEFT JOIN teacher ON student.course_id = teacher.course_id
)

FROM joined
INSERT INTO teachers_result
    SELECT
        student,
        teacher
    WHERE matched
INSERT INTO teachers_account
    SELECT
        'teacher',
        IF(matched, 'extra', 'unmatched'),
        course_id,
        1
    WHERE again OR NOT matched;

SELECT * FROM teachers_result;
