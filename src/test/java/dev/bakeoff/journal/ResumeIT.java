package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A resumed run pools only like with like. */
class ResumeIT extends Cli {
  @Test
  void aChangeInsideMaskedTextIsRefused() throws Exception {
    String flags = "-r 1 --out j --resume";
    bakeoff(flags, "true --password first1").expect(0);
    bakeoff(flags, "true --password first1").expect(0);
    bakeoff(flags, "true --password second2").expectRefusal("masked as *** has changed");
  }

  @Test
  void aLaterTitleNamesTheReportAndIsMasked() throws Exception {
    bakeoff("-r 1 --out j true").expect(0);
    for (String command : List.of("--resume j", "report j")) {
      bakeoff(command + " --title 'Later --password madeUp99' --export-html r.html").expect(0);
      assertThat(read("r.html")).contains("<title>Later --password ***").doesNotContain("madeUp99");
    }
  }

  @Test
  void anotherCpuIsRefused() throws Exception {
    bakeoff("-r 1 --out j true").expect(0);
    write(
        "j",
        read("j")
            .replaceFirst("\"machine\":\\{", "\"machine\":{\"cpu\":\"Z80\",")
            .replaceFirst("(\"architecture\":\"[^\"]*\"),\"cpu\":\"[^\"]*\"", "$1"));
    bakeoff("-r 1 --out j --resume true").expectRefusal("another machine: cpu was Z80");
  }

  @Test
  void anEditOfTheWorkingTreeIsRefusedButBakeoffsOwnFilesAreNoEdit() throws Exception {
    Programs.require("git");
    write("data", "1");
    shell("git init -q && git add . && git -c user.name=a -c user.email=a@localhost commit -qm one")
        .expect(0);
    String flags = "-r 1 --git-rev HEAD,. --out j.jsonl --summary s --resume";
    bakeoff(flags, "cat data").expect(0);
    bakeoff(flags, "cat data").expect(0);
    write("data", "2");
    bakeoff(flags, "cat data").expectRefusal("revision . has changed");
  }

  @ParameterizedTest
  @CsvSource({"./prog, ./prog", "sh work.sh, work.sh", "cat, data"})
  void aChangedProgramScriptOrInputIsRefused(String command, String file) throws Exception {
    shell("echo '#!/bin/sh' | tee prog work.sh data && chmod +x prog").expect(0);
    String flags = "-r 1 --input data --out j --resume";
    bakeoff(flags, command).expect(0);
    bakeoff(flags, command).expect(0);
    shell("echo : >>" + file).expect(0);
    bakeoff(flags, command).expectRefusal(file + " has changed");
  }

  @Test
  void aChangedTemplateIsRefused() throws Exception {
    write("app.conf", "workers=1");
    write(
        "s.yaml",
        "contenders: {a: {command: 'true', services: {app: {start: sleep 60, templates:"
            + " [app.conf]}}}}");
    bakeoff("study s.yaml -r 1 --out j --resume").expect(0);
    write("app.conf", "workers=16");
    bakeoff("study s.yaml -r 1 --out j --resume").expectRefusal("app.conf has changed");
  }
}
