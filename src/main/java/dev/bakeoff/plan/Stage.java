package dev.bakeoff.plan;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.revision.Checkout;
import dev.bakeoff.revision.LeakWatch;
import dev.bakeoff.service.Services;
import dev.bakeoff.service.Site;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.trial.Relinks;
import dev.bakeoff.trial.Setups;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The services, setups and links of a whole run. Its cases share those that are alike, and so do
 * the races of a bisection.
 */
public final class Stage {
  final RunContext context;
  final Setups setups;
  final Relinks relinks;
  final @Nullable LeakWatch watch;
  private final @Nullable Services services;

  /** A setup may name a contender's port or folder, and would run again if that changed. */
  private final Map<List<Object>, Surroundings> surroundings = new HashMap<>();

  /**
   * @param shared under revisions, where the shared services run
   * @param watch under revisions, what is to be told of each setup
   */
  public Stage(
      StudySpec study, RunContext context, @Nullable Checkout shared, @Nullable LeakWatch watch) {
    this.context = context;
    this.watch = watch;
    services =
        study.file() == null ? null : new Services(context, siteOf(study.directory(), shared));
    Setups.Observer observer = watch == null ? Setups.Observer.NONE : watch::duringSetup;
    setups = new Setups(context, observer);
    relinks = new Relinks(context, setups, observer);
  }

  /** Stages every case. For {@code followed}, see {@link StagedCase#followed}. */
  public List<StagedCase> cases(StudySpec study, @Nullable Map<String, String> followed) {
    List<StagedCase> cases =
        IntStream.range(0, study.cases().size())
            .mapToObj(index -> new StagedCase(this, study, index, followed))
            .toList();
    if (services != null) {
      services.rest();
      if (watch != null) {
        watch.hasScratch(services.sharedFolder(), services.revisionFolders());
      }
    }
    return cases;
  }

  Surroundings surroundingsOf(CaseSpec itsCase, ContenderSpec contender, String logName) {
    Services all = services;
    if (all == null) {
      return Surroundings.NONE;
    }
    String label = CaseHeader.label(itsCase.parameters());
    return surroundings.computeIfAbsent(
        List.of(label, contender.name(), itsCase.sharedServices(), contender.services()),
        unused ->
            all.surroundings(
                label,
                logName,
                itsCase.sharedServices(),
                contender.services(),
                siteOf(contender.directory(), contender.checkout())));
  }

  private static Site siteOf(Path directory, @Nullable Checkout checkout) {
    return checkout == null
        ? Site.of(directory)
        : new Site(
            checkout.directory(), checkout.redirection()::apply, checkout::environment, true);
  }
}
