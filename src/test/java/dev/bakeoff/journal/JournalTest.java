package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {

  @TempDir Path dir;

  private Path file() {
    return dir.resolve("j");
  }

  private static Runs twoRounds() {
    return Runs.ofCommands().contender("a", 0.25, 0.5);
  }

  private Journal open(Run run, boolean resume) {
    return Journal.open(file(), run.study(), run.provenance(), resume, new Masker());
  }

  private List<Trial> trials() {
    return JournalReader.read(file()).cases().get(0).trials();
  }

  private static Trial third(Metric metric, double value) {
    return new Trial(3, 0, 1, Outcome.measured(Map.of(metric, value)));
  }

  @Test
  void aRunIsReadBackAsItWasWritten() {
    Runs runs =
        twoRounds()
            .parameter("näme", "\"quoted\"\n")
            .caveat(CaveatCode.PAUSED.general("m"))
            .rejected("b", Status.UNSUPPORTED, "cause\nevidence");
    assertThat(JournalReader.read(runs.save(file()))).isEqualTo(runs.run());
  }

  @Test
  void theLinesAreSpelledAsDocumented() throws IOException {
    Runs.of(Metric.seconds("lag").atPercentile(99.9).with(Metric.Trait.DETAIL))
        .contender("a", 0.25, 2)
        .save(file());
    assertThat(Files.readString(file()))
        .isEqualTo(
            """
            {"type":"header","format":1,"id":"id","started":"1970-01-01T00:00:00Z","kind":"run",\
            "title":null,"primary":"lag","margin":0.02,"launch_cost":0,"seed":7,"command_line":[],\
            "settings":{},"display":{},"machine":{},"tools":{},"inputs":{},\
            "cases":[{"parameters":{},"interleaved":true,"primary":null,"caveats":[],\
            "contenders":[{"name":"a","subject":"a","parameters":{}}]}]}
            {"type":"trial","case":0,"round":1,"contender":"a","status":"ok","elapsed":1,\
            "values":{"lag":0.25},"metrics":[{"name":"lag","unit":"s","better":"lower",\
            "exact":false,"traits":["detail"],"percentile":99.9}]}
            {"type":"trial","case":0,"round":2,"contender":"a","status":"ok","elapsed":1,\
            "values":{"lag":2}}
            {"type":"end","case":0,"reason":"runs","caveats":[]}
            """);
  }

  @Test
  void traitsAreReadBackAndUnknownOnesAreSkipped() throws IOException {
    Runs.of(Metric.seconds("lag").atPercentile(75).with(Metric.Trait.DETAIL))
        .contender("a", 1)
        .save(file());
    Files.writeString(file(), Files.readString(file()).replace("\"detail\"", "\"new\",\"detail\""));
    Metric read = trials().get(0).outcome().values().keySet().iterator().next();
    assertThat(read.traits()).containsExactly(Metric.Trait.DETAIL);
    assertThat(read.percentile()).isEqualTo(75);
  }

  @Test
  void everyMessageIsMaskedAndDetailsAreKept() throws IOException {
    String url = "http://me:pw-of-journal@host/";
    Caveat caveat = CaveatCode.PAUSED.general(url);
    try (Journal journal = open(twoRounds().caveat(caveat).run(), false)) {
      Outcome outcome =
          Outcome.failed(url).withCaveat(caveat).with(Fact.EXIT_CODE, new ExitCode(3));
      journal.record(0, new Trial(1, 0, 1, outcome));
      journal.record(0, new Ending(Ending.Reason.NO_CONTENDERS, List.of(caveat)));
    }
    assertThat(Files.readAllLines(file()))
        .allMatch(line -> line.contains("\"contender\":null,\"message\":\"http://me:***@host/\""))
        .noneMatch(line -> line.contains("pw-of"));
    assertThat(trials().get(0).outcome().get(Fact.EXIT_CODE)).contains(new ExitCode(3));
  }

  @Test
  void aTornLineIsDroppedAndResumingWritesOverIt() throws IOException {
    Files.writeString(twoRounds().save(file()), "{\"type\":\"tri", StandardOpenOption.APPEND);
    assertThat(trials()).hasSize(2);
    try (Journal journal = open(twoRounds().run(), true)) {
      assertThat(journal.earlier().cases().get(0).trials()).hasSize(2);
      journal.record(0, third(Metric.WALL_TIME, 9));
    }
    assertThat(trials()).hasSize(3).endsWith(third(Metric.WALL_TIME, 9));
    assertThat(JournalReader.read(file()).cases().get(0).finished()).isFalse();
  }

  @Test
  void aMetricThatGainsATraitOnResumingStaysOneSeries() {
    Metric lag = Metric.seconds("lag");
    Runs runs = Runs.of(lag).contender("a", 1, 2);
    runs.save(file());
    try (Journal journal = open(runs.run(), true)) {
      journal.record(0, third(lag.with(Metric.Trait.DETAIL), 3));
    }
    CaseResult result = Analysis.of(JournalReader.read(file())).cases().get(0);
    assertThat(result.metrics()).hasSize(1);
    assertThat(result.order().get(0).values(lag)).containsExactly(1, 2, 3);
  }

  @Test
  void aValueThatIsNotANumberIsLeftOut() {
    twoRounds().save(file());
    try (Journal journal = open(twoRounds().run(), true)) {
      journal.record(0, third(Metric.WALL_TIME, Double.NaN));
    }
    assertThat(trials().get(2).outcome().values()).isEmpty();
  }

  @Test
  void aJournalIsNeverOverwrittenOrResumedWithOtherContenders() throws IOException {
    String before = Files.readString(twoRounds().save(file()));
    assertThatThrownBy(() -> open(twoRounds().run(), false)).hasMessageContaining("add --resume");
    assertThatThrownBy(() -> open(twoRounds().contender("b").run(), true))
        .hasMessageEndingWith("it has other contenders");
    assertThat(file()).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "header"          | "other"         | 1: this is not the header of a Bakeoff journal
          "format":1,"id"   | "format":2,"x"  | 1: journal format 2 needs a newer Bakeoff
          "margin":0.02,    | ``              | 1: "margin" is missing
          "seed":7          | "seed":7.5      | 1: "seed" must be a whole number
          1970-01-01T       | day             | 1: "started" must be a time such as
          "name":"wall_time"| "name":"x"      | 2: the metric "wall_time" is never described
          :0.5}             | :"fast"}        | 3: "wall_time" must be a number
          :0.5}}            | :0.5},"details":{"shard":"x"}} | 3: the detail "shard" is damaged
          :0.5}}            | :0.5            | 3: the JSON is cut short
          "round":2         | "round":3       | 3: expected round 2 of "a", found round 3
          "case":0,"round":2| "round":2       | 3: "case" is missing
          2,"contender":"a" | 2,"contender":9 | 3: the header has no contender "9"
          "end","case":0    | "end","case":1  | 4: the header has no case 1
          "end"             | "note"          | 4: unexpected line of type "note"
          "runs"            | "bored"         | 4: 'bored' is not one of settled
          """)
  void damageIsNamedWithItsLine(String sound, String damaged, String message) throws IOException {
    Files.writeString(file(), Files.readString(twoRounds().save(file())).replace(sound, damaged));
    assertThatThrownBy(this::trials)
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(file() + ":" + message);
  }

  @Test
  void bytesThatAreNotUtf8AreRefusedWithTheirLine() throws IOException {
    String text = Files.readString(twoRounds().save(file()));
    Files.writeString(file(), text.replace("\"end\"", "\"é\""), StandardCharsets.ISO_8859_1);
    assertThatThrownBy(this::trials).hasMessage(file() + ":4: this is not UTF-8 text");
  }

  @Test
  void aCopySavedOnWindowsIsReadTheSame() throws IOException {
    String text = Files.readString(twoRounds().save(file()));
    Files.writeString(file(), "\uFEFF" + text.replace("\n", "\r\n") + "\r\n");
    assertThat(JournalReader.read(file())).isEqualTo(twoRounds().run());
  }
}
