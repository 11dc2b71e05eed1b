package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Gate;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
  @TempDir Path dir;

  @Test
  void namesAreMaskedAndThenMadeDistinct() throws IOException {
    StudyPlan plan =
        Studies.plan(
            dir,
            "contenders:\n"
                + "  as planner-one1: {command: x, env: {TOKEN: planner-one1}}\n"
                + "  as planner-two2: {command: x, env: {TOKEN: planner-two2}}");
    assertThat(DryRun.describe(plan).lines().filter(line -> line.endsWith(": x")))
        .map(line -> line.strip().replace(": x", ""))
        .containsExactly("as ***", "as *** #2");
  }

  @Test
  void theGateBecomesPartOfTheStoppingRule() throws IOException {
    StoppingRule rule =
        Studies.plan(dir, "fail-if-worse: 5\nmax-runs: 4\nbudget: 1m\ncontenders: {a: x, b: y}")
            .rule();
    assertThat(rule)
        .isEqualTo(
            new StoppingRule(4, 4, 33, 60, 0.02, 0, Gate.onPrimary(0.05, false, false), null));
  }

  @Test
  void revisionsTurnEachContenderIntoACase() throws IOException {
    StudySpec spread =
        Revisions.spread(
            Studies.read(dir, "git-rev: main,.\ncontenders: {a: x, b: y}", Options.NONE),
            Map.of("main", "c1", ".", "c2"));
    assertThat(spread.cases())
        .extracting(CaseSpec::parameters)
        .containsExactly(Map.of("contender", "a"), Map.of("contender", "b"));
    assertThat(spread.cases().get(1).contenders())
        .extracting(each -> each.name() + " runs " + each.subject())
        .containsExactly("main runs y", "working tree runs y");
  }

  @Test
  void aDryRunCountsTheTimeForExplaining() throws IOException {
    String study = "contenders: {a: x, b: y}\n";
    assertThat(DryRun.describe(Studies.plan(dir, study + "explain-time: 5s\nexplain-cases: 1")))
        .contains("Then explaining: up to 1 case, for about 5 s each.");
    assertThat(DryRun.describe(Studies.plan(dir, study + "explain-if-tripped: true")))
        .contains("Then explaining, if the gate trips: up to 3 cases, for about 30 s each");
    assertThat(DryRun.describe(Studies.plan(dir, study + "explain-time: 5s\nexplain: false")))
        .doesNotContain("explaining");
  }

  @Test
  void aDryRunListsServicesAndAddsUpTheTrials() throws IOException {
    StudyPlan plan =
        Studies.plan(
            dir,
            """
            title: Two servers
            load: {runs: 6, duration: 4s, warmup-time: 1s}
            contenders:
              a: {url: "http://127.0.0.1:{port}/", services: {app: {start: "serve {port}"}}}
              b: http://127.0.0.1:1/
            """);
    assertThat(DryRun.describe(plan))
        .isEqualTo(
            """
            Two servers: load, 1 case
              a: http://127.0.0.1:{port}/
                service app: serve {port}
              b: http://127.0.0.1:1/
            Expected time: up to about 60 s, plus setups and the servers' starts.
            """);
  }
}
