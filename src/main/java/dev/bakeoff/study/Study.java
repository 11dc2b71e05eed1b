package dev.bakeoff.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.format.Formats;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.runner.Revisions;
import dev.bakeoff.service.Service;
import dev.bakeoff.service.Services;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Words;
import dev.bakeoff.text.secrets.Secrets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A study file with the command line's flags laid over it. */
public record Study(
    StudyFile file,
    FlagValues given,
    EngineOptions engine,
    Revisions revisions,
    RunContext context) {
  public Plan plan() {
    return revisions
        .noted(file.kind().planner().plan(heats(), engine, context))
        .titled(file.title());
  }

  private List<CaseSpec> heats() {
    if (!engine.names.isEmpty()) {
      throw new BadInput("--name does not apply to a study file, whose keys name the contenders");
    }
    List<CaseSpec> heats = new ArrayList<>();
    IdentityHashMap<FlagValues, StudyFile.Candidate> sources = new IdentityHashMap<>();
    for (Map<String, String> parameters : file.combinations(engine.parameters())) {
      List<StudyFile.Candidate> candidates = file.candidates(parameters);
      List<String> names =
          Names.distinct(candidates.stream().map(StudyFile.Candidate::name).toList());
      List<ContenderSpec> entries = new ArrayList<>();
      for (StudyFile.Candidate candidate : candidates) {
        FlagValues flags = candidate.flags().overriddenBy(given.filled(parameters));
        sources.put(flags, candidate);
        entries.add(
            new ContenderSpec(
                new ContenderHeader(names.get(entries.size()), candidate.subject(), parameters),
                flags,
                file.directory(),
                Surroundings.NONE,
                candidate.origin()));
      }
      heats.add(new CaseSpec(parameters, entries, List.of()));
    }
    heats =
        withServices(
            revisions.spread(heats, file.directory(), context),
            entry -> requireNonNull(sources.get(entry.flags())).services());
    return file.kind().isFormats() ? Formats.perFile(heats, file.files()) : heats;
  }

  private List<CaseSpec> withServices(
      List<CaseSpec> heats, Function<ContenderSpec, List<Service>> servicesOf) {
    Services services = new Services(context, file.directory());
    List<CaseSpec> served = new ArrayList<>();
    for (CaseSpec heat : heats) {
      int number = served.size() + 1;
      List<Service> shared = file.sharedServices(heat.parameters());
      List<ContenderSpec> entries =
          heat.entries().stream()
              .map(
                  entry ->
                      new ContenderSpec(
                          entry.header(),
                          entry.flags(),
                          entry.directory(),
                          services.surroundings(
                              number,
                              (heats.size() > 1 ? "case" + number + "-" : "")
                                  + entry.header().name(),
                              shared,
                              servicesOf.apply(entry)),
                          entry.origin()))
              .toList();
      served.add(
          new CaseSpec(
              heat.parameters(),
              entries,
              heat.entries().stream()
                  .filter(entry -> servicesOf.apply(entry).stream().anyMatch(Service::keep))
                  .map(
                      entry ->
                          CaveatCode.SINGLE_PROCESS.about(
                              entry.header().name(),
                              "One server process was kept for all trials, so they share its JIT"
                                  + " decisions, memory layout and state, and the intervals are too"
                                  + " narrow. Drop keep: true for independent trials."))
                  .toList()));
    }
    return served;
  }

  /** What would run, and for how long. Nothing is started. */
  public String describe() {
    List<CaseSpec> heats = heats();
    Kind kind = file.kind();
    if (!kind.isFormats()) {
      kind.planner().plan(heats, engine, context);
    }
    StringBuilder text =
        new StringBuilder(
            requireNonNullElse(file.title(), "A study")
                + ": "
                + kind.section()
                + ", "
                + Words.count(heats.size(), "case")
                + "\n");
    double seconds = 0;
    for (CaseSpec heat : heats) {
      text.append(heat.parameters().isEmpty() ? "" : CaseHeader.label(heat.parameters()) + "\n");
      file.sharedServices(heat.parameters())
          .forEach(service -> text.append(line("  shared service ", service)));
      List<String> names =
          kind.isFormats()
              ? Formats.names(heat, engine, context)
              : heat.entries().stream()
                  .map(entry -> entry.header().name() + ": " + entry.header().subject())
                  .toList();
      List<StudyFile.Candidate> candidates = file.candidates(heat.parameters());
      for (int i = 0; i < names.size(); i++) {
        ContenderSpec entry = heat.entries().get(Math.min(i, heat.entries().size() - 1));
        text.append("  ").append(names.get(i)).append('\n');
        candidates.stream()
            .filter(candidate -> candidate.origin().equals(entry.origin()))
            .flatMap(candidate -> candidate.services().stream())
            .forEach(service -> text.append(line("    service ", service)));
        StoppingRule rule = kind.rule().apply(entry, engine);
        double trial = kind.trialSeconds().applyAsDouble(entry);
        seconds += Double.isNaN(trial) ? rule.budget() : rule.mostRounds(trial) * trial;
      }
    }
    boolean known = !Double.isNaN(kind.trialSeconds().applyAsDouble(heats.get(0).entries().get(0)));
    return Secrets.mask(
        text
            + "Expected time: up to about "
            + Amounts.roughly(seconds)
            + (known
                ? ", plus setups and the servers' starts.\n"
                : ", by the budget; the least rounds run however long they take.\n"));
  }

  private static String line(String lead, Service service) {
    return lead + service.name() + ": " + service.start().strip() + "\n";
  }
}
