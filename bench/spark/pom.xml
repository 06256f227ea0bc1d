<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hivejoin.bench</groupId>
    <artifactId>bench</artifactId>
    <version>1-SNAPSHOT</version>
  </parent>
  <artifactId>spark</artifactId>
  <description>The jobs in Spark SQL, in local mode.</description>

  <dependencies>
    <dependency>
      <groupId>io.hivejoin.bench</groupId>
      <artifactId>common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.0.1</version>
    </dependency>
  </dependencies>
</project>
