package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PairedRequestsTest {
  private static final List<String> BASELINE = List.of("GET /a", "GET /b");

  @Test
  void asManyRequestsInOtherWordsTakeTheBaselinesNames() {
    assertThat(PairedRequests.names(List.of("S/A", "S/B"), BASELINE)).isEqualTo(BASELINE);
  }

  @Test
  void aSharedNameOrAnotherCountLeavesThemToBePairedByName() {
    for (List<String> own :
        List.of(
            List.of("GET /b", "GET /a"),
            List.of("GET /a", "GET /c"),
            List.of("S/A", "S/B", "S/C"))) {
      assertThat(PairedRequests.names(own, BASELINE)).isEqualTo(own);
    }
  }
}
