package dev.bakeoff.revision;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.linux.FileWatch;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a study in which a revision uses a file that is not its own. It needs Linux. */
public final class LeakWatch implements AutoCloseable {
  /** Python's first trial reads a source file, and the next two read its compiled form. */
  private static final int MOST_ATTEMPTS = 3;

  private final Repository repository;
  private final @Nullable Checkout shared;
  private final TreeWatch tree;
  private final FileWatch reads = new FileWatch();
  private final Installs installs;
  private final Set<Checkout> known = new HashSet<>();
  private final Set<Path> sites = new LinkedHashSet<>();
  private final Set<Path> copies = new HashSet<>();
  private final Map<Path, Path> scratchFolders = new HashMap<>();

  /** The files that no trial may read, each with the reason. */
  private final Map<Path, String> forbidden = new HashMap<>();

  /** The names of the differing files that were read in some checkout. */
  private final Set<Path> changesRead = new HashSet<>();

  /** By their names, the files in the user's tree that the running trial has opened so far. */
  private final Set<Path> opened = new LinkedHashSet<>();

  /** By the folder that holds each checkout, when its first setup began. */
  private final Map<Path, FileTime> setUpAt = new HashMap<>();

  private final CheckoutUse use = new CheckoutUse();
  private List<Checkout> checkouts = List.of();
  private Set<Path> differing = Set.of();

  /** {@code shared} is where the services run that all revisions share, if there are any. */
  public LeakWatch(Repository repository, @Nullable Checkout shared) {
    this.repository = repository;
    this.shared = shared;
    installs = new Installs(repository);
    tree = new TreeWatch(repository);
  }

  /**
   * From now on these revisions are compared. What earlier setups read and installed still counts,
   * since they do not run again.
   */
  public void compare(List<Checkout> rivals) throws IOException {
    drainReads();
    use.pause();
    checkouts = rivals;
    differing = repository.differing(checkouts);
    sites.addAll(OtherCopies.siteFolders(repository, rivals.stream().filter(known::add).toList()));
    sites.forEach(installs::alsoLookIn);
    // Comparing the files has read them, which is no trial's doing.
    reads.drain().forEach(reads::nextRead);
    for (Path copy : OtherCopies.of(differing, repository, checkouts, List.copyOf(sites))) {
      if (!wasInstalled(copy)) {
        copies.add(copy);
        forbid(
            copy,
            "is another copy of the project's code, and the same for every revision. Install this"
                + " tree as a link, as pip install -e does, or install each revision in --setup");
      }
    }
    for (Path pointer : repository.pointers()) {
      forbid(pointer, "is only a pointer of Git LFS. Run git lfs pull");
    }
    for (Path name : differing) {
      checkouts.forEach(checkout -> reads.nextRead(checkout.top().resolve(name)));
      if (shared != null) {
        forbid(
            shared.top().resolve(name),
            "differs between the revisions, but one service serves them all. Move that service"
                + " under its contender's own services");
      }
    }
    tree.watchFolders();
  }

  /** Whether a setup has written a file: its own revision's, if the file is in a checkout. */
  private boolean wasInstalled(Path file) {
    return setUpAt.entrySet().stream()
        .filter(each -> file.startsWith(each.getKey()) || !file.startsWith(repository.scratch()))
        .anyMatch(each -> Installs.changedSince(file, each.getValue()));
  }

  private void forbid(Path file, String reason) {
    forbidden.put(file, reason);
    reads.nextRead(file);
  }

  /** Tells of a study file's {@code {tmp}}: the shared one, and each revision's by its folder. */
  public void hasScratch(Path shared, Map<Path, Path> byDirectory) {
    installs.alsoLookIn(shared);
    scratchFolders.putAll(byDirectory);
  }

  /** Runs a revision's setup, and notes what it read and what it installed. */
  public <T> T duringSetup(Path directory, Supplier<T> setup) {
    Checkout checkout =
        checkouts.stream()
            .filter(each -> each.directory().equals(directory))
            .findAny()
            .orElseThrow();
    // A setup runs inside the first trial that needs it, after the shared services have started.
    opened.addAll(tree.opened());
    requireNoneForbidden(drainReads());
    FileTime start = touchChanges(checkout);
    setUpAt.putIfAbsent(checkout.top().resolveSibling(""), start);
    T result = setup.get();
    drainReads();
    // A long build gives the user time to open files. One that it read in the checkout is no leak.
    tree.opened().stream()
        .filter(name -> differing.contains(name) && !changesRead.contains(name))
        .forEach(tree::suspect);
    for (Path copy : List.copyOf(copies)) {
      if (Installs.changedSince(copy, start)) {
        copies.remove(copy);
        forbidden.remove(copy);
      }
    }
    forbidOverwritten(installs.overwrittenBy(checkout.top(), start).stream());
    if (!changesRead.isEmpty()) {
      use.watch(
          Stream.concat(
                  Stream.of(checkout.top().resolveSibling("")),
                  Stream.ofNullable(scratchFolders.get(directory)))
              .toList());
    }
    return result;
  }

  /**
   * Runs a revision's first trial in a study without a setup, which may build as {@code cargo run}
   * does. If it built over another revision's code, it runs again, to see whether it uses that.
   */
  public <T> T duringBuildingTrial(Checkout checkout, Supplier<T> trial) {
    FileTime start = touchChanges(checkout);
    T result = duringTrial(trial);
    int before = forbidden.size();
    forbidOverwritten(
        installs.overwrittenBy(checkout.top(), start).stream().filter(CodeFile::isCode));
    return forbidden.size() == before ? result : duringTrial(trial);
  }

  private void forbidOverwritten(Stream<Path> files) {
    // Looking for these files has read some, which is no trial's doing.
    drainReads();
    files.forEach(
        file ->
            forbid(
                file,
                "every revision writes, so each replaces the last one's. "
                    + (sites.stream().anyMatch(file::startsWith)
                        ? "Install the project there again, as you had it. Then use a virtual"
                            + " environment, or leave the install out of --setup if it is editable"
                        : "Build into the folder where the revision runs")));
  }

  /**
   * Keeps a build that goes by files' times from taking another revision's work for up to date.
   * Returns the present time by the clock of files, which lags behind the system's.
   */
  private FileTime touchChanges(Checkout checkout) {
    try {
      Path stamp = Files.writeString(repository.scratch().resolve("stamp"), "now");
      FileTime now = Files.getLastModifiedTime(stamp);
      for (Path name : differing) {
        if (Files.isRegularFile(checkout.top().resolve(name), NOFOLLOW_LINKS)) {
          Files.setLastModifiedTime(checkout.top().resolve(name), now);
        }
      }
      return now;
    } catch (IOException e) {
      throw OwnFault.cannot("write in " + repository.scratch(), e);
    }
  }

  /** Starts afresh, so that chance does not add up over many cases. */
  public void caseStarted() {
    tree.forgetSuspicions();
    use.resume();
  }

  /** Runs a trial, or a round of sliced ones, until it is clear whether it uses the user's tree. */
  public <T> T duringTrial(Supplier<T> trial) {
    List<Path> everyTime = new ArrayList<>();
    for (int attempt = 1; ; attempt++) {
      tree.opened();
      drainReads();
      opened.clear();
      T result = trial.get();
      requireNoneForbidden(drainReads());
      opened.addAll(tree.opened());
      List<Path> foreign = opened.stream().filter(this::isForeign).toList();
      foreign.forEach(tree::suspect);
      if (attempt == 1) {
        everyTime.addAll(foreign);
      }
      everyTime.retainAll(foreign);
      if (attempt == MOST_ATTEMPTS && !everyTime.isEmpty()) {
        // The file changed in every attempt, so the trial itself writes it.
        throw tree.refusal(everyTime.get(0));
      }
      if (foreign.isEmpty() || attempt == MOST_ATTEMPTS) {
        return result;
      }
      tree.watchFolders();
    }
  }

  /** A file of the user's does no harm if every revision has the very same. */
  private boolean isForeign(Path name) {
    return differing.contains(name)
        || !Repository.isIn(checkouts, name, repository.tree().top().resolve(name));
  }

  /** Notes the changes that were read, and returns the forbidden files that were. */
  private List<Path> drainReads() {
    List<Path> found = new ArrayList<>();
    for (Path file : reads.drain()) {
      if (forbidden.containsKey(file)) {
        found.add(file);
        reads.nextRead(file);
      }
      checkouts.stream()
          .map(checkout -> checkout.top().relativize(file))
          .filter(differing::contains)
          .forEach(changesRead::add);
    }
    return found;
  }

  private void requireNoneForbidden(List<Path> read) {
    if (!read.isEmpty()) {
      Path file = read.get(0);
      throw BadInput.fatal(
          "--git-rev: the study reads "
              + repository.shown(file)
              + ", which "
              + forbidden.get(file));
    }
  }

  /** What is doubtful about the trials so far. */
  public List<Caveat> caveats() {
    drainReads();
    if (!tree.isComplete() || !reads.isComplete()) {
      return List.of(unwatched());
    }
    if (use.isUnused()) {
      return List.of(
          CaveatCode.CHECKOUT_UNUSED.general(
              "The setups read the revisions' changes, but no trial opened anything in a checkout."
                  + " So all ran the same code, as when each setup replaces one image or database."
                  + " Keep what a setup builds, or its name, in the folder where it runs."));
    }
    return differing.isEmpty() || !Collections.disjoint(differing, changesRead)
        ? List.of()
        : List.of(
            CaveatCode.CHANGES_UNREAD.general(
                "Neither a setup nor a trial read a file that differs between the revisions, such"
                    + " as "
                    + differing.iterator().next()
                    + ". If the change should matter here, see that the study builds and runs"
                    + " it."));
  }

  /** The caveat for a study that could not be watched. */
  public static Caveat unwatched() {
    return CaveatCode.UNWATCHED.general(
        "Bakeoff could not see which files were used, so a path that it cannot redirect may lead"
            + " every revision to the same code. It needs Linux, and room under"
            + " fs.inotify.max_user_watches and max_user_instances.");
  }

  @Override
  public void close() {
    tree.close();
    reads.close();
    use.close();
  }
}
