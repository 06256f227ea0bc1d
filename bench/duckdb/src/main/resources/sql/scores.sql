CREATE VIEW student AS FROM read_csv(
  '${data}/student/*', delim = '\t', header = false, auto_detect = false,
  columns = {sid: 'VARCHAR', sname: 'VARCHAR', sclass: 'VARCHAR', scid: 'VARCHAR'});

CREATE VIEW score AS FROM read_csv(
  '${data}/score/*', delim = '\t', header = false, auto_detect = false,
  columns = {scid: 'VARCHAR', scname: 'VARCHAR', score: 'VARCHAR', sid: 'VARCHAR'});

CREATE VIEW class AS FROM read_csv(
  '${data}/class/*', delim = '\t', header = false, auto_detect = false,
  columns = {clz_id: 'VARCHAR', clz_name: 'VARCHAR'});

COPY (
  SELECT s.sid, s.sname, c.clz_name, r.scname, r.score
  FROM student s
  LEFT JOIN score r ON r.scid = s.scid AND r.sid = s.sid
  LEFT JOIN class c ON c.clz_id = s.sclass
) TO '${result}' (FORMAT csv, DELIMITER '\t', HEADER false);
