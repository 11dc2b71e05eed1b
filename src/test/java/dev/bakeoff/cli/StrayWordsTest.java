package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.text.BadInput;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that these lines name are the project's own, or do not exist. */
class StrayWordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          compare a.txt b.txt                      | mean "bakeoff report"
          -r 3 compare a.txt b.txt                 | mean "bakeoff report"
          diff old.json new.json                   | mean "bakeoff report"
          reprot x.json                            | mean "bakeoff report"
          reprot --help                            | mean "bakeoff report"
          stuyd s.yaml --git-rev a,b               | mean "bakeoff study"
          bench.yaml                               | mean "bakeoff study"
          ./action.yml --git-rev a,b               | mean "bakeoff study"
          format data.json --compress zstd         | mean "bakeoff formats"
          suit go ./...                            | mean "bakeoff suite"
          bisect a..b suit go ./...                | mean "bakeoff suite"
          function --lang python f()               | mean "bakeoff functions"
          laod http://localhost/                   | mean "bakeoff load"
          http://localhost/?a=1 -c 50              | mean "bakeoff load"
          bisct a..b --setup make ./prog           | mean "bakeoff bisect"
          main...HEAD ./prog                       | mean "bakeoff bisect"
          --git-rev a,b suite go ./...             | only before the flags
          bash x.sh                                | needs quotes
          gzip -9 book.txt                         | needs quotes
          git status                               | needs quotes
          --setup make cat pom.xml                 | needs quotes
          """)
  void aWordThatCannotRunIsRefusedWithWhatWasLikelyMeant(String line, String advice) {
    assertThatThrownBy(() -> CommandLines.parse(line))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll(advice, "\"bakeoff run\"");
  }

  @ParameterizedTest
  @CsvSource({
    "--resume missing.jsonl, there is no journal missing.jsonl",
    "formats --git-rev=main pom.xml, use a study file"
  })
  void aFlagThatIsMisusedSaysWhatIsWrong(String line, String cause) {
    assertThatThrownBy(() -> CommandLines.parse(line)).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls pwd",
        "sort",
        "./a ./b",
        "cat 'cat pom.xml'",
        "cd :",
        "--setup make ./run ./load",
        "'missing x' true",
        "-L p ls,pwd {p}",
        "--setup 'make install' missing",
        "--setup 'pip install .' docs",
        "--setup 'chmod +x src/main/sh/launch.sh' src/main/sh/launch.sh",
        "--git-rev a,b missing",
        "bisect a..b missing",
        "--env PATH=bin missing",
        "--shell zsh missing",
        "run compare a.txt b.txt"
      })
  void whatRunsOrMayRunLaterIsMeasured(String line) {
    assertThat(CommandLines.parse(line).positionals()).isNotEmpty();
  }
}
