package dev.bakeoff.load;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.Launcher;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.text.Quantities;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;

/** Servers as contenders. A trial is a spell of load on one URL. */
public final class LoadKind implements ContenderKind {
  @Override
  public String name() {
    return StudyHeader.LOAD;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Compare servers under load",
        "Compare servers under load. A server that answers wrongly is not ranked.",
        "bakeoff load -c 50 --expect-body Hello http://localhost:8001/ http://localhost:8002/",
        "URL...",
        "http, https, uwsgi, scgi, fcgi, zmq or jdbc; the first is the baseline.");
  }

  @Override
  public OptionTable options() {
    return LoadOptions.TABLE;
  }

  @Override
  public String subjectKey() {
    return "url";
  }

  /** With several queries, each of them at each URL is a contender. */
  @Override
  public List<CaseSpec> expand(List<String> urls, Options options, Options study) {
    List<String> queries = options.all(LoadOptions.QUERY);
    if (queries.size() < 2) {
      return ContenderKind.super.expand(urls, options, study);
    }
    List<Grid.Template> templates = new ArrayList<>();
    for (String url : urls) {
      for (int i = 0; i < queries.size(); i++) {
        templates.add(
            new Grid.Template(
                urls.size() == 1 ? queries.get(i) : url + " " + queries.get(i),
                url,
                options.only(LoadOptions.QUERY, i)));
      }
    }
    return new Grid(templates, study).cases();
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    Options options = contender.options();
    LoadOptions.refuse(
        options.has(TrialOptions.EXTRACT) && !options.has(TrialOptions.CONCLUDE),
        "--extract needs --conclude, whose output it reads");
    TrialOptions.ownMetrics(options, Figures.NAMES);
    ClientLimits.require(
        Pace.of(options).connections(), Requests.sample(contender).target().protocol());
    options.find(LoadOptions.CLIENT_CPUS).ifPresent(LoadKind::requireAvailable);
  }

  private static void requireAvailable(BitSet cpus) {
    LoadOptions.refuse(!Launcher.isLinux(), "--client-cpus needs Linux");
    LoadOptions.refuse(
        !Affinity.areAvailable(cpus),
        "--client-cpus names a CPU that Bakeoff cannot use here; they are numbered from 0, and"
            + " lscpu lists them");
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    return StudyOptions.stoppingRule(study, new StoppingRule(6, Integer.MAX_VALUE, 6, 30, 0.05));
  }

  @Override
  public String primary(List<CaseSpec> cases, Options study) {
    String usual = new PrimaryMetric(cases, study).ofStudy();
    // Hooks and a contender's own services add metrics whose names are not known yet.
    boolean othersPossible =
        cases.stream()
            .flatMap(spec -> spec.contenders().stream())
            .anyMatch(
                contender ->
                    !contender.services().isEmpty()
                        || contender.options().has(TrialOptions.CONCLUDE)
                        || contender.options().has(TrialOptions.PREPARE));
    return othersPossible
        ? study.find(StudyOptions.PRIMARY).orElse(usual)
        : StudyOptions.primaryAmong(Figures.NAMES, study, usual);
  }

  @Override
  public OptionalDouble trialSeconds(ContenderSpec contender) {
    Pace pace = Pace.of(contender.options());
    return pace.duration() == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(Quantities.seconds(pace.duration().plus(pace.warmup())));
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    return new LoadPreparation(plan, context).prepare(cases);
  }
}
