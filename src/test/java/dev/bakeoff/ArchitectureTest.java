package dev.bakeoff;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.ENUMS;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.secret.UrlPasswords;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bakeoff");

  /**
   * The table in docs/architecture.md. Each kind's package is in the row of kinds without being
   * named.
   */
  private static final List<List<String>> ROWS =
      List.of(
          List.of(""),
          List.of("cli", "study"),
          List.of("runner", "site", "cluster"),
          Kinds.ALL.stream().map(kind -> top(kind.getClass().getPackageName())).toList(),
          List.of("plan", "worker", "report"),
          List.of("engine", "trial", "service", "revision", "importer", "shard"),
          List.of("journal", "process"),
          List.of("stats", "io"),
          List.of("model", "text", "secret", "api"));

  private static String top(String packageName) {
    String[] parts = (packageName + "..").split("\\.", -1);
    return parts[2].equals("kind") && !parts[3].isEmpty() ? "kind." + parts[3] : parts[2];
  }

  private static int row(JavaClass type) {
    return IntStream.range(0, ROWS.size())
        .filter(i -> ROWS.get(i).contains(top(type.getPackageName())))
        .findFirst()
        .orElseThrow(() -> new AssertionError(type.getPackageName() + " is not in the table"));
  }

  private static boolean breaksTheTable(Dependency dependency) {
    JavaClass from = dependency.getOriginClass();
    JavaClass to = dependency.getTargetClass();
    return to.getPackageName().startsWith("dev.bakeoff")
        && !top(from.getPackageName()).equals(top(to.getPackageName()))
        && row(to) <= row(from);
  }

  @Test
  void importsPointDownTheTableOnly() {
    assertThat(CLASSES).isNotEmpty();
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(ArchitectureTest::breaksTheTable)
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void onlyTheCommandLineKnowsPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.bakeoff.cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }

  @Test
  void onlyTheTableOfKindsNamesAKind() {
    for (ContenderKind kind : Kinds.ALL) {
      String inside = kind.getClass().getPackageName() + "..";
      noClasses()
          .that()
          .resideOutsideOfPackage(inside)
          .and()
          .doNotHaveFullyQualifiedName(Kinds.class.getName())
          .should()
          .dependOnClassesThat()
          .resideInAPackage(inside)
          .check(CLASSES);
    }
  }

  /** Everything else works with plain text, or with a journal's text, which is masked already. */
  @Test
  void onlyWhatFindsSecretsOrLetsTextOutKnowsOfMasking() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.bakeoff.secret",
            // These build a study's masker, carry it, or find secrets in requests.
            "dev.bakeoff.runner",
            "dev.bakeoff.plan",
            "dev.bakeoff.kind.load..",
            // These print, save or send text, or publish a digest of it.
            "dev.bakeoff.cli",
            "dev.bakeoff.journal",
            "dev.bakeoff.cluster",
            "dev.bakeoff.kind.format",
            "dev.bakeoff.service",
            "dev.bakeoff.trial",
            "dev.bakeoff.process")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.bakeoff.secret")
                // This only parses a URL.
                .and(not(belongToAnyOf(UrlPasswords.class))))
        .check(CLASSES);
  }

  @Test
  void studiesShareNoStateOfMasking() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat(resideInAPackage("dev.bakeoff.secret").and(not(ENUMS)))
        .should()
        .beFinal()
        .andShould()
        .haveRawType(belongToAnyOf(String.class, Pattern.class, int.class, char.class))
        .check(CLASSES);
    noFields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat(not(ENUMS))
        .should()
        .haveRawType(resideInAPackage("dev.bakeoff.secret"))
        .check(CLASSES);
  }

  @Test
  void systemCallsStayInOnePackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.bakeoff.process.linux")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.sun.jna..")
        .check(CLASSES);
  }

  @Test
  void renderersKnowNothingButBlocks() {
    for (String part : List.of("block", "terminal", "markup", "html")) {
      String own = "dev.bakeoff.report." + part;
      noClasses()
          .that()
          .resideInAPackage(own)
          .should()
          .dependOnClassesThat(
              resideInAPackage("dev.bakeoff..")
                  .and(
                      resideOutsideOfPackages(
                          own, "..report.block", "..bakeoff.text", "..bakeoff.io")))
          .check(CLASSES);
    }
  }

  @Test
  void whatAReportSaysIsDecidedWithoutItsRenderers() {
    noClasses()
        .that()
        .resideInAnyPackage("..report", "..report.chart", "..report.outline")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..report.terminal", "..report.markup", "..report.html")
        .check(CLASSES);
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
        .allSatisfy(
            name ->
                assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                    .exists());
  }
}
