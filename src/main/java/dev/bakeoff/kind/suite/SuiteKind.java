package dev.bakeoff.kind.suite;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.plan.Variants;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.CallMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A project's own benchmarks, each as a case, with revisions or settings as the contenders. */
public final class SuiteKind implements ContenderKind {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

  /** A layout alone moves many a benchmark by a few percent. */
  private static final double MARGIN = 0.05;

  @Override
  public String name() {
    return "suite";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Run a project's own benchmarks, and compare revisions or settings",
        "Run the benchmarks that a project already has, interleaved. The contenders are the"
            + " revisions, or the values of a setting that is given several times, as in --env"
            + " GOGC=100 --env GOGC=400. Words after -- go to the harness.",
        "bakeoff suite go ./... --git-rev main...HEAD --fail-if-worse 5%",
        "HARNESS [TARGET...]",
        "go, pytest, gbench, criterion, vitest or jmh; then its packages, files or programs.");
  }

  @Override
  public OptionTable options() {
    return SuiteOptions.TABLE;
  }

  @Override
  public String subjectKey() {
    return "harness";
  }

  @Override
  public boolean hasOneSubject() {
    return true;
  }

  /** A target may be a glob such as {@code *.{js,ts}}, and a word a regular expression. */
  @Override
  public boolean hasBracesOfItsOwn(Options options) {
    return true;
  }

  @Override
  public List<CaseSpec> expand(List<String> arguments, Options options, Options study) {
    Set<String> parameters = StudyOptions.parameters(study).combinations().get(0).keySet();
    return new Grid(new Variants(options).templates(Shell.join(arguments), parameters), study)
        .cases();
  }

  @Override
  public boolean findsMoreCases(CaseSpec spec) {
    return true;
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    String harness = SuiteCommand.parse(contender.subject()).harness().name();
    String first = SuiteCommand.parse(itsCase.baseline().subject()).harness().name();
    if (!harness.equals(first)) {
      throw new BadInput(
          "contenders must share a harness, since "
              + first
              + " and "
              + harness
              + " neither name nor time benchmarks alike");
    }
    SuiteOptions.check(contender.options(), harness);
    if (itsCase.hasServicesFor(contender)) {
      throw new BadInput(
          "a suite cannot have services, since it runs before they start to find its benchmarks;"
              + " start the server in setup, and stop it in cleanup");
    }
  }

  @Override
  public Options withDefaults(Options study) {
    return study.has(StudyOptions.TIME_LIMIT)
        ? study
        : study.with(StudyOptions.TIME_LIMIT, TIME_LIMIT);
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    int fewest = SuiteCommand.parse(baseline.subject()).harness().fewestRounds();
    return StudyOptions.stoppingRule(
        study,
        new StoppingRule(fewest, Integer.MAX_VALUE, fewest, Double.POSITIVE_INFINITY, MARGIN));
  }

  @Override
  public String explainedMetric() {
    return CallMetrics.CALL_TIME.name();
  }

  /** A benchmark may report any metric, so none can be refused before it has run. */
  @Override
  public String metricNamed(Option<String> option, String name, List<CaseSpec> cases) {
    return name;
  }

  @Override
  public List<String> describe(ContenderSpec contender) {
    String subject = contender.subject();
    return List.of(contender.name().equals(subject) ? subject : contender.name() + ": " + subject);
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    double limit = StudyOptions.timeLimit(plan.study().options());
    Rounds rounds = context.shared(Rounds.class, unused -> new Rounds(context, limit));
    Map<String, String> tools = new LinkedHashMap<>();
    Fingerprints inputs = new Fingerprints();
    List<CaseRun> runs = new ArrayList<>();
    for (StagedCase staged : cases) {
      SuiteBuilds builds = new SuiteBuilds(staged, rounds);
      for (SuiteBuilds.Build build : builds.all()) {
        tools.putAll(build.harness().versions());
        // A revision's files are new in each run, and its commit stands for them. A program that is
        // linked in each round differs without any edit.
        if (plan.commits().isEmpty() && !staged.hasRelink()) {
          // Building a jar twice gives other bytes, since it records when it was made.
          boolean rebuilt = staged.spec().baseline().options().has(TrialOptions.SETUP);
          build.harness().files().stream()
              .filter(file -> !rebuilt || !file.toString().endsWith(".jar"))
              .forEach(file -> inputs.addFile(file.toString(), file));
        }
      }
      Directions directions = new Directions(plan, staged.spec());
      for (String name : builds.names()) {
        runs.add(
            new BenchmarkCase(staged, builds, name, rounds).toRun().wrapping(directions::around));
      }
    }
    return new PreparedStudy(runs, tools, inputs, 0);
  }
}
