package dev.bakeoff.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.testing.Given;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OptionsTest {
  private static final OptionTable TABLE = new OptionTable();
  private static final Option<Integer> SIZE =
      TABLE.add(Option.of("size", ValueTypes.count(1), "N", "How many.").orElse(16));
  private static final Option<Duration> TIME =
      TABLE.add(Option.of("time", ValueTypes.TIME, "TIME", "How long."));
  private static final Option<String> TAGS =
      TABLE.add(
          Option.of("tags", ValueTypes.TEXT, "TAG", "Which.").with(Option.Trait.COMMA_SEPARATED));
  private static final Option<String> MODE =
      TABLE.add(Option.of("mode", ValueTypes.optional("plain", ValueTypes.TEXT), "HOW", "How."));

  static {
    TABLE.exclude(SIZE, TIME);
  }

  private static Options given(String... pairs) {
    return Given.options(TABLE, pairs);
  }

  @Test
  void aDefaultIsDeclaredOnceForTheValueAndTheHelp() {
    assertThat(Options.NONE.get(SIZE)).isEqualTo(16);
    assertThat(Options.NONE.has(SIZE)).isFalse();
    assertThat(SIZE.help()).isEqualTo("How many (default 16).");
  }

  @Test
  void aTemplateGetsItsTypeWhenItIsFilled() {
    Options template = given("size={n}0", "tags={t},c");
    Options filled = template.filled(Map.of("n", "5", "t", "a,b"));
    assertThat(filled.get(SIZE)).isEqualTo(50);
    assertThat(filled.all(TAGS)).containsExactly("a", "b", "c");
    assertThatThrownBy(() -> template.filled(Map.of("n", "0")))
        .hasMessage("--size must be 1 or more, not 0");
    assertThatThrownBy(template::requireValid).hasMessage("--size: '{n}0' is not a whole number");
  }

  @Test
  void bracesThatNothingFillsAreText() {
    assertThat(given("mode=a{2}").filled(Map.of("n", "1")).get(MODE)).isEqualTo("a{2}");
  }

  @Test
  void anOverrideDisplacesTheOptionThatExcludesIt() {
    assertThat(given("size=2", "mode").overriddenBy(given("time=1s"), TABLE))
        .isEqualTo(given("time=1000ms", "mode=plain"));
    assertThatThrownBy(() -> TABLE.requireCompatible(given("size=2", "time=1s")))
        .hasMessage("--size cannot be combined with --time");
  }

  @Test
  void anOptionalValueCanBeSwitchedOffAgain() {
    assertThat(given("mode").overriddenBy(given("mode=off"), TABLE).find(MODE)).isEmpty();
  }
}
