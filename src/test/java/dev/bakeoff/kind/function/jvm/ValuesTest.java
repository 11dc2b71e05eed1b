package dev.bakeoff.kind.function.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValuesTest {
  private record Point(int y, double x) {}

  private static String text(Object value) throws Exception {
    return new Values(1000).text(value, 0);
  }

  @Test
  void equalValuesAreEqualTextWhateverHoldsThem() throws Exception {
    assertThat(
            List.of(
                text(new int[] {1, 2}),
                text(List.of(1L, 2.0)),
                text(new ArrayDeque<>(List.of(1f, BigInteger.TWO)))))
        .containsOnly("[1,2]");
    assertThat(List.of(text(new Point(2, 0.1)), text(Map.of("x", 0.1, "y", 2))))
        .containsOnly("{\"x\":0.1,\"y\":2}");
    assertThat(text(new LinkedHashSet<>(List.of(2, 1)))).isEqualTo("{\"set\":[1,2]}");
    assertThat(text(0.1 + 0.2)).isEqualTo("0.30000000000000004");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(200);
    assertThat(text(new AtomicReference<>(bytes))).isEqualTo("\"bytes c8\"");
    assertThat(text(OptionalInt.empty())).isEqualTo("null");
  }

  @Test
  void whatShowsNoValueIsRefused() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    assertThatThrownBy(() -> text(cycle)).hasMessageContaining("contains itself");
    assertThatThrownBy(() -> text(new int[1000])).hasMessageContaining("too many");
    assertThatThrownBy(() -> text(new Object())).hasMessageContaining("does not show");
    assertThatThrownBy(() -> text(Stream.of(1))).hasMessageContaining("does not show");
  }
}
