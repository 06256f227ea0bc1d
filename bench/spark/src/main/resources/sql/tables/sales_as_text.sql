CREATE TEMPORARY VIEW sales (id STRING, customer STRING, product STRING, amount STRING, day STRING)
USING csv OPTIONS (path '${data}/sales', header 'true');

CREATE TEMPORARY VIEW customers (customer STRING, name STRING, region STRING)
USING csv OPTIONS (path '${data}/customers', header 'true');
