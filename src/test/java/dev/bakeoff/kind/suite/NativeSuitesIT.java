package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The real Google Benchmark and criterion, each on two revisions. */
class NativeSuitesIT extends Cli {
  private static final String AWKWARD = "a (b) [c]+ {1} <\"é\"> ^$|\\*?.";
  private static final String COMMIT =
      "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm c";
  private static final String GATE = " --git-rev HEAD~,HEAD -r 3 --fail-if-worse 5% --summary -";

  private static final String MANIFEST =
      """
      [package]
      name = "demo"
      version = "0.1.0"
      edition = "2021"
      [features]
      timed = []
      [dev-dependencies]
      criterion = "0.3"
      [[bench]]
      name = "main"
      harness = false
      required-features = ["timed"]
      [[bench]]
      name = "stranger"
      harness = false
      [[bench]]
      name = "mistyped"
      harness = false
      """;

  private final Map<String, JsonNode> cases = new LinkedHashMap<>();

  private static String fixture(String name) throws Exception {
    return Files.readString(ROOT.resolve("src/test/resources/suites").resolve(name));
  }

  private void read(Result result) throws Exception {
    cases.putAll(Benchmarks.byName(result));
  }

  private void expectFigure(String name, int contender, String metric, double expected) {
    assertThat(cases).containsKey(name);
    assertThat(mean(cases.get(name), contender, metric))
        .as(name)
        .isCloseTo(expected, withinPercentage(0.1));
  }

  private void expectProblem(String name, int contender, String status, String reason) {
    assertThat(cases).containsKey(name);
    assertThat(each(cases.get(name), "status").get(contender)).as(name).isEqualTo(status);
    assertThat(each(cases.get(name), "reason").get(contender)).contains(reason);
  }

  @Test
  void googleBenchmarkRunsEachBenchmarkOfAFoldersPrograms() throws Exception {
    Programs.require("git");
    Programs.require("g++");
    Programs.need(Files.exists(Path.of("/usr/include/benchmark")), "Google Benchmark");
    write("bench.cc", fixture("gbench.cc"));
    write("setup", "mkdir build; cp /bin/false build; g++ -O1 bench.cc -o build/a -lbenchmark");
    shell("git init -q && " + COMMIT).expect(0);
    write("bench.cc", "#define HEAD\n" + fixture("gbench.cc"));
    shell(COMMIT).expect(0);
    environment.put("BENCHMARK_OUT", write("mine.json", "mine").toString());
    environment.put("BENCHMARK_FORMAT", "csv");
    environment.put("BENCHMARK_MIN_TIME", "1000");

    Result result = bakeoff("suite gbench build --setup 'sh setup' -z 10ms --timeout 3s" + GATE);

    read(result.expect(1));
    assertThat(result.text()).contains("Gate tripped");
    assertThat(cases).hasSize(13).containsKey("Table/Scan");
    expectFigure(AWKWARD + "/manual_time", 1, "call_time", 1e-3);
    expectFigure("twin/manual_time", 1, "call_time", 2e-3);
    expectFigure("twin/manual_time", 1, "hits", 7);
    expectFigure("twin/manual_time", 1, "bytes_per_second", 4000);
    expectFigure("twin/manual_time #2", 1, "call_time", 3e-3);
    expectFigure("summary/8/repeats:2/manual_time", 1, "call_time", 4e-3);
    expectFigure("fixed/iterations:3/manual_time", 1, "call_time", 5e-3);
    assertThat(each(cases.get("threads/min_time:0.010/real_time/threads:2"), "status"))
        .containsOnly("ok");
    expectFigure("work/manual_time", 0, "call_time", 1e-3);
    expectFigure("work/manual_time", 1, "call_time", 2e-3);
    expectProblem("work/new/manual_time", 0, "unsupported", "new");
    expectProblem("work/gone/manual_time", 1, "unsupported", "gone");
    expectProblem("refuses", 1, "failed", "no disk");
    expectProblem("crashes", 1, "failed", "bad index");
    expectProblem("hangs", 1, "failed", "timed out");
    assertThat(read("mine.json")).isEqualTo("mine");
  }

  @Test
  void aProgramMayLieInTheCurrentFolderAndComeFromTheRelink() throws Exception {
    Programs.require("g++");
    Programs.need(Files.exists(Path.of("/usr/include/benchmark")), "Google Benchmark");
    write("bench.cc", fixture("gbench.cc"));

    // There is another program of this name in PATH.
    read(
        bakeoff(
                "suite gbench ./test --setup 'g++ -c bench.cc' --filter ^work/manual -r 2 -z 10ms"
                    + " --relink 'g++ bench.o -o test -lbenchmark' --summary -")
            .expect(0));

    expectFigure("work/manual_time", 0, "call_time", 1e-3);
  }

  @Test
  void whatCannotWorkIsRefused() throws Exception {
    bakeoff("suite gbench").expectRefusal("the built programs");
    bakeoff("suite gbench /bin/true").expectRefusal("does not take Google Benchmark's flags");
    bakeoff("suite gbench a -- --benchmark_out=f").expectRefusal("--benchmark_out=f cannot go");
    assertThat(bakeoff("suite gbench absent").expect(2).text()).contains("Does --setup build it?");
    bakeoff("suite criterion --build-flags=--target-dir=t").expectRefusal("--target-dir");
    bakeoff("suite criterion --env PATH=/nowhere").expectRefusal("install Rust");
  }

  @Test
  void criterionBuildsEachRevisionApartAndMovesItsCode() throws Exception {
    Programs.require("git");
    Programs.require("cargo");
    Programs.require("ld.lld");
    Programs.need(Files.exists(Path.of("/usr/share/cargo/registry/criterion-0.3.6")), "criterion");
    write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['demo']\n[profile.bench]\nopt-level = 0\n");
    write(
        ".cargo/config.toml",
        "[source.crates-io]\nreplace-with = 'debian'\n"
            + "[source.debian]\ndirectory = '/usr/share/cargo/registry'\n");
    write("demo/Cargo.toml", MANIFEST);
    write("demo/src/lib.rs", "pub fn micros() -> u64 { 10 }");
    write("demo/src/bin/my-tool.rs", "fn main() {}");
    write("demo/benches/main.rs", fixture("criterion.rs"));
    write("demo/benches/nightly.rs", "#![feature(test)]\nextern crate test;");
    write("demo/benches/stranger.rs", "fn main() { panic!() }");
    write("demo/benches/mistyped.rs", "fn main() { prnt() }");
    shell("git init -q && " + COMMIT).expect(0);
    write("demo/src/lib.rs", "pub fn micros() -> u64 { 20 }");
    shell(COMMIT).expect(0);
    environment.put("CARGO_TARGET_DIR", state.resolve("mine").toString());
    environment.put("CRITERION_HOME", state.resolve("mine").toString());
    environment.put("LAYOUTS", state.resolve("layouts").toString());

    Result result =
        bakeoff("suite criterion demo --build-flags='--features timed' --timeout 12s" + GATE);

    read(result.expect(1));
    assertThat(result.text()).contains("Gate tripped");
    assertThat(cases).hasSize(13).containsKey("g/batched");
    expectFigure("g/" + AWKWARD, 1, "call_time", 1e-6);
    expectFigure("g/twin", 1, "call_time", 2e-6);
    expectFigure("g/twin #2", 1, "call_time", 3e-6);
    expectFigure("g/" + "x".repeat(110) + "/4", 1, "throughput", 250e6);
    expectFigure("g/" + "x".repeat(110) + "/5", 1, "call_time", 5e-6);
    expectFigure("g/work", 0, "call_time", 10e-6);
    expectFigure("g/work", 1, "call_time", 20e-6);
    expectProblem("g/work/new", 0, "unsupported", "new");
    expectProblem("gone", 1, "unsupported", "gone");
    expectFigure("gone", 0, "call_time", 6e-6);
    expectProblem("g/panics", 1, "failed", "bad index");
    assertThat(each(cases.get("g/panics"), "reason").get(1)).doesNotContain("HTML", "Gnuplot");
    expectProblem("g/hangs", 1, "failed", "timed out");
    expectProblem("demo/mistyped", 1, "failed", "prnt");
    assertThat(Set.copyOf(Files.readAllLines(state.resolve("layouts20"))))
        .hasSizeGreaterThanOrEqualTo(3);
    assertThat(state.resolve("mine")).doesNotExist();
  }
}
