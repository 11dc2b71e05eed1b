package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> ROWS =
      List.of(
          "cli",
          "study",
          "command format load",
          "report",
          "engine service",
          "journal process",
          "stats",
          "model api");

  private static String topPackage(String name) {
    return name.split("\\.")[2];
  }

  private static int row(String name) {
    return IntStream.range(0, ROWS.size())
        .filter(i -> List.of(ROWS.get(i).split(" ")).contains(topPackage(name)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void importsPointDownTheTableOnly() {
    var classes =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.bakeoff");
    assertThat(classes).isNotEmpty();
    assertThat(
            classes.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(
                    dependency -> {
                      String from = dependency.getOriginClass().getPackageName();
                      String to = dependency.getTargetClass().getPackageName();
                      return to.startsWith("dev.bakeoff.")
                          && !topPackage(from).equals(topPackage(to))
                          && row(to) <= row(from);
                    }))
        .isEmpty();
  }
}
