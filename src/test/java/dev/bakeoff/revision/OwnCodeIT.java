package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

/** Whatever leads into the user's tree leads into the revision's checkout. */
class OwnCodeIT extends Project {
  private static final String B = "B" + REVISIONS + COST + " ";
  private static final String SHOP =
      "mkdir -p src/shop; echo \"def total(): return 'cost=1'\" >src/shop/__init__.py;"
          + " printf '.venv\\n__pycache__\\n' >.gitignore";
  private static final String PRINT = "\"python3 -c 'import shop; print(shop.total())'\"";

  @Test
  void pathsInTheEnvironmentAndTheCommand() throws Exception {
    project(
        "script bin/tool 'echo cost=1'; ln -s \"$PWD/bin/tool\" link", "ln -s \"$PWD\" ../alias");
    expectOwnCode("PATH=$PWD/bin:$PATH " + B + "tool");
    expectOwnCode("cd ../alias; " + B + "--env TOOL=$PWD/bin/tool '\"$TOOL\"; '$PWD/link' >&2'");
    expectOwnCode(B + "\"'$PWD/bin/tool'\"");
  }

  @Test
  void anEditableInstallInsideTheRepository() throws Exception {
    Programs.require("python3");
    project(
        SHOP,
        "python3 -m venv --without-pip .venv; echo \"$PWD/src\" >\"$(echo"
            + " .venv/lib/python3*/site-packages)/__editable__.shop.pth\"");
    // The snippet fails unless the module is the one beside the revision's own copy of the file.
    String functions =
        "B functions"
            + REVISIONS
            + "--init \"import shop; assert shop.total() in open('src/shop/__init__.py').read()\""
            + " 'shop.total()'";
    run("PATH=$PWD/.venv/bin:$PATH " + functions + " --lang python").expect(0);
    run("PYTHONPATH=$PWD/src " + functions + " --lang python").expect(0);
    run(functions + " --python .venv/bin/python").expect(0);
    expectOwnCode(". .venv/bin/activate; " + B + "--setup 'touch \"$VIRTUAL_ENV/new\"' " + PRINT);

    // An environment that git does not ignore is no uncommitted change.
    shell(
            "cd 'my repo'; : >.gitignore; cd .venv/lib/*/site-packages; : >tool.py; echo import"
                + " tool >tool.pth")
        .expect(0);
    expectOwnCode(". .venv/bin/activate; " + B.replace("HEAD", ".") + PRINT);
  }

  @Test
  void anEditableInstallInAnEnvironmentElsewhere() throws Exception {
    Programs.require("python3");
    project(SHOP, "python3 -m venv --without-pip ../env");
    String site = shell("echo env/lib/python3*/site-packages").out().strip();
    String tree = dir.toRealPath() + "/my repo";
    write(site + "/shop.pth", tree + "/src\n");
    expectOwnCode(". ../env/bin/activate; " + B + PRINT);

    String install = "--setup 'cp -r src/shop \"$VIRTUAL_ENV\"/lib/python3*/site-packages' ";
    expectOwnCode(". ../env/bin/activate; " + B + install + PRINT);
    assertThat(dir.resolve(site + "/shop")).doesNotExist();

    // For a flat layout, setuptools installs a finder in place of a path.
    write(site + "/shop.pth", "import __editable___shop_finder\n");
    write(
        site + "/__editable___shop_finder.py",
        """
        import sys, importlib.util
        class Finder:
            @classmethod
            def find_spec(cls, name, path=None, target=None):
                if name == "shop":
                    return importlib.util.spec_from_file_location(name, "%s/src/shop/__init__.py")
        sys.meta_path.append(Finder)
        """
            .formatted(tree));
    expectOwnCode(". ../env/bin/activate; " + B + PRINT);
  }

  @Test
  void anEnvironmentInsideAnIgnoredFolder() throws Exception {
    Programs.require("python3");
    project(
        "echo \"print('cost=1')\" >main.py; echo .tox >.gitignore",
        "python3 -m venv --without-pip .tox/py");
    expectOwnCode(B + "'.tox/py/bin/python main.py'");
  }

  @Test
  void aWorkspaceWithItsDependencies() throws Exception {
    Programs.require("node");
    project(
        """
        mkdir -p packages/core node_modules/@shop node_modules/plugin; echo node_modules >.gitignore
        echo 'exports.cost = "cost=1"' >packages/core/index.js
        echo 'console.log(require("@shop/core").cost)' >node_modules/plugin/index.js
        echo 'require("plugin")' >main.js; ln -s ../../packages/core node_modules/@shop/core
        """,
        "");
    expectOwnCode(B + "--setup 'echo >>node_modules/plugin/index.js' 'node main.js'");
    run(B + "--setup \"ln -s '$PWD/node_modules' .\" 'node main.js'")
        .expectRefusal("my repo/node_modules. Every checkout has its own copy");
  }

  @Test
  void scratchAndBuildFoldersArePrivate() throws Exception {
    project("script bin/tool 'echo cost=1'", "");
    write(
        "my repo/s.yaml",
        "run:\n  setup: cp bin/tool {tmp}/tool\ncontenders:\n  t: '{study.tmp}/tool'\n");
    expectOwnCode("B study s.yaml" + REVISIONS + COST);
    expectOwnCode(
        "CARGO_TARGET_DIR=$PWD/../t "
            + B
            + "--setup 'mkdir \"$CARGO_TARGET_DIR\"; cp bin/tool \"$CARGO_TARGET_DIR\"' "
            + dir
            + "/t/tool");
    assertThat(dir.resolve("t")).doesNotExist();
    expectOwnCode(B + "--setup 'cp -n bin/tool ..' ../tool");
  }

  @Test
  void aServiceRunsItsRevisionsCode() throws Exception {
    project("script bin/serve 'echo cost=1 >\"$1\"; sleep 60'", "");
    write(
        "my repo/s.yaml",
        "contenders:\n  t:\n    command: cat {tmp}/reply\n    services:\n      app:\n"
            + "        start: serve {tmp}/reply\n        ready: cmd://test -s {tmp}/reply\n");
    expectOwnCode("PATH=$PWD/bin:$PATH B study s.yaml" + REVISIONS + COST);
  }

  @Test
  void ignoredDataIsLentButAStaleBuildIsNot() throws Exception {
    project(
        "script tool 'cat \"$1\" && echo cost=1'; printf 'data\\nbuild\\n' >.gitignore",
        "mkdir data build; echo words >data/in.txt; cp tool build/tool");
    String data = " \"./tool '$PWD/data/in.txt'\"";
    expectOwnCode(B + data);
    expectOwnCode(
        B
            + "--setup 'test -e build/tool || { mkdir build; cp tool build; }' \"'$PWD/build/tool'"
            + " tool >/dev/null; build/tool /dev/null\"");
    run(B + "\"'$PWD/build/tool' x\"")
        .expectRefusal("does not track " + dir.toRealPath() + "/my repo/build/tool");
    assertThat(run(B + "'./tool data/in.txt'").expect(1).text())
        .contains("The checkouts lack what git does not track, such as data.");
    expectOwnCode(B + "--overlay data './tool data/in.txt'");
  }

  @Test
  void largeFilesAreReal() throws Exception {
    Programs.require("git-lfs");
    project(
        "git lfs install --local; git lfs track '*.dat'; seq 300000 >big.dat",
        "seq 400000 >big.dat; git commit -qam more");
    String size = " -r 1 --show-output 'wc -c big.dat'";
    assertThat(
            run("B --git-rev main,HEAD,." + size)
                .expect(0)
                .out()
                .lines()
                .filter(line -> line.endsWith(" big.dat")))
        .containsExactlyInAnyOrder("1988895 big.dat", "2688895 big.dat", "2688895 big.dat");
    shell("rm -r 'my repo/.git/lfs/objects'").expect(0);
    run("B --git-rev main,." + size).expectRefusal("run git lfs fetch origin");

    shell("cd 'my repo'; git show HEAD:big.dat >big.dat").expect(0);
    run("B --git-rev main,HEAD" + size.replace("wc -c", "cksum"))
        .expectRefusal("big.dat, which is only a pointer");
    run("B --git-rev main,HEAD -r 1 true").expect(0);
  }

  @Test
  void aSubmoduleThatWasNeverInitialisedStaysEmpty() throws Exception {
    project(
        "script tool 'ls library; echo cost=1'; git update-index --add --cacheinfo"
            + " 160000,1111111111111111111111111111111111111111,library; mkdir library; printf"
            + " '[submodule \"library\"]\\n"
            + "path = library\\n"
            + "url = ../nowhere\\n"
            + "' >.gitmodules",
        "");
    expectOwnCode(B + "./tool");
    expectOwnCode(B.replace("HEAD", ".") + "./tool");
  }

  @Test
  void aRevisionThatFailsEndsItsCase() throws Exception {
    project("script tool 'echo cost=1'", "");
    JsonNode result =
        run("B --git-rev main,HEAD --summary - --setup 'grep -q cost=1 tool' ./tool")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "failed");
    assertThat(each(result, "trials")).containsExactly("1", "1");
  }
}
