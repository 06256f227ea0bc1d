CREATE TEMPORARY VIEW sales (id INT, customer INT, product STRING, amount DECIMAL(5,2), day DATE)
USING csv OPTIONS (path '${data}/sales', header 'true');

CREATE TEMPORARY VIEW customers (customer INT, name STRING, region STRING)
USING csv OPTIONS (path '${data}/customers', header 'true');
