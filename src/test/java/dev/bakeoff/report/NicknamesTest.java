package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NicknamesTest {
  private static final String FAST = "gzip --stdout --no-name -1 some/data.txt";
  private static final String BEST = "gzip --stdout --no-name -9 some/data.txt";

  private static List<String> nicknames(String... commands) {
    Runs runs = Runs.ofCommands();
    Stream.of(commands).forEach(command -> runs.contender(command, 1));
    return Stream.of(commands).map(new Nicknames(runs.result().header())::in).toList();
  }

  @Test
  void aLongCommandKeepsItsProgramAndTheWordsThatTellItApart() {
    assertThat(nicknames(FAST, BEST, "zstd --stdout --no-progress some/data.txt", "xz -c data.txt"))
        .containsExactly("gzip … -1 …", "gzip … -9 …", "zstd --stdout …", "xz -c data.txt");
    assertThat(nicknames(FAST, FAST + " --rsyncable"))
        .containsExactly("gzip …", "gzip … --rsyncable");
  }

  @Test
  void aDifferenceDeepInAWordIsKeptToo() {
    String url = "curl http://localhost:8000/api/version-%d/items/all";
    assertThat(nicknames(url.formatted(1), url.formatted(2)))
        .satisfiesExactly(
            first -> assertThat(first).contains("-1").hasSizeLessThanOrEqualTo(20),
            second -> assertThat(second).contains("-2").hasSizeLessThanOrEqualTo(20));
  }

  @Test
  void aTellingWordThatIsTooLongIsCutAndNotDropped() {
    assertThat(nicknames("python3 scripts/the_slow_version.py", "python3 b.py").get(0))
        .contains("version");
  }

  @Test
  void theTableAndTheSentencesUseOneShortName() {
    String wide = "wc 日本語のとても長いファイル名その";
    List<String> commands =
        List.of(wide + "一.txt", wide + "二.txt", "wc --threads 4 --depth 8 some/long/file");
    Runs runs = Runs.ofCommands();
    commands.forEach(each -> runs.contender(each, 1, each.equals(commands.get(0)) ? 1 : 9, 1));
    String report = Rendered.terminal(runs.analysis(), Display.PLAIN);
    Nicknames nicknames = new Nicknames(runs.result().header());
    commands.forEach(each -> assertThat(report).contains(nicknames.in(each) + " = " + each));
  }

  @Test
  void aReportGivesEachWholeCommandOnce() {
    Analysis analysis =
        Runs.ofCommands()
            .contender(FAST, 1, 1, 1)
            .contender(BEST, 3, 3, 3)
            .caveat(CaveatCode.PAUSED.about(BEST, "Again."))
            .analysis()
            .gated(new Gate(List.of(new Gate.Limit(null, null, 0.05)), false, false));
    assertThat(Rendered.terminal(analysis, Display.PLAIN))
        .containsOnlyOnce(FAST)
        .containsOnlyOnce(BEST)
        .containsSubsequence(
            "gzip … -9 … = " + BEST,
            "gzip … -9 … is 3.0× slower than gzip … -1 …",
            "paused (gzip … -9 …)",
            "Gate tripped: gzip … -9 … is");
  }
}
