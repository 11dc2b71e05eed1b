package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.Proc;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The unpacked release, and the manual's commands. */
class ReleaseIT extends Cli {
  /** The JDK of the build, and each other from 17 on that is installed. */
  static Stream<String> javaHomes() throws IOException {
    Set<String> homes =
        new TreeSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath().toString()));
    for (String name : Proc.list("/usr/lib/jvm")) {
      if (Pattern.compile("JAVA_VERSION=\"(1[7-9]|[2-9]\\d)")
          .matcher(Proc.read("/usr/lib/jvm/" + name + "/release"))
          .find()) {
        homes.add(Path.of("/usr/lib/jvm", name).toRealPath().toString());
      }
    }
    return homes.stream();
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void everySubcommandRunsFromAReadOnlyPathWithSpaces(String javaHome) throws Exception {
    shell(ROOT + "/install.sh 'my apps' " + archive() + " && chmod -R a-w 'my apps'").expect(0);
    environment.putAll(
        Map.of(
            "JAVA_HOME",
            javaHome,
            "XDG_CACHE_HOME",
            state.toString(),
            "PATH",
            dir + "/my apps/bin:" + System.getenv("PATH")));
    write("a.json", "[{\"a\": 1}]");
    write("s.yaml", "contenders: {a: {command: 'true', services: {s: {start: sleep 9}}}}");
    String listing = "find 'my apps' -printf '%p %T@\\n'";
    String before = shell(listing).out();
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(ScriptedServer.OK))) {
      for (String command :
          List.of(
              "-r 3 true true",
              "functions --lang java -r 1 --warmup-time 0 -z 10ms 'new int[9]'",
              "formats a.json --sizes-only --compress zstd,lz4,snappy,brotli",
              "load -r 1 -n 3 --warmup-time 0 " + server.url(),
              "load -r 1 -n 3 --query 'select 1' jdbc:sqlite::memory:",
              "study s.yaml -r 1",
              "report --export-html r.html",
              "publish --site site",
              "wait path://. -- true",
              "init",
              "completion")) {
        assertThat(shell("bakeoff " + command).expect(0).messages()).as(command).isEmpty();
      }
    }
    assertThat(shell(listing).out()).isEqualTo(before);
    assertThat(
            shell(
                    "source 'my apps/share/bash-completion/completions/bakeoff';"
                        + " COMP_WORDS=(bakeoff load --bur); COMP_CWORD=2; _bakeoff; echo"
                        + " $COMPREPLY; chmod -R u+w 'my apps'")
                .out())
        .isEqualTo("--burst\n");
  }

  @Test
  void theArchiveIsUnderFortyMegabytes() throws Exception {
    assertThat(Files.size(Path.of(archive()))).isLessThan(40_000_000);
  }

  @Test
  void gitLeavesTheLineEndsOfACloneAlone() throws Exception {
    shell(
            "git init -q && cp %s/.gitattributes %1$s/bakeoff . && git add . && rm bakeoff"
                    .formatted(ROOT)
                + " && git -c core.autocrlf=true checkout -- bakeoff")
        .expect(0);
    assertThat(read("bakeoff")).startsWith("#!/usr/bin/env bash\n");
  }

  @Test
  void zshCompletesFlags() throws Exception {
    write("c.zsh", bakeoff("completion zsh").out());
    assertThat(
            spawn(
                    Programs.require("zsh"),
                    "-fc",
                    "compdef() {}; compadd() { print -r -- $@ }; source ./c.zsh; words=(bakeoff"
                        + " formats); PREFIX=-; _bakeoff")
                .finish()
                .expect(0)
                .out())
        .contains("--sizes-only");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "functions",
        "formats",
        "load",
        "study",
        "report",
        "publish",
        "wait",
        "init",
        "completion"
      })
  void eachHelpHasAnExample(String subcommand) throws Exception {
    assertThat(bakeoff(subcommand + " --help").expect(0).out())
        .containsPattern("Example:\n.*bakeoff")
        .doesNotContain("%%");
  }
}
