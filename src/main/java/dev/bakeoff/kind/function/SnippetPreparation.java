package dev.bakeoff.kind.function;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.process.Memory;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.trial.SameOutput;
import dev.bakeoff.worker.SteadyHeap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Compiles the snippets of one study, so that a mistake is told before anything is measured. */
final class SnippetPreparation {
  private final RunContext context;
  private final Runtimes runtimes;
  private final Map<String, String> tools = new LinkedHashMap<>();

  SnippetPreparation(RunContext context) {
    this.context = context;
    this.runtimes = context.shared(Runtimes.class, Runtimes::new);
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    List<FunctionSettings> all =
        cases.stream()
            .flatMap(staged -> staged.spec().contenders().stream())
            .map(FunctionSettings::new)
            .filter(FunctionSettings::hasProgram)
            .toList();
    // Classes that a setup builds are not there yet, and a revision that lacks some fails alone.
    Predicate<FunctionSettings> compilesLater =
        each ->
            each.language() == Language.JAVA
                && (each.awaitsHooks() || each.spec().revision() != null);
    List<FunctionSettings> later = all.stream().filter(compilesLater).toList();
    List<FunctionSettings> ready = all.stream().filter(compilesLater.negate()).toList();
    accept(later, runtimes.checkSyntax(later));
    accept(ready, runtimes.compile(ready));
    return new PreparedStudy(
        cases.stream().map(this::toRun).toList(),
        tools,
        LoadedCode.of(cases, runtimes, context),
        0);
  }

  private void accept(List<FunctionSettings> contenders, List<Runtimes.Result> results) {
    for (int i = 0; i < contenders.size(); i++) {
      FunctionSettings contender = contenders.get(i);
      Optional<String> problem = results.get(i).problemOf(contender);
      if (problem.isPresent()) {
        throw contender.spec().place().error(problem.get());
      }
      tools.put(contender.programName(), results.get(i).reply().get().version());
    }
  }

  private CaseRun toRun(StagedCase staged) {
    List<FunctionSettings> contenders =
        staged.spec().contenders().stream().map(FunctionSettings::new).toList();
    // Only trials of one length take turns from start to end.
    double seconds =
        contenders.stream().mapToDouble(FunctionKind::measuredSeconds).max().orElseThrow();
    SameOutput sameOutput = new SameOutput(context.scratch("reference"));
    Optional<String> obstacle = staged.setupsUndoEachOther().or(() -> lackOfMemory(contenders));
    return staged
        .toRun(
            (spec, trial) ->
                new FunctionContender(
                    new FunctionSettings(spec), trial, runtimes, sameOutput, seconds))
        .with(staged.slicing(new Slices(obstacle), true))
        .comparingOutput(
            contenders.stream().anyMatch(each -> each.options().get(FunctionOptions.SAME_OUTPUT)),
            () -> sameOutput.digests(context.masker()));
  }

  private static Optional<String> lackOfMemory(List<FunctionSettings> contenders) {
    long jvms = contenders.stream().filter(each -> each.language() == Language.JAVA).count();
    return jvms > 1
        ? Memory.shortage(jvms * SteadyHeap.workerBytes(), Memory.available())
        : Optional.empty();
  }

  /** Every call ends inside its own slice, however long it takes or waits, so no pilot is run. */
  private record Slices(Optional<String> obstacle) implements SlicePolicy {
    @Override
    public Optional<String> obstacle(Pilots pilots) {
      return obstacle;
    }

    @Override
    public boolean wouldApply(List<List<Outcome>> trials) {
      return obstacle.isEmpty();
    }
  }
}
