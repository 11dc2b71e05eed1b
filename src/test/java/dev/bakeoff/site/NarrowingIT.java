package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command that the site offers for a step, pasted into a shell. */
class NarrowingIT extends Cli {
  private static final String METRIC =
      " --extract '(?<size>\\d+)' --metric size::lower --primary size";

  private void commit(int size) throws Exception {
    write("size-b", size + "\n");
    shell(
            "git add size-* s.yaml && git -c user.name=a -c user.email=a@b commit -q --allow-empty"
                + " -m c")
        .expect(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'cat size-a' 'cat size-b' --fail-if-worse 500% --export-json out.json",
        "-L f a,b 'cat size-{f}'",
        "study s.yaml",
        "study s.yaml --git-rev HEAD~1,HEAD"
      })
  void itNamesTheCommitInThatCaseAlone(String study) throws Exception {
    write("size-a", "100\n");
    write("s.yaml", "parameters: {f: [a, b]}\ncontenders:\n  cat: {command: 'cat size-{f}'}\n");
    shell("git init -q").expect(0);
    commit(100);
    for (int run = 0; run < 4; run++) {
      commit(run < 3 ? 100 : 200);
      shell(BAKEOFF + " " + study + METRIC + " -r 3 --out j" + run).expect(0);
    }
    bakeoff("publish j0 j1 j2 j3 --site site").expect(0);

    Matcher offered = Pattern.compile(">bakeoff (bisect [^<]*)<").matcher(read("site/index.html"));
    assertThat(offered.find()).isTrue();
    String command =
        offered
            .group(1)
            .replace("&#39;", "'")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&#61;", "=");
    assertThat(command).doesNotContain("--out", "--git-rev", "--fail-if", "--export", " -r ");
    String report = shell(BAKEOFF + " " + command + " --summary found.json").expect(0).out();
    assertThat(report).doesNotContain("size-a", "f=a");
    assertThat(read("found.json"))
        .containsPattern("\"first\" ?: ?\"" + shell("git rev-parse HEAD").out().strip());
  }
}
