package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

/** What cannot be led into a checkout is refused, with its path. */
class LeaksIT extends Project {
  private static final String B = "B" + REVISIONS + COST + " ";

  @Test
  void aPathIntoTheUsersTreeThatNoTextShows() throws Exception {
    project(
        "script tool 'echo cost=1'; echo build >.gitignore",
        """
        script ../wrapper "exec '$PWD/tool'"; script ../copy "cp '$PWD/tool' built"
        mkdir build ../bin; cp tool build/stale; ln -s "$PWD/build/stale" ../bin/stale
        """);
    String tree = dir.toRealPath() + "/my repo/";
    run(B + dir + "/wrapper").expectRefusal(tree + "tool in your working tree");
    run(B + "--setup " + dir + "/copy ./built").expectRefusal(tree + "tool in your working tree");
    run("PATH=" + dir + "/bin:$PATH " + B + "--setup 'cat tool' stale")
        .expectRefusal(tree + "build/stale");
  }

  @Test
  void aLeakThatChangesTheTreeAsItGoes() throws Exception {
    Programs.require("python3");
    project(
        "mkdir src; echo \"print('cost=1')\" >src/shop.py",
        """
        script ../python "PYTHONPATH='$PWD/src' python3 -c 'import shop'"
        script ../logging "echo >>'$PWD/log'; sleep 0.02"
        """);
    String command = "cd 'my repo'; " + BAKEOFF + REVISIONS + dir;
    shell(command + "/python").expectRefusal("my repo/src/");
    shell(command + "/logging").expectRefusal("my repo/log in your working tree");
  }

  @Test
  void aCommandThatBuildsIntoOneFixedPath() throws Exception {
    project("script tool 'echo cost=1'", "mkdir ../scratch");
    String built = dir + "/built";
    run("TMPDIR=%s/scratch %s'[ %s -nt tool ] || cp tool %3$s; %3$s'".formatted(dir, B, built))
        .expectRefusal(built + ", which every revision writes");
  }

  @Test
  void aCopyInAnotherWorktreeOrAmongTheDependencies() throws Exception {
    project(
        "script lib/tool 'echo cost=1'; echo '{\"name\": \"@shop/lib\"}' >lib/package.json; echo"
            + " node_modules >.gitignore",
        "git worktree add -q ../other main; mkdir -p node_modules/@shop; cp -r lib"
            + " node_modules/@shop");
    run(B + dir + "/other/lib/tool").expectRefusal("other/lib/tool, which is another copy");
    run(B + "node_modules/@shop/lib/tool").expectRefusal("@shop/lib/tool, which is another copy");
  }

  @Test
  void aFileThatIsOpenedOnceIsNoLeak() throws Exception {
    project(
        "script tool 'echo cost=1'",
        "script ../editor \"mkdir ${PWD%/*}/once && cat '$PWD/tool'\"");
    expectOwnCode(B + "'" + dir + "/editor >/dev/null 2>&1; ./tool'");
  }

  @Test
  void aSetupThatInstallsToOneFixedPath() throws Exception {
    project(
        "script tool 'echo cost=1'; script install 'cp tool ~/.deep/er/bin'; script run"
            + " '~/.deep/er/bin/tool'",
        "mkdir -p ../home/.deep/er/bin");
    String fixed = dir + "/fixed";
    run(B + "--setup 'cp tool " + fixed + "' " + fixed)
        .expectRefusal(fixed + ", which every revision writes");
    run("HOME=" + dir + "/home " + B + "--setup ./install ./run")
        .expectRefusal("deep/er/bin/tool, which every revision writes");
    // Neither the same data nor a log that is only written can mix the revisions up.
    expectOwnCode(
        B
            + "--setup 'seq 9 >%1$s/data; pwd >>%1$s/log' 'cat %1$s/data >>%1$s/log; ./tool'"
                .formatted(dir));
  }

  @Test
  void setupsThatMeetOutOfSightPassNoGate() throws Exception {
    project(
        "script tool 'echo cost=1'; script build 'cp tool ~/.cache/app'",
        "mkdir -p ../home/.cache; script ../run '~/.cache/app'");
    Result result =
        run(
            "HOME="
                + dir
                + "/home B --git-rev main,HEAD -r 3 --summary - --fail-if-worse 500%"
                + COST
                + " --setup ./build "
                + dir
                + "/run");
    assertThat(caveats(result.first())).contains("checkout_unused");
    assertThat(result.json().at("/gate/outcome").asText()).isEqualTo("undecided");
  }

  @Test
  void anInstalledCopyOfThePackage() throws Exception {
    Programs.require("python3");
    String install = "cp -r src/shop .venv/lib/python3*/site-packages";
    project(
        "mkdir -p src/shop; echo \"print('cost=1')\" >src/shop/__init__.py; echo .venv >.gitignore",
        "python3 -m venv --without-pip .venv; " + install + "; .venv/bin/python -c 'import shop'");
    String command = " \".venv/bin/python -c 'import shop'\"";
    run(B + command).expectRefusal("which is another copy of the project's code");
    expectOwnCode(
        B + "--setup 'rm -r .venv/lib/python3*/site-packages/shop; " + install + "'" + command);
  }

  @Test
  void aSharedServiceThatRunsChangedCode() throws Exception {
    project("script serve 'echo cost=1 >\"$1\"; sleep 60'", "");
    String study =
        "services:\n  app:\n    start: %s\n    ready: cmd://test -s {tmp}/reply\n"
            + "contenders:\n  t: cat {app.tmp}/reply\n";
    write("my repo/s.yaml", study.formatted("./serve {tmp}/reply"));
    run("B study s.yaml" + REVISIONS).expectRefusal("serve, which differs between the revisions");
    write("my repo/s.yaml", study.formatted("echo up | tee log >{tmp}/reply; sleep 60"));
    run("B study s.yaml" + REVISIONS).expect(0);
  }

  @Test
  void theGateSaysIfNoChangedFileWasRead() throws Exception {
    project("echo cost=1 >notes; script tool 'echo cost=$((2 + 3))'", "");
    assertThat(
            run("B --git-rev main,HEAD -r 3 --summary - --fail-if-worse 5%" + COST + " ./tool")
                .expect(0)
                .json()
                .at("/gate/reason")
                .asText())
        .endsWith("No file that differs between the revisions was read.");
  }
}
