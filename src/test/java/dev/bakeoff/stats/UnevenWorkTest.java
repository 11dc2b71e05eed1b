package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnevenWorkTest {
  private static final double MIB = 1 << 20;

  /** Sizes are in MiB; {@code input} is that of the file that the command names. */
  private record Command(String line, double seconds, double read, double memory, double input) {
    ContenderResult contender(String output, Map<String, String> parameters) {
      Outcome outcome =
          Outcome.measured(
                  Map.of(
                      Metric.WALL_TIME,
                      seconds,
                      Metric.bytes("read").with(Metric.Trait.PROCESS_READS),
                      read * MIB,
                      Metric.bytes("written").with(Metric.Trait.PROCESS_WRITES),
                      0.0,
                      Metric.PEAK_RSS,
                      memory * MIB))
              .withDetail(UnevenWork.INPUT_BYTES, Long.toString((long) (input * MIB)))
              .withDetail(UnevenWork.OUTPUT, output);
      return new ContenderResult(
          new ContenderHeader(line, line, parameters), List.of(new Trial(1, line, 1, outcome)));
    }
  }

  private static final Command GREP = new Command("grep 1 big", 0.001, 0.1, 2, 20);
  private static final Command AWK = new Command("awk /1/ big", 0.1, 20.01, 3, 20);
  private static final Command SCRIPT = new Command("./skips.sh", 0.002, 0.1, 2, 0);
  private static final Command READER = new Command("./reads.sh", 0.1, 20, 3, 0);

  private static List<Caveat> find(String output, Command one, Command other) {
    return UnevenWork.find(
        List.of(one.contender(output, Map.of()), other.contender(output, Map.of())));
  }

  private static List<Caveat> find(Command one, Command other) {
    return find(UnevenWork.DISCARDED, one, other);
  }

  @Test
  void stoppingEarlyInASharedFileIsPointedOut() {
    assertThat(find(AWK, GREP))
        .singleElement()
        .satisfies(
            caveat -> {
              assertThat(caveat.contender()).isEqualTo("grep 1 big");
              assertThat(caveat.message()).contains("--output pipe");
            });
    assertThat(find(GREP, new Command("sort big", 0.3, 20.01, 90, 20))).hasSize(1);
  }

  @Test
  void soIsSkippingDataThatNoArgumentNames() {
    assertThat(find(SCRIPT, READER)).extracting(Caveat::contender).containsExactly("./skips.sh");
  }

  @Test
  void aCheckedAnswerHasEarnedItsShortCut() {
    assertThat(find(UnevenWork.CHECKED, GREP, AWK)).isEmpty();
  }

  @Test
  void readingTheSameDataAnotherWayIsHealthy() {
    assertThat(find(AWK, new Command("gzip -9 big", 2, 20.01, 2, 20))).isEmpty();
    assertThat(find(AWK, new Command("cat big | cat | wc", 0.3, 60, 2, 20))).isEmpty();
    assertThat(find(AWK, new Command("mapper big", 0.01, 0.01, 22, 20))).isEmpty();
  }

  @Test
  void librariesAndPipesAreNoData() {
    assertThat(find(SCRIPT, new Command("python3 -m numpy", 0.2, 9, 35, 0))).isEmpty();
    assertThat(find(SCRIPT, new Command("seq 9999999 | tail", 0.2, 70, 2, 0))).isEmpty();
  }

  @Test
  void workThatIsMeantToDifferIsLeftAlone() {
    assertThat(find(AWK, new Command("awk /1/ small", 0.002, 0.1, 3, 0.09))).isEmpty();
    assertThat(
            UnevenWork.find(
                List.of(
                    SCRIPT.contender("", Map.of("size", "10k")),
                    READER.contender("", Map.of("size", "20M")))))
        .isEmpty();
  }
}
