package dev.bakeoff.process;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What contenders share for the length of a study: a launcher, scratch space and Ctrl-C. */
public final class RunContext implements AutoCloseable {
  private final Interruption interruption;
  private final Consumer<String> notices;
  private final boolean stdoutTaken;
  private final Masker masker;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final Deque<Runnable> preparations = new ArrayDeque<>();
  private final Map<Path, GitTree> gitTrees = new HashMap<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private @Nullable Launcher launcher;
  private @Nullable Path scratch;
  private @Nullable Path logs;
  private int scratchFiles;
  private long seed;
  private int trialsInRound;
  private long buildNanos;
  private BooleanSupplier timeIsUp = () -> false;
  private Consumer<String> steps = what -> {};
  private String step = "";

  /** For work that belongs to no study. */
  public RunContext(Interruption interruption, Consumer<String> notices, boolean stdoutTaken) {
    this(interruption, notices, stdoutTaken, new Masker());
  }

  /** With {@code stdoutTaken}, an export goes to standard output, and nothing else may. */
  public RunContext(
      Interruption interruption, Consumer<String> notices, boolean stdoutTaken, Masker masker) {
    this.masker = masker;
    this.interruption = interruption;
    this.notices = notices;
    this.stdoutTaken = stdoutTaken;
  }

  public Interruption interruption() {
    return interruption;
  }

  public Launcher launcher() {
    if (launcher == null) {
      launcher = Launchers.best(interruption);
    }
    return launcher;
  }

  /** The working tree that a folder is in, by its real path. A run asks git about it only once. */
  public Optional<GitTree> gitTreeOf(Path directory) {
    return Git.topOf(Folders.real(directory))
        .map(top -> gitTrees.computeIfAbsent(top, GitTree::new));
  }

  /** The run's one object of a type, which is made when it is first needed. */
  public <T> T shared(Class<T> type, Function<RunContext, T> maker) {
    if (!shared.containsKey(type)) {
      shared.put(type, maker.apply(this));
    }
    return type.cast(requireNonNull(shared.get(type)));
  }

  /** Tells the user something on standard error. */
  public void notice(String message) {
    notices.accept(message);
  }

  public void showStepsTo(Consumer<String> viewer) {
    steps = viewer;
  }

  /** Slow work that is no trial. */
  public interface Step<T, E extends Exception> {
    T run() throws E;
  }

  /** Does a step, and meanwhile tells a user who is watching what it is. Steps may nest. */
  public <T, E extends Exception> T during(String what, Step<T, E> work) throws E {
    String outer = step;
    step = what;
    steps.accept(what);
    try {
      return work.run();
    } finally {
      step = outer;
      steps.accept(outer);
    }
  }

  /** Where a child's output goes when the user wants to see it. */
  public ShownOutput shownOutput() {
    return new ShownOutput(stdoutTaken ? 2 : 1, masker);
  }

  public ShownOutput shownErrors() {
    return new ShownOutput(2, masker);
  }

  /** The study's masker, for a file or a digest that is published, and for a secret found late. */
  public Masker masker() {
    return masker;
  }

  /** A new path in a private folder that is removed at the end. */
  public Path scratch(String name) {
    if (scratch == null) {
      scratch = Folders.createTemporary();
    }
    return scratch.resolve(++scratchFiles + "-" + name);
  }

  /** A new scratch folder that a server can enter after it has become another user. */
  public Path openScratch() {
    Path folder = Folders.createTemporary();
    folder.toFile().setExecutable(true, false);
    onClose(() -> Folders.delete(folder));
    return folder;
  }

  /** Where logs are kept: beside the journal. */
  public Path logs() {
    return requireNonNull(logs);
  }

  /** The journal's seed, which is known from {@link #prepare} on. */
  public long seed() {
    return seed;
  }

  /** The number of a round's layout. It is positive, and the same for all of its contenders. */
  public int layoutOf(int round) {
    return new SplittableRandom(seed * 1_000_003 + round).nextInt(1, Integer.MAX_VALUE);
  }

  /** How many trials a round of all the cases that this run measures has. */
  public int trialsInRound() {
    return trialsInRound;
  }

  public void expectTrialsInRound(int count) {
    trialsInRound = count;
  }

  /** Puts off slow preparation until all the input has been checked. */
  public void beforeMeasuring(Runnable preparation) {
    preparations.add(preparation);
  }

  /** Does the preparations that were put off. From now on, logs are kept in {@code logFolder}. */
  public void prepare(Path logFolder, long studySeed) {
    logs = logFolder;
    seed = studySeed;
    while (!preparations.isEmpty()) {
      preparations.remove().run();
    }
  }

  public void limitTime(BooleanSupplier isUp) {
    timeIsUp = isUp;
  }

  /** Whether the study's time limit has passed, so that no trial will run any more. */
  public boolean timeIsUp() {
    return timeIsUp.getAsBoolean();
  }

  /** Does work that no case's budget pays for, such as a setup, even in the middle of a trial. */
  public <T> T building(Supplier<T> build) {
    long stoppedAt = budgetClock();
    try {
      return build.get();
    } finally {
      buildNanos = System.nanoTime() - stoppedAt;
    }
  }

  /** Nanoseconds, without those that were spent {@link #building}. */
  public long budgetClock() {
    return System.nanoTime() - buildNanos;
  }

  /** Closers run last in, first out. */
  public void onClose(Runnable closer) {
    closers.push(closer);
  }

  @Override
  public void close() {
    while (!closers.isEmpty()) {
      try {
        closers.pop().run();
      } catch (Interrupted e) {
        // Ctrl-C gives up this step only: the others still have things to stop.
      } catch (BadInput e) {
        notice(String.valueOf(e.getMessage()));
      }
    }
    if (launcher != null) {
      launcher.close();
    }
    if (scratch != null) {
      Folders.delete(scratch);
    }
  }
}
