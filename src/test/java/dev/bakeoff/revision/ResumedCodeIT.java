package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A resumed run notices a change in the code that it measured. */
class ResumedCodeIT extends Project {
  private static final String SOURCES =
      "mkdir lib node_modules; echo 'echo cost=1' >lib/part.sh; echo '. lib/part.sh' >main.sh; echo"
          + " words | tee NOTES.md settings.yaml; echo node_modules >.gitignore; echo 1"
          + " >node_modules/dep.js";
  private static final String RESUME = "B -r 1 --out ../j --resume 'sh main.sh'";

  private void edit(String file) throws Exception {
    shell("echo : >>'my repo/" + file + "'").expect(0);
  }

  @Test
  void anEditOfAModuleIsRefusedAndAnotherFileIsNot() throws Exception {
    project(SOURCES, "");
    run(RESUME).expect(0);
    edit("NOTES.md");
    run(RESUME).expect(0);
    edit("lib/part.sh");
    run(RESUME).expectRefusal("source has changed");
  }

  @Test
  void soIsOneOfItsSettingsOrOfAProgramInAPipeline() throws Exception {
    project(SOURCES, "script node_modules/prog cat");
    String command = RESUME.replace("main.sh", "main.sh|node_modules/prog");
    run(command).expect(0);
    edit("node_modules/prog");
    run(command).expectRefusal("node_modules/prog has changed");
    run(RESUME.replace("../j", "../k")).expect(0);
    edit("settings.yaml");
    run(RESUME.replace("../j", "../k")).expectRefusal("source has changed");
  }

  @Test
  void soIsASecondEditBeforeACommit() throws Exception {
    project(SOURCES, "echo : >>lib/part.sh");
    run(RESUME).expect(0);
    edit("lib/part.sh");
    run(RESUME).expectRefusal("lib/part.sh has changed");
  }

  @Test
  void soIsOneOutsideARepository() throws Exception {
    project(SOURCES, "rm -rf .git");
    run(RESUME).expect(0);
    edit("new.sh");
    run(RESUME).expect(0);
    edit("lib/part.sh");
    run(RESUME).expectRefusal("lib/part.sh has changed");
  }

  @Test
  void soIsOneOfALentDependency() throws Exception {
    project(SOURCES, "");
    run(RESUME + " --git-rev main,HEAD").expect(0);
    edit("lib/part.sh");
    run(RESUME + " --git-rev main,HEAD").expect(0);
    edit("node_modules/dep.js");
    run(RESUME + " --git-rev main,HEAD").expectRefusal("node_modules has changed");
  }

  @Test
  void soIsOneOfAScriptThatIsNamedByItsAbsolutePath() throws Exception {
    project(SOURCES, "echo : >node_modules/tool.sh");
    String command = "B -r 1 --out ../j --resume \"sh '$PWD/node_modules/tool.sh'\"";
    run(command).expect(0);
    edit("node_modules/tool.sh");
    run(command).expectRefusal("tool.sh has changed");
  }

  @Test
  void aShardWithNothingToDoHasTheSameCodeAsTheOthers() throws Exception {
    project(SOURCES, "");
    String study = "B -r 2 --git-rev main,HEAD 'sh main.sh' --shard ";
    run(study + "1/2 --out ../a").expect(0);
    run(study + "2/2 --out ../b").expect(0);
    assertThat(caveats(run("B report ../a ../b --summary -").expect(0).first()))
        .doesNotContain("missing_shards");
  }

  @Test
  void gitIsAskedAboutTheUsersTreeOnce() throws Exception {
    project(SOURCES, "echo : >>lib/part.sh");
    write(
            "bin/git",
            "#!/bin/sh\necho \"$PWD $*\" >>'" + dir + "/asked'\nPATH=${PATH#*:} exec git \"$@\"\n")
        .toFile()
        .setExecutable(true);
    for (String flags : List.of("", " --git-rev main,.")) {
      write("asked", "");
      run("PATH='" + dir + "/bin':$PATH B -r 1 'sh main.sh'" + flags).expect(0);
      assertThat(lines("asked"))
          .filteredOn(line -> line.contains("my repo "))
          .filteredOn(line -> line.contains(" status ") || line.contains(" ls-files "))
          .hasSize(2);
    }
  }
}
