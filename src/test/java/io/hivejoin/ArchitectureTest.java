package io.hivejoin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.hivejoin.text.Layout;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Layout.class.getProtectionDomain().getCodeSource().getLocation());
  private static final List<String> LAYERS =
      List.of(
          "error", "bytes", "text", "hive", "script", "engine", "verify", "report", "run", "job",
          "jdbc", "testing", "cli", "junit");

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
  void noPackagesFormACycle() {
    slices().matching("io.hivejoin.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /**
   * With the failures, {@code Account}, {@code ReadOptions} and {@code JobHeader}, these are the
   * API.
   */
  @Test
  void onlyTheApiIsPublicInItsPackages() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        StringUtils.endsWithAny(
                            type.getPackageName(), ".job", ".jdbc", ".junit", ".cli"))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getSimpleName))
        .containsExactlyInAnyOrder(
            "Hivejoin",
            "Job",
            "ScriptJob",
            "JoinJob",
            "How",
            "DiffJob",
            "AncestorsJob",
            "SqlJob",
            "RunOptions",
            "Result",
            "Rows",
            "FailedChecks",
            "HivejoinDriver",
            "BeelineDriver",
            "AccountedConnection",
            "Listener",
            "HiveExtension",
            "TestHive",
            "QueryResult",
            "Main");
  }

  @Test
  void onlyTheParsedStatementReadsHiveQl() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.hivejoin.script.query", "io.hivejoin.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.antlr..", "org.apache.hadoop.hive.ql.parse..")
        .check(CLASSES);
  }

  @Test
  void parsingKnowsNoHive() {
    noClasses()
        .that()
        .resideInAnyPackage("io.hivejoin.bytes", "io.hivejoin.text..")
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
