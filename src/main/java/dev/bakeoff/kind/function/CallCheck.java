package dev.bakeoff.kind.function;

import dev.bakeoff.kind.function.Look.Kind;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.worker.CallTimer;
import dev.bakeoff.worker.Slice;
import dev.bakeoff.worker.WorkerFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a snippet's later calls, which are the ones that are timed, do all the work of
 * its first. What makes a contender invalid never rests on a timing.
 */
final class CallCheck {
  private static final int MOST_PARTS = 10_000;
  private static final double BATCH_SECONDS = 0.005;
  private static final int FEWEST_LATER_CALLS = 2;

  /** A random function may leave its input alone for a few calls, so a suspect is called more. */
  private static final int MOST_LATER_CALLS = 30;

  private static final Duration LONGEST_SUSPICION = Duration.ofSeconds(5);

  /** How much longer than later calls the first must take. A cold library alone costs 30 times. */
  private static final double FIRST_CALL_RATIO = 200;

  /** Under a JIT the later calls are single ones, which are still slow themselves. */
  private static final double FIRST_CALL_RATIO_WITH_JIT = 30;

  private static final double LEAST_FILLING_SECONDS = 100e-6;

  private final FunctionWorker worker;
  private final FunctionSettings settings;
  private final Results results;
  private final Path lookFile;

  /** What the first call changed, and --each did not renew. */
  private final List<Change> changes = new ArrayList<>();

  /** Those of the changes that no later call has added to or undone. */
  private final List<Change> settled = new ArrayList<>();

  private @Nullable String lazy;
  private double firstSeconds;
  private double laterSeconds = Double.POSITIVE_INFINITY;

  CallCheck(FunctionWorker worker, FunctionSettings settings, Results results, Path lookFile) {
    this.worker = worker;
    this.settings = settings;
    this.results = results;
    this.lookFile = lookFile;
  }

  void makeCalls() throws WorkerFailure, IOException {
    firstCall();
    long start = System.nanoTime();
    laterCall();
    // The second call shows an input that flips back and forth, and one after many a slow change.
    new CallTimer(this::batch, FunctionWorker.SLICE_SECONDS)
        .warm(List.of(FunctionWorker.CALL), BATCH_SECONDS);
    for (int made = 1; made < FEWEST_LATER_CALLS || staysSuspect(made, start); made++) {
      laterCall();
    }
  }

  /** The worker is of no further use afterwards, and may have ended. */
  List<Caveat> caveats() throws WorkerFailure, IOException {
    List<Caveat> caveats = new ArrayList<>();
    if (lazy != null) {
      caveats.add(lazyResult(lazy));
    } else {
      worker.pendingWork().map(CallCheck::pendingWork).ifPresent(caveats::add);
    }
    usedUp().or(this::firstCallOnly).or(this::inputChanged).ifPresent(caveats::add);
    return caveats;
  }

  private void firstCall() throws WorkerFailure, IOException {
    worker.renew();
    Look fresh = look();
    firstSeconds = keep();
    changes.addAll(fresh.changesTo(look()));
    settled.addAll(changes);
  }

  private void laterCall() throws WorkerFailure, IOException {
    worker.renew();
    if (worker.hasEach() && !changes.isEmpty()) {
      Look renewed = look();
      // One that has not settled is no longer as the first call left it, whatever --each does.
      changes.removeIf(change -> settled.contains(change) && !renewed.shows(change));
      settled.retainAll(changes);
    }
    laterSeconds = Math.min(laterSeconds, keep());
    if (!settled.isEmpty()) {
      Look now = look();
      settled.removeIf(change -> !now.shows(change));
    }
  }

  /**
   * A batch times a short call better than a single one can. It does not count under a JIT, which
   * would have made it faster than the first call by itself.
   */
  private Slice batch(String operation, long calls) throws WorkerFailure {
    Slice timed = worker.time(operation, calls);
    if (!worker.hasJit()) {
      laterSeconds = Math.min(laterSeconds, timed.secondsPerCall());
    }
    return timed;
  }

  private double keep() throws WorkerFailure, IOException {
    FunctionWorker.Kept kept = worker.keep();
    lazy = lazy == null ? kept.lazy() : lazy;
    results.add();
    return kept.nanos() / 1e9;
  }

  private Look look() throws WorkerFailure, IOException {
    worker.look(MOST_PARTS, lookFile);
    return Look.parse(Files.readAllLines(lookFile));
  }

  private boolean staysSuspect(int laterCalls, long start) {
    return laterCalls < MOST_LATER_CALLS
        && System.nanoTime() - start < LONGEST_SUSPICION.toNanos()
        && (!taken().isEmpty() || movedCursor().isPresent());
  }

  /** A stream whose reader keeps giving new results has only been read ahead into a buffer. */
  private List<Change> taken() {
    return settled.stream()
        .filter(Change::takes)
        .filter(change -> change.after().kind() != Kind.SOURCE || !results.keepChanging())
        .toList();
  }

  /**
   * An object with a position of its own, such as a parser, shows by its result that it is spent.
   */
  private Optional<Change> movedCursor() {
    return results.firstDiffers()
            && !results.keepChanging()
            && changes.stream().noneMatch(Change::adds)
        ? settled.stream().filter(change -> change.after().kind() == Kind.FIELDS).findFirst()
        : Optional.empty();
  }

  private Optional<Caveat> usedUp() throws IOException {
    Optional<Change> spent = taken().isEmpty() ? Optional.empty() : notRenewedByCall(taken());
    return spent
        .or(this::movedCursor)
        .map(
            change ->
                CaveatCode.INPUT_USED_UP.general(
                    change.describe()
                        + ", and later calls find it used up, so they do other work than you"
                        + " meant. Renew it with --each; a shuffle belongs there too."));
  }

  /**
   * A snippet that rewinds its stream, or copies its list before sorting it, also leaves them the
   * same each time. But it does so whatever state it finds them in, so they are disturbed to tell.
   */
  private Optional<Change> notRenewedByCall(List<Change> taken) throws IOException {
    try {
      worker.renew();
      // The calls since the last look may have replaced a part with its equal.
      look();
      for (Change change : taken) {
        worker.disturb(change.number());
      }
      Look disturbed = look();
      Optional<Change> undisturbed = taken.stream().filter(disturbed::shows).findFirst();
      if (undisturbed.isPresent()) {
        return undisturbed;
      }
      worker.keepWithin(Duration.ofSeconds(10 + (long) (10 * firstSeconds)));
      Look after = look();
      Optional<Change> spent = taken.stream().filter(change -> !after.shows(change)).findFirst();
      changes.removeAll(taken);
      return spent;
    } catch (WorkerFailure e) {
      // The call failed on what it found there, or never ended, so it does not renew it.
      return Optional.of(taken.get(0));
    }
  }

  private Optional<Caveat> firstCallOnly() {
    Optional<Change> filled =
        settled.stream()
            .filter(change -> !change.takes())
            .filter(change -> change.adds() || change.after().kind() == Kind.FIELDS)
            .findFirst();
    double ratio =
        filled.isPresent() && worker.hasJit() ? FIRST_CALL_RATIO_WITH_JIT : FIRST_CALL_RATIO;
    // A cache may be out of the worker's sight, but then the first call must be slow indeed.
    double least =
        Math.max(
            ratio * laterSeconds,
            filled.isPresent() ? LEAST_FILLING_SECONDS : settings.language().coldCallSeconds());
    if (firstSeconds < least || results.firstDiffers()) {
      return Optional.empty();
    }
    return Optional.of(
        CaveatCode.FIRST_CALL_ONLY.general(
            "Only the first call did the work: it took "
                + Amounts.format(firstSeconds, "s")
                + filled.map(change -> " and left something in " + change.name()).orElse("")
                + ". The figure is of later calls, as from a full cache. To time the work itself,"
                + " empty the cache with --each."));
  }

  private Optional<Caveat> inputChanged() {
    Optional<String> evidence =
        results.firstDiffers() || results.keepChanging()
            ? Optional.of("Later calls give another result than the first")
            : changes.stream().filter(this::isDoubtful).findFirst().map(Change::describe);
    return evidence.map(
        seen ->
            CaveatCode.INPUT_CHANGED.general(
                seen
                    + ", so the timed calls may do other work than you meant. If it changes its"
                    + " input, renew that with --each."));
  }

  /** A stream that was not used up, and that every call leaves in one place, is wound back. */
  private boolean isDoubtful(Change change) {
    return change.isInPlainSight()
        && (change.after().kind() != Kind.SOURCE || !settled.contains(change));
  }

  private static Caveat lazyResult(String kind) {
    return CaveatCode.LAZY_RESULT.general(
        "Its result, or an item of it ("
            + kind
            + "), does its work only when it is used, so that work is not timed. Collect it or wait"
            + " for it in the snippet.");
  }

  private static Caveat pendingWork(String kind) {
    return CaveatCode.PENDING_WORK.general(
        "Work is still pending when a call ends ("
            + kind
            + "), so that work is not timed. Wait for it in the snippet, or cancel it.");
  }
}
