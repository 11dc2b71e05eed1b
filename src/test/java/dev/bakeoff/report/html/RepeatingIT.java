package dev.bakeoff.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A page's command is pasted into a shell, in a folder that has only the page's downloads. */
class RepeatingIT extends Browser {
  /** Saves the downloads and the command in a folder for each shell, and returns the command. */
  private String download() throws Exception {
    JsonNode seen =
        probe(
            "r.html",
            1200,
            """
            return { command: all("pre")[0].textContent, files: all("a[download]").map((each) => [each.download, each.href.split(",")[1]]) };
            """);
    for (String shell : List.of("bash", "zsh")) {
      write(shell + "/pasted", seen.get("command").asText() + "\n");
      for (JsonNode file : seen.get("files")) {
        Files.write(
            dir.resolve(shell).resolve(file.get(0).asText()),
            Base64.getDecoder().decode(file.get(1).asText()));
      }
    }
    return seen.get("command").asText();
  }

  /** An interactive zsh reads a line otherwise than a script: a # starts no comment there. */
  private List<String> paste() throws Exception {
    Programs.require("zsh");
    String path = "PATH=" + ROOT + ":$PATH ";
    return List.of(
        shell("cd bash && " + path + "bash pasted").expect(0).text(),
        shell("cd zsh && " + path + "zsh -f +o interactivecomments -s <pasted").expect(0).text());
  }

  @Test
  void theDownloadedStudyRunsWithItsTemplates() throws Exception {
    write("bench/one/app.conf", "workers 1;\n");
    write("bench/it's 4/app.conf", "workers 4;\n");
    write(
        "bench/.my servers.yaml",
        """
        contenders:
          one: {command: 'true', services: {app: {start: sleep 60, templates: {app.conf: one/app.conf}}}}
          four: {command: 'true', services: {app: {start: sleep 60, templates: {app.conf: it's 4/app.conf}}}}
        """);
    bakeoff(
            "study -r 1 'bench/.my servers.yaml' --out j --export-html r.html --summary"
                + " bench/s.json")
        .expect(0);
    assertThat(download()).endsWith("bakeoff study -r 1 'my servers.yaml' --export-html r.html");
    assertThat(paste()).allMatch(report -> report.contains("1 round"));
    assertThat(read("zsh/it's 4/app.conf")).isEqualTo("workers 4;\n");
  }

  @Test
  void anExtendedRunIsRepeatedWithAllItsRounds() throws Exception {
    bakeoff("-m1 -M 1 --out j -n =old -n new -- true 'true b'").expect(0);
    bakeoff("--resume j -r 3 --accept left_processes --export-html r.html").expect(0);
    assertThat(download())
        .isEqualTo("bakeoff -n '=old' -n new --accept left_processes -r 3 -- true 'true b'");
    assertThat(paste()).allMatch(report -> report.contains("3 rounds") && report.contains("=old"));
  }

  @Test
  void aRunThatWasJudgedAnewIsRepeatedAsItWasJudged() throws Exception {
    bakeoff("-r 1 -i --margin=1% --primary cpu_time --out j true false").expect(1);
    bakeoff(
            "report j --style none --primary peak_rss --margin 9% --accept exit_codes_differ"
                + " --export-html r.html")
        .expect(0);
    assertThat(download())
        .isEqualTo(
            "bakeoff -r 1 -i true false --primary peak_rss --margin 9% --accept exit_codes_differ");
    assertThat(paste()).allMatch(report -> report.contains("peak_rss against baseline"));
  }
}
