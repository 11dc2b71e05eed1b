package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Types the commands of docs/tutorial.md into one shell, in the unpacked archive. */
@Tag("alone")
class TutorialIT extends Cli {
  private static final Pattern COMMAND_OR_FILE =
      Pattern.compile("(?m)^\\$ (.*)|as `(.*)`:\n\n```yaml\n([^`]*)```");

  /** What each step must say, both when it runs and on the page. */
  private static final List<String> FINDINGS =
      List.of(
          "3443 gali",
          "sh top.sh book.txt",
          "Gate tripped: HEAD is \\S+ slower than merge base",
          "because of: \\S+ ± \\S+ drop_common top.py changed in HEAD",
          "\"Look past punctuation\" made it \\S+ slower",
          "Gate passed");

  @Test
  void itsCommandsFindWhatThePageShows() throws Exception {
    Programs.require("python3");
    Programs.require("git");
    String page = Files.readString(ROOT.resolve("docs/tutorial.md"));
    StringBuilder typed = new StringBuilder("tar -xzf " + archive() + " && cd bakeoff-*\n");
    typed.append("trap 'echo \"exit code $?\"' ERR\n");
    for (Matcher step = COMMAND_OR_FILE.matcher(page); step.find(); ) {
      typed.append(
          step.group(1) != null
              ? step.group(1) + "\n"
              : "cat >" + step.group(2) + " <<'END'\n" + step.group(3) + "END\n");
    }
    environment.put("HOME", dir.toString());
    environment.put("CDPATH", ".");

    Result result = shell(typed.toString()).expect(0);

    // Only the gate that trips ends with a code of its own.
    assertThat(result.out().lines().filter(line -> line.startsWith("exit code")))
        .as(result.text())
        .containsExactly("exit code 3");
    for (String finding : FINDINGS) {
      assertThat(result.text()).containsPattern(finding);
      assertThat(page.replaceAll("\\s+", " ")).containsPattern(finding);
    }
    assertThat(read("wordy/report.html")).contains("Gate passed");
  }
}
