package dev.bakeoff.load;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Builds the contenders of one study of servers. */
final class LoadPreparation {
  private final StudyPlan plan;
  private final RunContext context;
  private final GeneratorWarmup warmup = new GeneratorWarmup();
  private final LoadedServers servers = new LoadedServers();
  private final Map<String, Path> bodyFiles = new LinkedHashMap<>();

  LoadPreparation(StudyPlan plan, RunContext context) {
    this.plan = plan;
    this.context = context;
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    PrimaryMetric primary =
        new PrimaryMetric(cases.stream().map(StagedCase::spec).toList(), plan.study().options());
    List<CaseRun> runs = new ArrayList<>();
    for (StagedCase staged : cases) {
      LoadSlicePolicy policy =
          new LoadSlicePolicy(
              plan.study().cases().get(runs.size()), staged.spec(), plan.study().options());
      runs.add(
          prepare(staged)
              .with(primary.applyTo(staged.header(), staged.spec()))
              .with(staged.slicing(policy, false)));
    }
    String netty =
        Jvm.libraryVersion("netty-transport").orElse("") + " on " + Words.of(Transport.BEST);
    return new PreparedStudy(runs, Map.of("netty", netty), bodyFiles, 0);
  }

  private CaseRun prepare(StagedCase staged) {
    CaseSpec spec = staged.spec();
    spec.contenders().forEach(contender -> book(contender, spec));
    LoadContender.Shared shared =
        new LoadContender.Shared(
            new AtomicReference<>(), new SliceLength(), !spec.sharedServices().isEmpty());
    return staged
        .toRun((contender, trial) -> new LoadContender(contender, shared, trial))
        .comparingOutput(
            spec.contenders().stream()
                .anyMatch(contender -> contender.options().has(LoadOptions.SAME_OUTPUT)))
        .wrapping(servers::watching);
  }

  /** Notes a contender's server and its body file, and books the generator's warm-up for it. */
  private void book(ContenderSpec contender, CaseSpec itsCase) {
    Options options = contender.options();
    Request request = Requests.sample(contender);
    servers.add(request);
    if (!Requests.filesMayComeLater(contender)) {
      options
          .find(LoadOptions.BODY_FILE)
          .ifPresent(file -> bodyFiles.put(file.toString(), contender.directory().resolve(file)));
    }
    boolean mayStartLater =
        TrialOptions.hooks(contender).mayMakeFiles() || itsCase.hasServicesFor(contender);
    Expectations expected = Expectations.of(options, new AtomicReference<>());
    context.beforeMeasuring(
        () -> warmup.once(request, Pace.of(options), expected, mayStartLater, context));
  }
}
