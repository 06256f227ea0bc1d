package io.hivejoin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.hivejoin.text.Layout;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Layout.class.getProtectionDomain().getCodeSource().getLocation());
  private static final List<String> LAYERS =
      List.of(
          "error", "bytes", "text", "hive", "script", "engine", "verify", "report", "job", "cli",
          "junit");

  @Test
  void importsPointOneWay() {
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      String[] later =
          LAYERS.stream()
              .skip(layer + 1L)
              .map(name -> "io.hivejoin." + name + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("io.hivejoin." + LAYERS.get(layer) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(CLASSES);
    }
  }

  @Test
  void parsingKnowsNoHive() {
    noClasses()
        .that()
        .resideInAPackage("io.hivejoin.text")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.hive..")
        .check(CLASSES);
  }

  @Test
  void onlyTheEngineKnowsEmbeddedHivesInsides() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.hivejoin.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.tez..", "org.apache.hive.service..", "org.apache.hadoop.hive.llap..")
        .check(CLASSES);
  }
}
