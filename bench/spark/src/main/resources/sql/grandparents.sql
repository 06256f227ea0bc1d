CREATE TEMPORARY VIEW family (child STRING, parent STRING)
USING csv OPTIONS (path '${data}/family', sep '\t');

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT own.child, parents.parent
FROM family own
JOIN family parents ON parents.child = own.parent;
