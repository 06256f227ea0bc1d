<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hivejoin.bench</groupId>
    <artifactId>bench</artifactId>
    <version>1-SNAPSHOT</version>
  </parent>
  <artifactId>common</artifactId>
  <description>What the harness and the peers agree on.</description>
</project>
