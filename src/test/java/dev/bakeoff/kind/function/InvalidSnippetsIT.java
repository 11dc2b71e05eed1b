package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Snippets whose timed calls are not the work that was meant, and healthy ones that look alike. */
class InvalidSnippetsIT extends Cli {
  private static final Path FAULTS = ROOT.resolve("src/test/resources/faults/functions");
  private static final String BRIEF = "functions -r 1 --warmup-time 1ms -z 2ms --summary - ";

  /** Each line of a language's table has a caveat's code or "ranked", a bar, and a snippet. */
  @ParameterizedTest
  @CsvSource({"python, python3, calls.py", "node, node, calls.js", "java, java, calls.jsh"})
  void eachSnippetGetsTheStatusAndTheCaveatInItsTable(String language, String program, String init)
      throws Exception {
    Programs.require(program);
    List<String[]> rows =
        Files.readAllLines(FAULTS.resolve("calls-" + language + ".txt")).stream()
            .map(line -> line.split(" \\| ", 2))
            .toList();
    Files.copy(FAULTS.resolve(init), dir.resolve(init));
    JsonNode result =
        bakeoff(
                BRIEF + "--order rounds --lang " + language + " --init-file " + init,
                rows.stream().map(row -> row[1]).toArray(String[]::new))
            .expect(1)
            .first();
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < rows.size(); i++) {
      String expected = rows.get(i)[0];
      boolean isRanked = expected.equals("ranked") || expected.equals("first_call_only");
      List<String> codes = codesOf(result, each(result, "name").get(i));
      softly
          .assertThat(each(result, "status").get(i))
          .as("%s with %s", rows.get(i)[1], codes)
          .isEqualTo(isRanked ? "ok" : "invalid");
      if (!expected.equals("ranked")) {
        softly.assertThat(codes).as(rows.get(i)[1]).contains(expected);
      }
    }
    softly.assertAll();
  }

  private static List<String> codesOf(JsonNode result, String contender) {
    List<String> codes = new ArrayList<>();
    for (JsonNode caveat : result.get("caveats")) {
      if (caveat.path("contender").asText().equals(contender)) {
        codes.add(caveat.get("code").asText());
      }
    }
    return codes;
  }

  @Test
  void anAcceptedCaveatLeavesTheSnippetRanked() throws Exception {
    Programs.require("python3");
    JsonNode result =
        bakeoff(BRIEF + "--lang python --accept input_used_up --init xs=[2,1] xs.sort()")
            .expect(0)
            .first();
    assertThat(each(result, "status")).containsExactly("ok");
    assertThat(caveats(result)).contains("input_used_up");
  }

  @Test
  void theStaticFieldsOfAClassAreInputsToo() throws Exception {
    write(
        "Data.java",
        "class Data { static int[] xs = {2, 1}; static void sort() { java.util.Arrays.sort(xs); }"
            + " }");
    assertThat(bakeoff(BRIEF + "--lang java Data#sort").expect(1).out())
        .contains("input_used_up", "reordered Data.xs");
  }
}
