package dev.bakeoff.cli;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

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
}
