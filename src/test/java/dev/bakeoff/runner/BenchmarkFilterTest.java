package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.CaseHeader;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BenchmarkFilterTest {
  private static final List<String> NAMES =
      List.of("a.Parse", "a.ParseAll/size=1", "Render", "t.py::test_sum[big]", "Sort", "Zip");

  private static List<String> kept(String filter) {
    return BenchmarkFilter.apply(
        Pattern.compile(filter),
        NAMES,
        name -> new CaseHeader(Map.of("gc", "off", "benchmark", name), List.of(), true, List.of()));
  }

  @Test
  void anchorsHoldWithAndWithoutThePackageOrFile() {
    assertThat(kept("^Parse$")).containsExactly("a.Parse");
    assertThat(kept("^a\\.Parse")).containsExactly("a.Parse", "a.ParseAll/size=1");
    assertThat(kept("^test_")).containsExactly("t.py::test_sum[big]");
  }

  @Test
  void aCopiedNameFindsItself() {
    assertThat(kept("test_sum[big]")).containsExactly("t.py::test_sum[big]");
  }

  @Test
  void theLabelCountsOnlyWithAnEqualsSign() {
    assertThat(kept("en")).containsExactly("Render");
    assertThat(kept("gc=off")).isEqualTo(NAMES);
  }

  @Test
  void aPatternThatMatchesNothingIsToldTheNearestNames() {
    assertThatThrownBy(() -> kept("^zip$"))
        .hasMessageContaining("matches no benchmark; the suite has Zip, a.Parse,")
        .hasMessageEndingWith("and 1 more");
  }
}
