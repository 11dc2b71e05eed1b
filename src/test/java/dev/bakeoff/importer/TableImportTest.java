package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableImportTest extends Importing {
  /** Three equal rounds of old and new, each given as what follows its name. */
  private static String table(String columns, String old, String changed) {
    StringBuilder text = new StringBuilder(columns + "\n");
    String delimiter = columns.contains(";") ? ";" : ",";
    for (int round = 1; round <= 3; round++) {
      text.append(
          String.join(delimiter, "" + round, "old", old + "\n" + round, "new", changed + "\n"));
    }
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "round,contender,metric,value,units|time,1.2,s|time,980,ms",
        "Run,Variant,METRIC,Result,UoM|time,1.2,Seconds|Time,980,MSEC",
        "round,contender,metric,value|time,1.2 s|time,980ms",
        "round,contender,metric,value|time (s),1.2|time [ms],980",
        "round,contender,metric,Value (ms)|time,1200|time,980",
        "round,contender,metric,value_ms|time,\"1,200.0\"|time,980",
        "round;contender;metric;value;unit|time;1.200;ms|time;980,0;ms",
        "round;contender;metric;value;unit|time;1 200;ms|time;0,98;s"
      })
  void everySpellingGivesTheSameSeconds(String columns, String old, String changed)
      throws IOException {
    CaseResult result = first(table(columns, old, changed));
    assertThat(mean(result, 0, "time")).isCloseTo(1.2, withinPercentage(1e-9));
    assertThat(mean(result, 1, "time")).isCloseTo(0.98, withinPercentage(1e-9));
    assertThat(result.winner()).isEqualTo("new");
    assertThat(result.caveats()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"RPS,new", "ops/sec,new", "bytes_per_second,new", "p99 (ms),old", "Peak [MiB],old"})
  void aUnitGivesItsDirection(String metric, String winner) throws IOException {
    CaseResult result = first(table("round,contender,metric,value", metric + ",1", metric + ",2"));
    assertThat(result.winner()).isEqualTo(winner);
    assertThat(result.caveats()).isEmpty();
  }

  @Test
  void anUnknownDirectionIsRefusedUntilSomethingSettlesIt() throws IOException {
    String text = table("round,contender,metric,value", "score,1", "score,2");
    assertThatThrownBy(() -> first(text)).hasMessageContaining("--metric score:UNIT:higher");
    CaseResult stated =
        first(table("round,contender,metric,value,Higher is better", "score,1,TRUE", "score,2,"));
    metrics.add("Score::higher");
    assertThat(List.of(stated, first(text)))
        .allMatch(result -> "new".equals(result.winner()) && result.caveats().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "round;contender;metric;value|t;1.251|t;981|--decimal",
        "round;contender;metric;value|t;1,251|t;981|--decimal",
        "round,contender,metric,value|t,1.251|t,981|--decimal",
        "round,contender,metric,value|t,1.2 s|t,981|--metric t:UNIT",
        "round,contender,metric,value,Einheit|t,1.2,s|t,981,ms|Einheit",
        "round,contender,metric,value,unit|t,1,Mpx/s|t,981,px/s|one unit",
        "round,contender,metric,value (s),unit|t,1,ms|t,9,ms|in ms and in s",
        "round,contender,metric,value,Value|t,1,2|t,1,2|two columns",
        "round,contender,metric,score|t,1|t,2|no column value"
      })
  void whatIsAmbiguousIsRefusedWithItsRemedy(
      String columns, String old, String changed, String remedy) {
    assertThatThrownBy(() -> first(table(columns, old, changed))).hasMessageContaining(remedy);
  }

  @Test
  void strayQuotesAreRefusedUntilAFlagSettlesThem() throws IOException {
    String text = table("round,contender,metric,value,note", "t,1 s,\"big", "t,2 s,12\"");
    assertThatThrownBy(() -> first(text)).hasMessageContainingAll("line 2", "--quotes text");
    table = new TableFlags(null, TableFlags.Quotes.TEXT, null, null);
    assertThat(mean(first(text), 1, "t")).isEqualTo(2);
  }

  @Test
  void joinedTablesMayOrderTheirColumnsDifferently() throws IOException {
    String text =
        "round,contender,metric,value\n1,a,t,1 s\n1,b,t,2 s\n"
            + "value,metric,contender,round\n3 s,t,a,2\n4 s,t,b,2\n";
    assertThat(mean(first(text), 1, "t")).isEqualTo(3);
  }

  @Test
  void anAccentStoredInTwoWaysIsOneName() throws IOException {
    String text = table("round,contender,metric,value", "t,1 s", "t,2 s");
    assertThat(first(text.replaceFirst("old", "e\u0301").replace("old", "é")).winner())
        .isEqualTo("é");
  }

  @Test
  void filesInDifferentUnitsAreNotComparedAsBareNumbers() throws IOException {
    String bare = table("round,contender,metric,value", "Time,5", "Time,5");
    String timed = table("round,contender,metric,value", "time,5ms", "time,5ms");
    assertThatThrownBy(() -> first(bare, timed)).hasMessageContaining("--metric");
    metrics.add("time:s:lower");
    assertThat(first(bare, timed).comparisons().get(0).estimate())
        .isCloseTo(0.001, withinPercentage(1e-6));
  }
}
