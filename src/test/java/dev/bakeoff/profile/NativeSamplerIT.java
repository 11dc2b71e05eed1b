package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each change is gross, and most are judged by shares, which hold on a busy machine. */
class NativeSamplerIT extends Cli {
  private static final String BRIEFLY = "-r 3 --explain-time 1ms --explain-cases 20 --out j.jsonl";

  @BeforeEach
  void needsACompiler() {
    Programs.require("g++");
    Programs.require("addr2line");
    environment.put("FIXTURES", ROOT.resolve("src/test/resources/explain").toString());
  }

  private void build(String flags) throws Exception {
    shell("cp \"$FIXTURES\"/native.cc . && g++ -O2 -pthread native.cc " + flags).expect(0);
  }

  /** By the value of the parameter c. */
  private Map<String, Profiles> profiles() {
    Map<String, Profiles> profiles = new HashMap<>();
    JournalReader.read(dir.resolve("j.jsonl"))
        .cases()
        .forEach(each -> profiles.put(each.header().parameters().get("c"), each.profiles()));
    return profiles;
  }

  private static double share(Profiles profiles, String function) {
    assertThat(profiles.problems()).isEmpty();
    Profile profile = profiles.of(1);
    Profile within =
        profile.mapped(
            stack -> stack.stream().anyMatch(it -> it.name().equals(function)) ? stack : List.of());
    return within.total() / profile.total();
  }

  @Test
  void aSlowerCalleeIsNamedWithItsSourceFile() throws Exception {
    build("-g -o a");
    Files.createDirectory(dir.resolve("a, 100% b"));
    environment.put("TMPDIR", dir.resolve("a, 100% b").toString());
    environment.put("LD_PRELOAD", "libm.so.6");
    String check = "case $LD_PRELOAD in libm.so.6*) ./a %s;; *) exit 9;; esac";

    JsonNode result =
        bakeoff(
                "-r 5 --explain-time 10s --summary -",
                check.formatted("same"),
                check.formatted("slower"))
            .expect(0)
            .first();

    JsonNode first = result.at("/explanations/0/functions/0");
    assertThat(first.path("name").asText()).isEqualTo("operator<<");
    assertThat(first.path("file").asText()).isEqualTo("native.cc");
  }

  @Test
  void eachChangeLandsWhereItWasMade() throws Exception {
    build("-g -o a");

    bakeoff(
            BRIEFLY + " -L c calls,allocation,renamed,sleep,kernel,fork,thread",
            "./a same",
            "./a {c}")
        .expect(0);

    Map<String, Profiles> by = profiles();
    assertThat(share(by.get("calls"), "callee")).isGreaterThan(0.5);
    assertThat(share(by.get("allocation"), "allocate")).isGreaterThan(0.3);
    assertThat(share(by.get("renamed"), "renamed")).isGreaterThan(0.25);
    assertThat(share(by.get("renamed"), "steady")).isZero();
    assertThat(share(by.get("sleep"), Frame.WAITING.name())).isGreaterThan(0.5);
    assertThat(share(by.get("kernel"), "read_zeros")).isGreaterThan(0.25);
    assertThat(share(by.get("fork"), "in_child")).isGreaterThan(0.4);
    assertThat(share(by.get("thread"), "in_thread")).isGreaterThan(0.4);
    assertThat(share(by.get("thread"), Frame.WAITING.name())).isLessThan(0.2);
    assertThat(by.get("allocation").of(1).seconds().keySet().stream().flatMap(List::stream))
        .filteredOn(Frame::isOwn)
        .extracting(Frame::name)
        .containsOnly("main", "allocate", "operator<<", "callee", "steady");
  }

  @Test
  void whatCannotBeSampledGetsItsRemedyAndNoExplanation() throws Exception {
    build("-o a && strip -o stripped a && g++ -O2 -pthread -static native.cc -o static");
    write("killed", "./a killed; ./a killed; true").toFile().setExecutable(true);

    bakeoff(BRIEFLY + " -L c static,stripped,killed", "./a same", "true; ./{c} slower").expect(0);

    Map<String, Profiles> by = profiles();
    assertThat(by.get("static").problems().get(1)).contains("static is linked statically");
    assertThat(by.get("stripped").problems().get(1)).contains("stripped is stripped", "without");
    assertThat(by.get("killed").problems().get(1)).contains("a is killed", "exit()");
  }

  @Test
  void aBriefProgramIsJudgedByAllItsTrialsTogether() throws Exception {
    build("-o a && strip -o stripped a && g++ -O2 -pthread -static native.cc -o static");

    bakeoff(
            "-r 3 --explain-time 8s --out j.jsonl",
            "./a brief",
            "./stripped brief",
            "./static brief")
        .expect(0);

    Profiles profiles = profiles().get(null);
    assertThat(profiles.problems()).containsOnlyKeys(1, 2);
    assertThat(profiles.problems().get(1)).contains("stripped is stripped");
    assertThat(profiles.problems().get(2)).contains("linked statically");
    assertThat(profiles.of(0).seconds().keySet().stream().flatMap(List::stream))
        .extracting(Frame::name)
        .contains("main")
        .doesNotContain("nm (not sampled)");
  }

  @Test
  void aProgramThatEndsBeforeItsFirstSampleIsNotCalledStatic() throws Exception {
    write("empty.cc", "int main() {}");
    shell("g++ -O2 empty.cc -o empty").expect(0);

    bakeoff("-r 3 --explain-time 4s --out j.jsonl", "./empty a", "./empty b").expect(0);

    assertThat(profiles().get(null).problems().values())
        .noneMatch(problem -> problem.contains("empty is linked statically"));
  }

  private Result forbidding(String flags) throws Exception {
    build("-o a && gcc \"$FIXTURES\"/forbid.c -o forbid " + flags);
    return shell("./forbid '" + BAKEOFF + "' " + BRIEFLY + " -L c calls './a same' './a {c}'");
  }

  @Test
  void aTimerServesWherePerfEventsAreForbidden() throws Exception {
    forbidding("").expect(0);

    assertThat(share(profiles().get("calls"), "callee")).isGreaterThan(0.5);
  }

  @Test
  void theVerdictStandsIfTheProfilerCannotStart() throws Exception {
    Result result = forbidding("-DALSO=SYS_timer_create").expect(0);

    assertThat(result.text()).contains("than ./a same", "async-profiler cannot start here");
  }

  @Test
  void googleBenchmarkIsSampledOnlyWhileItsClockRuns() throws Exception {
    Programs.need(Files.exists(Path.of("/usr/include/benchmark")), "Google Benchmark");
    shell("cp \"$FIXTURES\"/gbench.cc . && g++ -O2 gbench.cc -o b -lbenchmark").expect(0);

    bakeoff("suite gbench ./b -L s 200000,1000000 --env STEPS={s} " + BRIEFLY).expect(0);

    Profiles profiles = profiles().get(null);
    assertThat(share(profiles, "parse")).isGreaterThan(0.6);
    assertThat(share(profiles, "steady")).isGreaterThan(0.05);
    assertThat(share(profiles, "set_up") + share(profiles, "paused")).isZero();
    assertThat(share(profiles, "main")).isZero();
  }
}
