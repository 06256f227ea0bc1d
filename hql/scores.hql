-- Lists every student with their class and their scores, by two left map-side joins.
--
-- One result row is one student record and one of its scores. A missing class or score is NULL.
-- A score belongs to a student by course and student id: the course alone would give a student
-- their classmates' scores.
--
-- @input student  Students: sid, sname, sclass, scid.
-- @input score    Scores: scid, scname, score, sid.
-- @input class    Classes: clz_id, clz_name.
-- @join score     student.scid = score.scid AND student.sid = score.sid
-- @join class     student.sclass = class.clz_id
--
--   ./run.sh beeline -f hql/scores.hql --hivevar student=$PWD/data/scores/student \
--     --hivevar score=$PWD/data/scores/score --hivevar class=$PWD/data/scores/class

-- The joins are in their best order, and the optimizer takes longer to start than a small job.
SET hive.cbo.enable=false;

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

-- Hive takes a temporary table for one row, and would hold it in memory whatever its size.
ALTER TABLE scores_student SET TBLPROPERTIES ('numRows' = '-1');
ALTER TABLE scores_score SET TBLPROPERTIES ('numRows' = '-1');
ALTER TABLE scores_class SET TBLPROPERTIES ('numRows' = '-1');

CREATE TEMPORARY TABLE scores_result (
    sid STRING,
    sname STRING,
    clz_name STRING,
    scname STRING,
    score STRING COMMENT 'as typed: 9.50 stays 9.50'
) ${hivevar:hj_rows};

CREATE TEMPORARY TABLE scores_score_account ${hivevar:hj_account};
CREATE TEMPORARY TABLE scores_class_account ${hivevar:hj_account};

WITH student AS (
    SELECT
        id,
        hj_field(record, layout, 1) AS sid,
        hj_field(record, layout, 2) AS sname,
        hj_field(record, layout, 3) AS sclass,
        hj_field(record, layout, 4) AS scid
    FROM scores_student
),

score AS (
    SELECT
        hj_field(record, layout, 1) AS scid,
        hj_field(record, layout, 2) AS scname,
        hj_field(record, layout, 3) AS score,
        hj_field(record, layout, 4) AS sid
    FROM scores_score
),

class AS (
    SELECT
        hj_field(record, layout, 1) AS clz_id,
        hj_field(record, layout, 2) AS clz_name
    FROM scores_class
),

scored AS (
    SELECT /*+ MAPJOIN(score) */
        student.*,
        score.scname,
        score.score,
        score.sid IS NOT NULL AS has_score,
        hj_again(student.id) AS further_score
    FROM student
    LEFT JOIN score ON student.scid = score.scid AND student.sid = score.sid
),

joined AS (
    SELECT /*+ MAPJOIN(class) */
        scored.*,
        class.clz_name,
        class.clz_id IS NOT NULL AS has_class,
        -- The account of the classes follows each student's first score only.
        hj_again(IF(scored.further_score, NULL, scored.id)) AS further_class
    FROM scored
    LEFT JOIN class ON scored.sclass = class.clz_id
)

FROM joined
INSERT INTO scores_result
    SELECT
        sid,
        sname,
        clz_name,
        scname,
        score
INSERT INTO scores_score_account
    SELECT
        'score',
        IF(further_score, 'extra', 'kept'),
        CONCAT(scid, CONCAT(', ', sid)),
        1
    WHERE further_score OR NOT (has_score OR further_class)
INSERT INTO scores_class_account
    SELECT
        'class',
        IF(further_class, 'extra', 'kept'),
        sclass,
        1
    WHERE NOT further_score AND (further_class OR NOT has_class);

SELECT * FROM scores_result;
