package dev.bakeoff.plan;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.StudyHeader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A study ready to run.
 *
 * @param tools the versions of what is measured with
 * @param inputs by name, the files whose hashes the journal keeps
 * @param watchMachine whether other work on the machine is a disturbance, as a server's is not
 */
public record Plan(
    StudyHeader study,
    List<CaseRun> cases,
    StoppingRule rule,
    Map<String, String> tools,
    Map<String, Path> inputs,
    boolean watchMachine) {
  /** Cases to run, as a plan whose question is derived from them and from the rule. */
  public static Plan of(
      String kind,
      String primary,
      double launchCost,
      List<CaseRun> cases,
      StoppingRule rule,
      boolean watchMachine) {
    StudyHeader study =
        new StudyHeader(
            kind,
            null,
            primary,
            rule.margin(),
            launchCost,
            cases.stream().map(CaseRun::header).toList());
    return new Plan(study, cases, rule, Map.of(), Map.of(), watchMachine);
  }

  public Plan titled(@Nullable String title) {
    return new Plan(
        new StudyHeader(
            study.kind(),
            title,
            study.primary(),
            study.margin(),
            study.launchCost(),
            study.cases()),
        cases,
        rule,
        tools,
        inputs,
        watchMachine);
  }

  public Plan with(Map<String, String> moreTools, Map<String, Path> moreInputs) {
    Map<String, String> allTools = new LinkedHashMap<>(tools);
    allTools.putAll(moreTools);
    Map<String, Path> allInputs = new LinkedHashMap<>(inputs);
    allInputs.putAll(moreInputs);
    return new Plan(study, cases, rule, allTools, allInputs, watchMachine);
  }
}
