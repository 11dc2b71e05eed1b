package dev.bakeoff;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.ENUMS;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.secret.UrlPasswords;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bakeoff");

  private static final List<String> KINDS =
      Kinds.ALL.stream().map(kind -> top(kind.getClass().getPackageName())).toList();

  /** The table in docs/architecture.md, below a row for {@code Main}. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of(""),
          List.of("cli", "study"),
          List.of("bisect", "site", "cluster"),
          List.of("runner"),
          KINDS,
          List.of("harness", "mapping"),
          List.of("plan", "worker", "report"),
          List.of("engine", "trial", "service", "revision", "profile", "importer", "shard"),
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
  void theTableHasEveryPackageAndNoOther() {
    assertThat(
            CLASSES.stream()
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .map(type -> top(type.getPackageName())))
        .hasSameElementsAs(ROWS.stream().flatMap(List::stream).toList());
  }

  @Test
  void theManualShowsTheSameTable() throws IOException {
    List<Set<String>> shown =
        Files.readAllLines(Path.of("docs/architecture.md")).stream()
            .dropWhile(line -> !line.equals("| Package | Job |"))
            .takeWhile(line -> !line.isEmpty())
            .skip(2)
            .map(line -> line.split("\\|", -1)[1].replace("`.", "`kind.").replace("`", ""))
            .map(names -> Set.of(names.strip().split(", ")))
            .toList();
    assertThat(shown).isEqualTo(ROWS.stream().skip(1).map(Set::copyOf).toList());
  }

  @Test
  void onlyTheJournalKnowsHowEvidenceIsEncoded() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.bakeoff.journal")
        .and()
        .doNotBelongToAnyOf(Fact.class, Latencies.class)
        .should()
        .accessTargetWhere(
            target(nameMatching(".*[cC]ompressed")).and(targetOwner(type(Latencies.class))))
        .orShould()
        .accessTargetWhere(target(nameMatching("(en|de)code.*ByteBuffer")))
        .orShould()
        .accessField(Fact.class, "UNKNOWN")
        .check(CLASSES);
  }

  @Test
  void noFactIsABareTextThatItsReadersWouldHaveToParse() {
    assertThat(Fact.class.getFields())
        .extracting(fact -> ((ParameterizedType) fact.getGenericType()).getActualTypeArguments()[0])
        .isNotEmpty()
        .doesNotContain(String.class, Object.class);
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
