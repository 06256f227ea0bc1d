CREATE TEMPORARY EXTERNAL TABLE ${table} (${columns}) ${hivevar:hj_text}
LOCATION '${data}/${table}';

${query};
