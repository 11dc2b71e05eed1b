package dev.bakeoff.revision;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Launcher;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.FileWatch;
import dev.bakeoff.text.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a study in which a revision uses a file that is not its own.
 *
 * <p>The kernel tells which files were used, but not by whom, and the user may be at work in their
 * tree meanwhile. So a trial that met a foreign file is done again, and only the same unchanged
 * file in a second trial or setup is a leak.
 */
public final class LeakWatch implements AutoCloseable {
  /** Python's first trial reads a source file, and the next two read its compiled form. */
  private static final int MOST_ATTEMPTS = 3;

  /** A file as it was when it was used. */
  private record Use(Path file, long modified) {}

  private final Repository repository;
  private final List<Checkout> checkouts;
  private final Path tree;
  private final Path scratch;
  private final Set<Path> differing;
  private final @Nullable FileWatch watch = Launcher.isLinux() ? new FileWatch() : null;
  private final @Nullable CheckoutUse use = Launcher.isLinux() ? new CheckoutUse() : null;
  private final Map<Path, Path> scratchFolders = new HashMap<>();
  private final List<Path> named = new ArrayList<>();
  private final Installs installs;

  /** The files outside the user's tree that no trial may read, each with the reason. */
  private final Map<Path, String> forbidden = new HashMap<>();

  private final Set<Path> installedCopies;
  private final Set<Path> readInCheckouts = new HashSet<>();
  private final Set<Path> pending = new LinkedHashSet<>();
  private final Set<Use> used = new HashSet<>();

  /** {@code shared} is where the services run that all revisions share, if there are any. */
  public LeakWatch(Repository repository, List<Checkout> checkouts, @Nullable Checkout shared)
      throws IOException {
    this.repository = repository;
    this.checkouts = checkouts;
    tree = repository.tree().top();
    scratch = checkouts.get(0).top().resolveSibling("");
    differing = repository.differing(checkouts);
    List<Path> sites = InstalledCopies.siteFolders(repository, checkouts);
    installedCopies = InstalledCopies.of(differing, checkouts, sites);
    for (Path copy : installedCopies) {
      forbid(
          copy,
          "is an installed copy of the project's code, and the same for every revision. Install the"
              + " project with pip install -e, or in --setup into an environment inside the"
              + " repository");
    }
    named.addAll(sites);
    named.addAll(repository.pathsIn(repository.needs().texts().stream()));
    named.addAll(repository.pathsInVariables());
    installs =
        new Installs(
            named,
            path ->
                path.startsWith(tree)
                    || checkoutOf(path) != null
                    || repository.tree().leavesOut(path));
    repository
        .pointers()
        .forEach(file -> forbid(file, "is only a pointer of Git LFS. Run git lfs pull"));
    for (Path name : differing) {
      if (watch != null) {
        checkouts.forEach(checkout -> watch.nextRead(checkout.top().resolve(name)));
      }
      if (shared != null) {
        forbid(
            shared.top().resolve(name),
            "differs between the revisions, but one service serves them all. Move that service"
                + " under its contender's own services");
      }
    }
    watchTree();
  }

  private void forbid(Path file, String reason) {
    forbidden.put(file, reason);
    if (watch != null) {
      watch.nextRead(file);
    }
  }

  private void watchTree() {
    // Bakeoff's own workers read these, wherever it is installed.
    List<Path> bakeoff =
        Stream.concat(
                Stream.of(Jvm.classPath().split(File.pathSeparator))
                    .map(jar -> Path.of(jar).resolveSibling("")),
                Stream.of(Path.of(System.getProperty("java.home"))))
            .map(Redirection::real)
            .toList();
    Deque<Path> folders = new ArrayDeque<>(List.of(tree));
    while (watch != null && watch.isComplete() && !folders.isEmpty()) {
      Path folder = folders.pop();
      watch.opensIn(folder);
      for (String name : Proc.list(folder.toString())) {
        Path path = folder.resolve(name);
        if (Files.isDirectory(path, NOFOLLOW_LINKS)
            && !name.equals(".git")
            && !bakeoff.contains(path)
            && !repository.loans().isLent(path)
            && !repository.tree().leavesOut(path)) {
          folders.add(path);
        }
      }
    }
  }

  private @Nullable Checkout checkoutOf(Path path) {
    return checkouts.stream().filter(each -> path.startsWith(each.top())).findFirst().orElse(null);
  }

  /** Adds a place in which a setup might install, such as a folder that all revisions share. */
  public void alsoNamed(Path folder) {
    named.add(folder);
  }

  /** Says which {@code {tmp}} is that of the revision that runs in a folder. */
  public void hasScratch(Path directory, Path folder) {
    scratchFolders.put(directory, folder);
  }

  /** Runs a revision's setup, and notes what it read and what it installed. */
  public <T> T duringSetup(Path directory, Supplier<T> setup) {
    Checkout checkout = checkoutOf(directory);
    if (checkout == null) {
      return setup.get();
    }
    FileTime start = touchChanges(checkout);
    pending.addAll(drain());
    T result = setup.get();
    // A long build gives the user time to open files. One that it read in the checkout is no leak.
    judge(
        drain().stream()
            .filter(file -> file.startsWith(tree) && differing.contains(tree.relativize(file)))
            .filter(file -> !readInCheckouts.contains(tree.relativize(file)))
            .toList());
    installedCopies.stream()
        .filter(copy -> Installs.changedSince(copy, start))
        .forEach(forbidden::remove);
    for (Path file : installs.overwrittenBy(checkout.top(), start)) {
      forbid(
          file,
          "is written by every revision's setup, so each replaces the last one's. Have the setup"
              + " put it in the folder where it runs");
    }
    drain();
    if (use != null && !readInCheckouts.isEmpty()) {
      use.watch(
          Stream.concat(
                  checkout.redirection().targets().stream(),
                  Stream.ofNullable(scratchFolders.get(directory)))
              .filter(Files::exists)
              .toList());
    }
    return result;
  }

  /**
   * Keeps a build that goes by files' times from taking another revision's work for up to date.
   * Returns the present time by the clock of files, which lags behind the system's.
   */
  private FileTime touchChanges(Checkout checkout) {
    try {
      Path stamp = Files.writeString(scratch.resolve("stamp"), "now");
      FileTime now = Files.getLastModifiedTime(stamp);
      for (Path name : differing) {
        if (Files.isRegularFile(checkout.top().resolve(name), NOFOLLOW_LINKS)) {
          checkout.top().resolve(name).toFile().setLastModified(now.toMillis());
        }
      }
      return now;
    } catch (IOException e) {
      throw OwnFault.cannot("write in " + scratch, e);
    }
  }

  /** Starts afresh, so that chance does not add up over many cases. */
  public void caseStarted() {
    used.clear();
  }

  /** Runs a trial, or a round of sliced ones, until it is clear whether it used a foreign file. */
  public <T> T duringTrial(Supplier<T> trial) {
    for (int attempts = 1; ; attempts++) {
      drain();
      pending.clear();
      T result = trial.get();
      pending.addAll(drain());
      List<Path> foreign = pending.stream().filter(this::isForeign).toList();
      judge(foreign);
      if (foreign.isEmpty() || attempts == MOST_ATTEMPTS) {
        return result;
      }
    }
  }

  private Set<Path> drain() {
    Set<Path> files = watch == null ? Set.of() : watch.drain();
    for (Path file : files) {
      Checkout checkout = checkoutOf(file);
      if (watch != null && forbidden.containsKey(file)) {
        watch.nextRead(file);
      } else if (checkout != null && differing.contains(checkout.top().relativize(file))) {
        readInCheckouts.add(checkout.top().relativize(file));
      }
    }
    return files;
  }

  /** A file of the user's does no harm if every revision has the very same. */
  private boolean isForeign(Path file) {
    if (forbidden.containsKey(file)) {
      return true;
    }
    if (!file.startsWith(tree) || repository.tree().leavesOut(file) || !Files.isRegularFile(file)) {
      return false;
    }
    Path name = tree.relativize(file);
    return differing.contains(name) || !Repository.isIn(checkouts, name, file);
  }

  private void judge(List<Path> foreign) {
    for (Path file : foreign) {
      // Nobody but the study uses the checkouts, so there once is proof enough.
      if (file.startsWith(scratch) || !used.add(new Use(file, file.toFile().lastModified()))) {
        throw new BadInput("--git-rev: " + complaint(file));
      }
    }
  }

  private String complaint(Path file) {
    String reason = forbidden.get(file);
    if (reason != null) {
      Path shown =
          file.startsWith(scratch)
              ? file.subpath(scratch.getNameCount() + 1, file.getNameCount())
              : file;
      return "the study reads " + shown + ", which " + reason;
    }
    return "the revisions use "
        + file
        + " in your working tree, and not their own. Something that Bakeoff cannot redirect, such"
        + " as a link or a file of settings, names that path. Make it relative; if the file is the"
        + " same for all revisions, also give it to them with --overlay";
  }

  /** What is doubtful about the trials so far. */
  public List<Caveat> caveats() {
    drain();
    if (watch == null || !watch.isComplete()) {
      return List.of(
          CaveatCode.UNWATCHED.general(
              "Bakeoff could not see which files were used, so a path that it cannot redirect may"
                  + " lead every revision to the same code. It needs Linux, and room under"
                  + " fs.inotify.max_user_watches and max_user_instances."));
    }
    if (use != null && use.isUnused()) {
      return List.of(
          CaveatCode.CHECKOUT_UNUSED.general(
              "The setups read the revisions' changes, but no trial opened anything in a checkout."
                  + " So all ran the same code, as when each setup replaces one image or database."
                  + " Keep what a setup builds, or its name, in the folder where it runs."));
    }
    return differing.isEmpty() || !readInCheckouts.isEmpty()
        ? List.of()
        : List.of(
            CaveatCode.CHANGES_UNREAD.general(
                "Neither a setup nor a trial read a file that differs between the revisions, such"
                    + " as "
                    + differing.iterator().next()
                    + ". If the change should matter here, see that the study builds and runs"
                    + " it."));
  }

  @Override
  public void close() {
    if (watch != null) {
      watch.close();
    }
    if (use != null) {
      use.close();
    }
  }
}
