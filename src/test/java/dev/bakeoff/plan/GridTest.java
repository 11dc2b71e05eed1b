package dev.bakeoff.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bakeoff.testing.Given;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GridTest {
  private static final Options N =
      Given.options(StudyOptions.TABLE, "parameter-list=n", "parameter-list=1,2");

  private static Options prepares(String... commands) {
    return Options.NONE.with(
        Setting.read(TrialOptions.PREPARE, List.of(commands), Place.COMMAND_LINE));
  }

  private static List<String> prepares(List<CaseSpec> cases) {
    return cases.stream()
        .flatMap(spec -> spec.contenders().stream())
        .map(contender -> contender.options().get(TrialOptions.PREPARE))
        .toList();
  }

  @Test
  void oneTemplatesExpansionsAreTheContenders() {
    assertThat(new Grid(Grid.templates(List.of("make"), Options.NONE), N).cases())
        .singleElement()
        .satisfies(
            spec ->
                assertThat(spec.contenders())
                    .extracting(ContenderSpec::name, ContenderSpec::subject)
                    .containsExactly(tuple("make (n = 1)", "make"), tuple("make (n = 2)", "make")));
  }

  @Test
  void withSeveralTemplatesEachCombinationIsACase() {
    List<CaseSpec> cases =
        new Grid(Grid.templates(List.of("a {n}", "b {n}"), Options.NONE), N).cases();
    assertThat(cases)
        .extracting(CaseSpec::parameters)
        .containsExactly(Map.of("n", "1"), Map.of("n", "2"));
    assertThat(cases.get(1).contenders())
        .extracting(ContenderSpec::subject)
        .containsExactly("a 2", "b 2");
  }

  @Test
  void aHookMayBeGivenForEachTemplateOrEachExpansion() {
    List<String> subjects = List.of("a", "b");
    assertThat(prepares(new Grid(Grid.templates(subjects, prepares("p{n}", "q")), N).cases()))
        .containsExactly("p1", "q", "p2", "q");
    assertThat(
            prepares(new Grid(Grid.templates(subjects, prepares("p", "q", "r", "s")), N).cases()))
        .containsExactly("p", "q", "r", "s");
    assertThatThrownBy(() -> new Grid(Grid.templates(subjects, prepares("p", "q", "r")), N).cases())
        .hasMessageContaining("--prepare is given 3 times");
  }

  @Test
  void aBaselineTakesTheFirstValueAndMayThenStandBesideAParameter() {
    Options options = prepares("first", "p{n}");
    assertThat(
            prepares(
                new Grid(Grid.templates(List.of("a"), options), N)
                    .casesLedBy(new Grid.Template("r", "r", options))))
        .containsExactly("first", "p1", "p2");
  }
}
