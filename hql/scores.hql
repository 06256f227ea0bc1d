-- Lists every student with their class and their scores, by two left map-side joins.
--
-- One result row is one student record and one of its scores. A missing class or score is NULL.
-- A score belongs to a student by course and student id: the course alone would give a student
-- their classmates' scores.
--
-- @input student  Students: sid, sname, sclass, scid.
-- @input score    Scores: scid, scname, score, sid.
-- @input class    Classes: clz_id, clz_name.
--
--   ./run.sh beeline -f hql/scores.hql --hivevar student=$PWD/data/scores/student \
--     --hivevar score=$PWD/data/scores/score --hivevar class=$PWD/data/scores/class

CREATE TEMPORARY EXTERNAL TABLE scores_student ${hivevar:hj_records}
LOCATION '${hivevar:student}'
TBLPROPERTIES (
    'hivejoin.columns' = 'sid|student_id|学号|学生id|学生编号,
                          sname|student_name|name|姓名|学生姓名,
                          sclass|class|class_id|clz_id|班级|班级id|班级编号,
                          scid|course_id|course|课程|课程id|课程号|课程编号',
    'hivejoin.keys' = 'sid, sclass, scid',
    'hivejoin.header' = 'guess'
);

CREATE TEMPORARY EXTERNAL TABLE scores_score ${hivevar:hj_records}
LOCATION '${hivevar:score}'
TBLPROPERTIES (
    'hivejoin.columns' = 'scid|course_id|课程id|课程号|课程编号,
                          scname|course_name|subject|课程名|课程名称|科目,
                          score|grade|mark|成绩|分数,
                          sid|student_id|学号|学生id|学生编号',
    'hivejoin.keys' = 'scid, sid'
);

CREATE TEMPORARY EXTERNAL TABLE scores_class ${hivevar:hj_records}
LOCATION '${hivevar:class}'
TBLPROPERTIES (
    'hivejoin.columns' = 'clz_id|class_id|id|班级id|班级编号|班号,
                          clz_name|class_name|name|班级名|班级名称',
    'hivejoin.keys' = 'clz_id'
);

WITH student AS (
    SELECT
        hj_field(record, layout, 1) AS sid, hj_field(record, layout, 2) AS sname,
        hj_field(record, layout, 3) AS sclass, hj_field(record, layout, 4) AS scid
    FROM scores_student
),
score AS (
    SELECT
        hj_field(record, layout, 1) AS scid, hj_field(record, layout, 2) AS scname,
        hj_field(record, layout, 3) AS score, hj_field(record, layout, 4) AS sid
    FROM scores_score
),
class AS (
    SELECT hj_field(record, layout, 1) AS clz_id, hj_field(record, layout, 2) AS clz_name
    FROM scores_class
)
SELECT /*+ MAPJOIN(score, class) */ student.sid, student.sname, class.clz_name, score.scname, score.score
FROM student
LEFT JOIN score ON student.scid = score.scid AND student.sid = score.sid
LEFT JOIN class ON student.sclass = class.clz_id;
