package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The archive with a runtime of its own, which {@code mvn verify -Pbundle} makes. */
class BundleIT extends Cli {
  @Test
  void everyKindRunsWithNoJavaOnThePath() throws Exception {
    String archive = ROOT + "/target/bakeoff-*-linux-*.tar.gz";
    Programs.need(shell("ls " + archive).code() == 0, "the bundle");
    shell(
            "tar xzf "
                + archive
                + " --strip-components 1 && mkdir tools && ln -s /usr/bin/* tools && rm"
                + " tools/java*")
        .expect(0);
    environment.putAll(
        Map.of(
            "PATH",
            dir + "/bin:" + dir + "/tools",
            "JAVA_HOME",
            "",
            "XDG_CACHE_HOME",
            state.toString()));
    shell("command -v java").expect(1);
    write("a.json", "[{\"a\": 1}]");
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(ScriptedServer.OK))) {
      for (String command :
          List.of(
              "-r 3 true true --export-html r.html",
              "functions --lang java -r 1 --warmup-time 0 -z 10ms --same-output '\"1.234,50\"'"
                  + " 'java.util.random.RandomGenerator.getDefault(); String.format(Locale.GERMANY,"
                  + " \"%,.2f\", 1234.5)'",
              "formats a.json --sizes-only --codecs jackson,avro-generated --compress zstd",
              "load -r 1 -n 3 --warmup-time 0 " + server.url(),
              "load -r 1 -n 3 --query 'select 1' jdbc:sqlite::memory:")) {
        assertThat(shell("bakeoff " + command).expect(0).text())
            .as(command)
            .doesNotContain("unsupported");
      }
    }
  }
}
