CREATE TEMPORARY VIEW student (sid STRING, sname STRING, sclass STRING, scid STRING)
USING csv OPTIONS (path '${data}/student', sep '\t');

CREATE TEMPORARY VIEW score (scid STRING, scname STRING, score STRING, sid STRING)
USING csv OPTIONS (path '${data}/score', sep '\t');

CREATE TEMPORARY VIEW class (clz_id STRING, clz_name STRING)
USING csv OPTIONS (path '${data}/class', sep '\t');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT /*+ BROADCAST(r, c) */ s.sid, s.sname, c.clz_name, r.scname, r.score
FROM student s
LEFT JOIN score r ON r.scid = s.scid AND r.sid = s.sid
LEFT JOIN class c ON c.clz_id = s.sclass;
