package dev.bakeoff.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.api.Explanation;
import dev.bakeoff.api.Study;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Explained;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Runs;
import org.junit.jupiter.api.Test;

/** Explanations as they leave Bakeoff: as collapsed stacks, and through the Java API. */
class StacksIT extends Cli {
  @Test
  void aReportWritesAJournalsStacksOrSaysThatItHasNone() throws Exception {
    Explained stacks = new Explained().stack(100, 150, "main", "parse");
    Journal.save(stacks.analysis().run(), dir.resolve("with.jsonl"), new Masker());
    bakeoff("report with.jsonl --export-stacks new/folder").expect(0);
    assertThat(lines("new/folder/1.1-main.collapsed")).containsExactly("main;parse 1000000");
    assertThat(lines("new/folder/1.2-HEAD.collapsed")).containsExactly("main;parse 1500000");

    stacks.timed(Runs.ofCommands()).save(dir.resolve("without.jsonl"));
    bakeoff("report without.jsonl --export-stacks none").expectRefusal("measure it with --explain");
    assertThat(dir.resolve("none")).doesNotExist();
  }

  @Test
  void aFolderThatCannotBeWrittenIsRefusedBeforeAnythingRuns() throws Exception {
    write("file", "");
    bakeoff("--export-stacks file/below", "touch ran", "true").expectRefusal("is not a folder");
    bakeoff("--export-stacks -", "touch ran", "true").expectRefusal("give it a folder");
    assertThat(dir.resolve("ran")).doesNotExist();
  }

  @Test
  void theApiNamesANewSleepAndExportsItsStacks() throws Exception {
    write("nap.py", "import sys, time\nsum(range(200000))\ntime.sleep(float(sys.argv[1]))\n");
    String nap = Programs.require("python3") + " nap.py ";
    Explanation explanation =
        Study.commands()
            .directory(dir)
            .contender("old", nap + "0")
            .contender("new", nap + "0.4")
            .rounds(6)
            .explain()
            .option("export-stacks", dir.resolve("stacks"))
            .journal(dir.resolve("run.jsonl"))
            .run()
            .onlyCase()
            .explanations()
            .get(0);
    assertThat(explanation.problem()).isEmpty();
    assertThat(explanation.contender()).isEqualTo("new");
    assertThat(explanation.functions())
        .first()
        .satisfies(
            first -> {
              assertThat(first.name()).isEqualTo("(waiting)");
              assertThat(first.file()).isEmpty();
              assertThat(first.change())
                  .isPositive()
                  .isBetween(first.interval().low(), first.interval().high());
            });
    assertThat(read("stacks/1.2-new.collapsed")).contains("(waiting) ");
  }
}
