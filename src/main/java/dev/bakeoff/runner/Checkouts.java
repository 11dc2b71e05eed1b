package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.TrialGuard;
import dev.bakeoff.io.Fingerprint;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Stage;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.ProjectFiles;
import dev.bakeoff.revision.Checkout;
import dev.bakeoff.revision.LeakWatch;
import dev.bakeoff.revision.Repository;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a study's contenders into the checkouts of their revisions, and keeps watch over them. A
 * revision is checked out once, however many races it takes part in.
 */
final class Checkouts {
  private final RunContext context;
  private final Repository repository;
  private final @Nullable LeakWatch watch;
  private final Stage stage;
  private final boolean hasSetup;

  /** By a revision's name and its mention, since HEAD against HEAD needs two checkouts. */
  private final Map<String, Checkout> byName = new HashMap<>();

  private final Set<Path> built = new HashSet<>();
  private final Map<String, String> versions = new LinkedHashMap<>();
  private final Fingerprints fingerprints = new Fingerprints();

  // These are of the revisions that are compared now.
  private StudyPlan plan;
  private List<Checkout> checkouts;

  /**
   * {@code ownFiles} are Bakeoff's journal, logs and exports, which are no part of the working
   * tree.
   */
  static Checkouts of(StudyPlan plan, List<Path> ownFiles, RunContext context) {
    try {
      return new Checkouts(plan, ownFiles, context);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static BadInput failure(IOException cause) {
    return new BadInput("--git-rev: " + BadInput.explain(cause));
  }

  private Checkouts(StudyPlan plan, List<Path> ownFiles, RunContext context) throws IOException {
    this.plan = plan;
    this.context = context;
    StudySpec study = plan.study();
    hasSetup =
        contenders(study)
            .map(ContenderSpec::options)
            .anyMatch(each -> each.has(TrialOptions.SETUP) || each.has(TrialOptions.RELINK));
    repository =
        new Repository(
            new Repository.Needs(
                study.directory(),
                study.texts(),
                study.variables(),
                study.options().all(StudyOptions.OVERLAY),
                ownFiles,
                hasSetup),
            context
                .gitTreeOf(study.directory())
                .orElseThrow(() -> new IOException("it needs a working tree")),
            context.openScratch());
    checkouts = checkOut(plan);
    Iterator<Checkout> inOrder = checkouts.iterator();
    for (String name : Revisions.names(study.options())) {
      versions.put(Provenance.revision(name), Revisions.describe(name, plan.commits()));
      fingerprints.addListing(Provenance.revision(name), inOrder.next().fingerprint());
    }
    for (Path lent : repository.lent()) {
      fingerprints.addUntracked(lent, new Fingerprint.OfListing(repository.fingerprintOf(lent)));
    }
    // Shared services belong to no revision. They get a copy of the tree, so as not to write to it.
    Checkout shared =
        study.cases().stream().allMatch(spec -> spec.sharedServices().isEmpty())
            ? null
            : repository.checkOut("HEAD", true);
    watch = Launchers.isLinux() ? new LeakWatch(repository, shared) : null;
    if (watch != null) {
      context.onClose(watch::close);
    }
    stage = new Stage(study, context, shared, watch);
  }

  private List<Checkout> checkOut(StudyPlan wanted) throws IOException {
    List<Checkout> all = new ArrayList<>();
    Map<String, Integer> mentions = new HashMap<>();
    for (String name : Revisions.names(wanted.study().options())) {
      String key = name + " " + mentions.merge(name, 1, Integer::sum);
      if (!byName.containsKey(key)) {
        String commit = requireNonNull(wanted.commits().get(name));
        boolean working = name.equals(Revisions.WORKING_TREE);
        byName.put(
            key,
            context.during("checking out " + name, () -> repository.checkOut(commit, working)));
      }
      all.add(byName.get(key));
      context.interruption().check();
    }
    return all;
  }

  /** Turns to a plan's revisions. Returns its study, with each contender in its checkout. */
  StudySpec compare(StudyPlan next) {
    try {
      checkouts = checkOut(next);
      plan = next;
      if (contenders(plan.study()).noneMatch(each -> TrialOptions.hooks(each).mayMakeFiles())) {
        repository.requireNamedCode(checkouts);
      }
      if (watch != null) {
        watch.compare(checkouts);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return plan.study().with(plan.study().cases().stream().map(this::place).toList());
  }

  private static Stream<ContenderSpec> contenders(StudySpec study) {
    return study.samples().stream().flatMap(spec -> spec.contenders().stream());
  }

  /** In each case the contenders are the revisions, in the order in which they were named. */
  private CaseSpec place(CaseSpec spec) {
    return spec.with(
        IntStream.range(0, checkouts.size())
            .mapToObj(i -> spec.contenders().get(i).in(checkouts.get(i)))
            .toList());
  }

  Stage stage() {
    return stage;
  }

  /** The files of a contender's checkout, with what differs from its baseline's. */
  ProjectFiles filesOf(ContenderHeader baseline, ContenderHeader contender) {
    Path top = topOf(contender);
    return new ProjectFiles(top, top.equals(topOf(baseline)) ? null : topOf(baseline));
  }

  private Path topOf(ContenderHeader contender) {
    String revision = contender.settings().get(ContenderHeader.COMMIT);
    List<String> all =
        plan.study().cases().get(0).contenders().stream().map(ContenderSpec::revision).toList();
    return checkouts.get(all.indexOf(revision)).top();
  }

  /** For the journal, what each revision was. */
  Map<String, String> versions() {
    return versions;
  }

  /** The revisions, and the dependencies that they were lent. */
  Fingerprints fingerprints() {
    return fingerprints;
  }

  /** The case, with the first trial of each contender watched. Later ones read the same files. */
  CaseRun guard(CaseRun run) {
    Set<String> watched = new HashSet<>();
    return run.with(
        new TrialGuard() {
          @Override
          public List<Trial> around(List<String> contenders, Supplier<List<Trial>> trials) {
            if (watch != null && watched.isEmpty()) {
              watch.caseStarted();
            }
            List<Trial> results =
                watched.addAll(contenders) ? firstTrials(run, contenders, trials) : trials.get();
            return results.stream().map(trial -> trial.with(explained(trial.outcome()))).toList();
          }

          @Override
          public List<Caveat> caveats() {
            return watch == null ? List.of(LeakWatch.unwatched()) : watch.caveats();
          }
        });
  }

  private List<Trial> firstTrials(
      CaseRun run, List<String> contenders, Supplier<List<Trial>> trials) {
    if (watch == null) {
      return trials.get();
    }
    // Nothing is built in a suite's trials, nor where a kind makes several contenders of a
    // revision.
    List<String> all = run.header().names();
    boolean mayBuild =
        !hasSetup && !run.grouped() && contenders.size() == 1 && all.size() == checkouts.size();
    int revision = all.indexOf(contenders.get(0));
    return mayBuild && built.add(checkouts.get(revision).top())
        ? watch.duringBuildingTrial(checkouts.get(revision), trials)
        : watch.duringTrial(trials);
  }

  /** What works in the user's tree may fail in a checkout, for a cause that the failure hides. */
  private Outcome explained(Outcome outcome) {
    String reason = outcome.reason();
    if (outcome.status() != Status.FAILED || reason == null) {
      return outcome;
    }
    if (outcome.is(Fact.SETUP_FAILED)) {
      requireNoLoanInSetup();
    }
    List<String> missing = repository.leftBehindIn(reason).stream().map(Path::toString).toList();
    return missing.isEmpty()
        ? outcome
        : outcome.rejected(
            Status.FAILED,
            reason
                + "\nThe checkouts lack what git does not track, such as "
                + String.join(", ", Words.firstFew(missing, 3))
                + ". Build it with --setup or, if it is the same for all revisions, give it to them"
                + " with --overlay.");
  }

  private void requireNoLoanInSetup() {
    contenders(plan.study())
        .flatMap(contender -> contender.options().find(TrialOptions.SETUP).stream())
        .flatMap(setup -> repository.lentIn(setup).stream())
        .findFirst()
        .ifPresent(
            folder -> {
              throw new BadInput(
                  "--git-rev: --setup failed, and names "
                      + folder
                      + ". Every checkout has its own copy of that already, so leave out the step"
                      + " that links or copies it");
            });
  }
}
