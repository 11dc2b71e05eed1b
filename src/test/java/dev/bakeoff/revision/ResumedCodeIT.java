package dev.bakeoff.revision;

import org.junit.jupiter.api.Test;

/** A resumed run notices a change in the code that it measured. */
class ResumedCodeIT extends Project {
  private static final String SOURCES =
      "mkdir lib node_modules; echo 'echo cost=1' >lib/part.sh; echo '. lib/part.sh' >main.sh;"
          + " echo words >notes.txt; echo node_modules >.gitignore; echo 1 >node_modules/dep.js";
  private static final String RESUME = "B -r 1 --out ../j --resume 'sh main.sh'";

  private void edit(String file) throws Exception {
    shell("echo : >>'my repo/" + file + "'").expect(0);
  }

  @Test
  void anEditOfAModuleIsRefusedAndAnotherFileIsNot() throws Exception {
    project(SOURCES, "");
    run(RESUME).expect(0);
    edit("notes.txt");
    run(RESUME).expect(0);
    edit("lib/part.sh");
    run(RESUME).expectRefusal("source has changed");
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
}
