CREATE TEMPORARY VIEW ${table} (${columns})
USING csv OPTIONS (path '${data}/${table}', sep '|');

INSERT OVERWRITE DIRECTORY '${result}/${name}' USING csv OPTIONS (sep '\t')
${query};
