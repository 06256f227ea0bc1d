source tables/family;

INSERT OVERWRITE DIRECTORY '${result}' USING csv OPTIONS (sep '\t')
SELECT own.child, parents.parent
FROM family own
JOIN family parents ON parents.child = own.parent;
