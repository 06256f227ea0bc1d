<!-- The store of the cluster profile. S3A asks nothing but this endpoint, with these keys. -->
<configuration>
  <property><name>fs.s3a.endpoint</name><value>http://127.0.0.1:8333</value></property>
  <property><name>fs.s3a.endpoint.region</name><value>us-east-1</value></property>
  <property><name>fs.s3a.path.style.access</name><value>true</value></property>
  <property><name>fs.s3a.connection.ssl.enabled</name><value>false</value></property>
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value></property>
  <property><name>fs.s3a.bucket.bucket.access.key</name><value>test-access</value></property>
  <property><name>fs.s3a.bucket.bucket.secret.key</name><value>test-secret</value></property>
  <property><name>fs.s3a.fast.upload.buffer</name><value>array</value></property>
</configuration>
