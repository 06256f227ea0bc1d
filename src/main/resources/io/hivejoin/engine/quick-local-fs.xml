<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>io.hivejoin.engine.QuickLocalFs</value>
  </property>
</configuration>
