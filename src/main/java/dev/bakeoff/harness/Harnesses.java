package dev.bakeoff.harness;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.util.List;
import java.util.function.Function;

/** The table of harnesses. Adding one is a class and a line here. */
public final class Harnesses {
  /**
   * A harness before it has a project.
   *
   * @param fewestRounds fewer for one whose trials take seconds
   */
  public record Entry(String name, Function<Project, Harness> factory, int fewestRounds) {}

  private static final List<Entry> ALL =
      List.of(
          new Entry("go", GoHarness::new, 10),
          new Entry("pytest", PytestHarness::new, 10),
          new Entry("gbench", GbenchHarness::new, 10),
          new Entry("criterion", CriterionHarness::new, 10),
          new Entry("vitest", VitestHarness::new, 6),
          new Entry("jmh", JmhHarness::new, 5));

  private Harnesses() {}

  public static List<String> names() {
    return ALL.stream().map(Entry::name).toList();
  }

  public static Entry named(String name) {
    return ALL.stream()
        .filter(entry -> entry.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "there is no harness "
                        + name
                        + "; choose from "
                        + String.join(", ", names())
                        + Spelling.didYouMean(name, names())));
  }
}
