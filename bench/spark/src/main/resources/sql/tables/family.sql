CREATE TEMPORARY VIEW family (child STRING, parent STRING)
USING csv OPTIONS (path '${data}/family', sep '\t');
