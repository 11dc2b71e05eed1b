package dev.bakeoff.profile;

import static dev.bakeoff.testing.Programs.PYTHON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The changes are gross, so that they are found on a busy machine. */
class PythonSamplerIT extends Cli {
  private static final String SUMMARY = " --summary - ";

  @BeforeEach
  void copyPrograms() throws Exception {
    Programs.requirePython();
    for (String name : List.of("shop.py", "awkward.py")) {
      Files.copy(ROOT.resolve("src/test/resources/profile/" + name), dir.resolve(name));
    }
  }

  private static List<String> namedFirst(JsonNode itsCase) {
    List<String> names = new ArrayList<>();
    itsCase.get("explanations").forEach(each -> names.add(each.at("/functions/0/name").asText()));
    return names;
  }

  /** The exported stack with the most time, for the contender whose name has this word. */
  private String heaviest(String word) throws Exception {
    Result result = shell("awk '{print $NF, $0}' stacks/*" + word + "* | sort -rn | head -1");
    return result.out().strip().replaceAll("^\\d+ | \\d+$", "");
  }

  private Result explain(String flags, String program, String words) throws Exception {
    List<String> commands = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      commands.add(PYTHON + " " + program + " " + word);
    }
    return bakeoff("--export-stacks stacks " + flags, commands.toArray(String[]::new)).expect(0);
  }

  @Test
  void aSlowerCalleeMoreCallsAndASleepAreNamedFirst() throws Exception {
    Result result =
        explain("-r 10 --explain-time 10s" + SUMMARY, "shop.py", "none slower calls sleep");
    assertThat(namedFirst(result.first()))
        .containsExactlyInAnyOrder("callee", "callee", "(waiting)");
    assertThat(heaviest("sleep")).endsWith("step;nap;(waiting)");
  }

  @Test
  void threadsChildrenTheCollectorAndAFunctionWithoutALoopAreSeen() throws Exception {
    explain("-r 3 --explain-time 3s", "shop.py", "thread child allocation straight");
    assertThat(heaviest("thread")).contains("Thread.run;").endsWith("step;callee");
    assertThat(heaviest("child")).endsWith("step;callee");
    assertThat(heaviest("allocation")).contains("step;allocate");
    assertThat(shell("cat stacks/*allocation*").out()).contains("allocate;(garbage collector)");
    assertThat(heaviest("straight")).endsWith("step;has");
  }

  @Test
  void aProgramKeepsItsTimersSignalsDescriptorsAndCustomisation() throws Exception {
    write("site/sitecustomize.py", "WHOSE = \"the user's\"");
    environment.put("PYTHONPATH", dir.resolve("site").toString());
    String flags = "-r 3 --explain-time 3s --show-output";
    Result result = explain(flags, "awkward.py", "alarm children loop descriptors");
    assertThat(result.out() + result.err()).doesNotContain("Exception", "Error");
    assertThat(shell("grep -rl compute stacks | wc -l").out().strip()).isEqualTo("4");
  }

  @Test
  void aReturnKeepsItsLine() throws Exception {
    write("site/sitecustomize.py", "WHOSE = \"the user's\"");
    environment.put("PYTHONPATH", dir.resolve("site").toString());
    explain("-r 3 --explain-time 2s", "awkward.py traced", "first second");
    assertThat(heaviest("second")).endsWith("traced;compute");
  }

  @Test
  void aPythonThatIgnoresTheEnvironmentIsSampledAndRunsItsProgramAsUsual() throws Exception {
    write(
        "app/__main__.py",
        """
        import sys
        def spin():
            for _ in range(1000000): pass
        spin()
        assert sys.modules["__main__"].spin is spin
        print("saw", __name__, sys.argv, sys.path, "site" in sys.modules)
        """);
    Result result =
        bakeoff(
                "-r 3 --explain-time 3s --show-output --export-stacks stacks",
                PYTHON + " -I app/__main__.py script",
                PYTHON + " -Sm app module",
                PYTHON + " -E app folder",
                PYTHON + " -S -c 'exec(open(\"app/__main__.py\").read())' text")
            .expect(0);
    assertThat((result.out() + result.err()).lines().filter(it -> it.startsWith("saw")).distinct())
        .hasSize(4);
    assertThat(shell("grep -rl ';spin ' stacks | wc -l").out().strip()).isEqualTo("4");
  }

  @Test
  void aSnippetsProfileHasItsOwnFunctionsAndNeitherTheWorkerNorEach() throws Exception {
    bakeoff(
            "functions -r 3 --explain-time 2s --export-stacks stacks --python " + PYTHON,
            "--init=import shop\nslow = lambda: sorted(shop.ITEMS, key=str)",
            "--each=shop.allocate(3000)",
            "shop.steady()",
            "shop.steady(); slow()")
        .expect(0);
    assertThat(heaviest("slow")).isEqualTo("(snippet);<lambda>");
    assertThat(shell("cat stacks/*").out()).doesNotContain("allocate", "Program", "bakeoff_");
  }

  @Test
  void aPytestBenchmarksProfileHasOnlyWhatItTimes() throws Exception {
    Programs.requirePython("pytest");
    write(
        "test_shop.py",
        """
        import shop
        def test_step(benchmark):
            def setup():
                shop.allocate(3000)
            benchmark.pedantic(lambda: shop.callee(5000), setup=setup, rounds=50)
        """);
    String commit = "git -c user.name=a -c user.email=a@b commit -qam ";
    shell(
            "git init -q && git add . && "
                + commit
                + "old && git tag old && sed -i 's/shop.callee(5000)/shop.renamed(5000)/'"
                + " test_shop.py && "
                + commit
                + "new && git tag new")
        .expect(0);
    String flags = "--git-rev old,new -r 3 --explain-time 3s --export-stacks stacks --python ";
    bakeoff("suite pytest " + flags + PYTHON).expect(0);
    assertThat(heaviest("old")).isEqualTo("test_step.<locals>.<lambda>;callee");
    assertThat(heaviest("new")).isEqualTo("test_step.<locals>.<lambda>;renamed");
    assertThat(shell("cat stacks/*").out()).doesNotContain("allocate", "test_step;", "pluggy");
  }
}
