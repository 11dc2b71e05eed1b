package dev.bakeoff.plan;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.engine.Slicing;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Order;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.revision.LeakWatch;
import dev.bakeoff.service.Service;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.text.Names;
import dev.bakeoff.trial.Hook;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.Relinks;
import dev.bakeoff.trial.Setups;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A case whose ports and folders exist. It puts a kind's contenders between the services and the
 * setups that they need, so that no kind has to start either.
 */
public final class StagedCase {
  /** Makes the contender for a spec in which every placeholder is filled. */
  public interface ContenderFactory {
    Contender create(ContenderSpec contender, TrialContext trial);
  }

  private final StudySpec study;
  private final CaseSpec given;
  private final CaseSpec sample;
  private final List<Hooks> hooks;
  private final Setups setups;
  private final Relinks relinks;
  private final @Nullable LeakWatch watch;
  private final RunContext context;
  private final int number;
  private final List<Surroundings> surroundings = new ArrayList<>();
  private final @Nullable Map<String, String> followed;

  StagedCase(Stage stage, StudySpec study, int index, @Nullable Map<String, String> followed) {
    this.watch = stage.watch;
    this.study = study;
    this.given = study.cases().get(index);
    this.setups = stage.setups;
    this.relinks = stage.relinks;
    this.context = stage.context;
    this.followed = followed;
    this.number = index + 1;
    List<ContenderSpec> samples = new ArrayList<>();
    // A log's name is published, so it has the contender's name as the journal has it.
    Iterator<String> published = Names.distinct(context.masker()::mask, given.names()).iterator();
    for (ContenderSpec contender : given.contenders()) {
      String logName = (study.cases().size() > 1 ? "case" + number + "-" : "") + published.next();
      Surroundings own = stage.surroundingsOf(given, contender, logName);
      surroundings.add(own);
      samples.add(study.placed(contender, own.placeholders()));
    }
    String input =
        given.input() == null
            ? null
            : study.placed(given.input(), given.baseline(), surroundings.get(0).placeholders());
    sample = new CaseSpec(given.parameters(), samples, input, given.sharedServices());
    hooks = samples.stream().map(TrialOptions::hooks).toList();
  }

  /** The case with its ports and folders. Those that change with each trial are only examples. */
  public CaseSpec spec() {
    return sample;
  }

  /**
   * In a bisection's later races, the parameters of the one case that will be measured. A kind that
   * makes several cases of this one need not build the others.
   */
  public Optional<Map<String, String>> followed() {
    return Optional.ofNullable(followed);
  }

  public CaseHeader header() {
    List<Caveat> caveats =
        given.contenders().stream()
            .filter(contender -> contender.services().stream().anyMatch(Service::keep))
            .map(
                contender ->
                    CaveatCode.SINGLE_PROCESS.about(
                        contender.name(),
                        "One server process was kept for all trials, so they share its JIT"
                            + " decisions, memory layout and state, and the intervals are too"
                            + " narrow. Drop keep: true for independent trials."))
            .toList();
    return new CaseHeader(
        given.parameters(),
        given.contenders().stream().map(this::headerOf).toList(),
        isInterleaved(),
        caveats);
  }

  private ContenderHeader headerOf(ContenderSpec contender) {
    ContenderHeader own = contender.header();
    Map<String, String> settings = new LinkedHashMap<>(own.settings());
    given
        .sharedServices()
        .forEach(
            service ->
                service.describe().forEach((name, text) -> settings.put("shared " + name, text)));
    return new ContenderHeader(own.name(), own.subject(), own.parameters(), settings);
  }

  private boolean isInterleaved() {
    return sample.baseline().options().orNull(TrialOptions.ORDER) != Order.BLOCKS;
  }

  /**
   * What was wished for this case, with the kind's policy and the obstacles that all kinds share.
   *
   * @param usual whether the kind uses slices unless it is told otherwise
   */
  public Slicing slicing(SlicePolicy policy, boolean usual) {
    Order asked = sample.baseline().options().orNull(TrialOptions.ORDER);
    Slicing.Wish wish = Slicing.Wish.WHOLE_TRIALS;
    if (asked == Order.SLICES) {
      wish = Slicing.Wish.ASKED;
    } else if (asked == null && usual) {
      wish = Slicing.Wish.USUAL;
    }
    // A kind that is sliced by default may put all its setups in place at once, so it decides.
    Optional<String> clash = usual ? Optional.empty() : setupsUndoEachOther();
    return new Slicing(wish, clash.isPresent() ? pilots -> clash : policy);
  }

  /** An obstacle to slices for any kind that keeps only one contender's setup in place. */
  public Optional<String> setupsUndoEachOther() {
    if (Setups.takeTurns(contenderSetups())) {
      return Optional.of("the contenders' setups undo each other");
    }
    return Relinks.takeTurns(hooks)
        ? Optional.of("the contenders' --relink commands differ, and may undo each other")
        : Optional.empty();
  }

  /** The case as the engine runs it, with a contender from the factory for each spec. */
  public CaseRun toRun(ContenderFactory factory) {
    List<Setups.Setup> wanted = contenderSetups();
    List<Contender> contenders = new ArrayList<>();
    boolean linksTogether = isInterleaved() && hasRelink() && setupsUndoEachOther().isEmpty();
    for (int i = 0; i < wanted.size(); i++) {
      int contender = i;
      contenders.add(
          new StagedContender(
              study,
              given.contenders().get(i),
              surroundings.get(i),
              !given.sharedServices().isEmpty() || !given.contenders().get(i).services().isEmpty(),
              setups,
              round -> {
                if (linksTogether) {
                  buildAll(round);
                }
                return setups
                    .enter(List.of(wanted.get(contender)))
                    .or(() -> relinks.enter(hooks.get(contender), round));
              },
              factory,
              context));
    }
    return new CaseRun(
        header(), contenders, isInterleaved() && Setups.takeTurns(wanted) ? turnsNotice() : null);
  }

  /**
   * Sets up and links every contender before a round's first trial, so that no link runs beside a
   * sliced one. Returns the first failure. Each is remembered, and comes up again in its own
   * contender's trial.
   */
  public Optional<String> buildAll(int round) {
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < hooks.size(); i++) {
      if (context.building(surroundings.get(i)::awaitShared).isEmpty()) {
        enterBuild(i, round).ifPresent(failures::add);
      }
    }
    return failures.stream().findFirst();
  }

  /** Whether {@code --relink} changes any contender's build from round to round. */
  public boolean hasRelink() {
    return hooks.stream().anyMatch(each -> each.has(Hook.RELINK));
  }

  /**
   * Puts the setups of all the contenders in place at once, for a kind that works on them together.
   * Returns the reason if one fails.
   */
  public Optional<String> enterAllSetups() {
    return setups.enter(allSetups());
  }

  /**
   * Puts one contender's setup in place, and has {@code --relink} give the build the round's
   * layout. Returns the reason if either fails.
   */
  public Optional<String> enterBuild(int contender, int round) {
    return setups
        .enter(List.of(contenderSetups().get(contender)))
        .or(() -> relinks.enter(hooks.get(contender), round));
  }

  /**
   * Does a build that is the kind's own. Under revisions it is watched as a trial is, and so may be
   * done again.
   */
  public <T> T watched(Supplier<T> build) {
    return watch == null ? build.get() : watch.duringTrial(build);
  }

  /** What {@link #enterAllSetups} puts in place. Two cases with equal lists see the same files. */
  public List<Setups.Setup> allSetups() {
    return contenderSetups().stream().distinct().toList();
  }

  private List<Setups.Setup> contenderSetups() {
    // In blocks, each contender has its own setup and cleanup around it, as in hyperfine.
    return sample.contenders().stream()
        .map(
            contender ->
                new Setups.Setup(
                    TrialOptions.hooks(contender),
                    isInterleaved() ? null : number + " " + contender.name()))
        .toList();
  }

  private String turnsNotice() {
    return "--setup or --cleanup differs between the contenders, so they run again at each switch,"
        + " followed by the warm-ups."
        + (study.kind().options().options().contains(TrialOptions.ORDER)
            ? " --order blocks runs them once each."
            : "");
  }
}
