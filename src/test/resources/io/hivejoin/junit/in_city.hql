SELECT who FROM ${table_${stage}} WHERE city = '${hiveconf:my.city}';
