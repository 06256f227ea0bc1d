<?xml version="1.0" encoding="UTF-8"?>
<!-- HiveServer2 3.1.3 in one process. Takes -Dport and -Dfolder. What shapes a plan keeps Hive's default. -->
<configuration>
  <property><name>hive.server2.thrift.bind.host</name><value>127.0.0.1</value></property>
  <property><name>hive.server2.thrift.port</name><value>${port}</value></property>
  <property><name>hive.server2.webui.port</name><value>0</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.async.log.enabled</name><value>false</value></property>

  <!-- Files -->
  <property><name>hadoop.tmp.dir</name><value>${folder}/hadoop</value></property>
  <property><name>hive.exec.scratchdir</name><value>${folder}/scratch</value></property>
  <property><name>hive.metastore.warehouse.dir</name><value>${folder}/warehouse</value></property>
  <property><name>hive.user.install.directory</name><value>${folder}/installed</value></property>
  <property><name>hive.query.results.cache.directory</name><value>${folder}/results</value></property>

  <!-- A metastore in memory, without the tables of transactions and events -->
  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:memory:metastore;create=true</value></property>
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>
  <property><name>hive.metastore.try.direct.sql</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0</value></property>
  <property><name>hive.server2.materializedviews.registry.impl</name><value>DUMMY</value></property>

  <!-- Tez without YARN. Its local scheduler cannot take a slot back, so every task needs one. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>20</value></property>
  <property><name>tez.am.task.max.failed.attempts</name><value>1</value></property>
  <property><name>tez.counters.max</name><value>10000</value></property>
  <property><name>tez.dag.recovery.enabled</name><value>false</value></property>
  <property><name>hive.tez.container.size</name><value>1024</value></property>
  <property><name>tez.runtime.io.sort.mb</name><value>8</value></property>
  <property><name>tez.runtime.unordered.output.buffer.size-mb</name><value>4</value></property>
  <property><name>hive.tez.dag.status.check.interval</name><value>50ms</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>10</value></property>
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>10</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>10</value></property>
  <property><name>tez.am.sleep.time.before.exit.millis</name><value>0</value></property>
  <!-- With hive-exec unpacked, this spares each task a copy of its 40 MB. -->
  <property><name>hive.in.ide.test</name><value>true</value></property>

  <!-- MapReduce without the hadoop command -->
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <property><name>hive.exec.counters.pull.interval</name><value>50</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>8</value></property>
</configuration>
