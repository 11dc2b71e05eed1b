package dev.bakeoff.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What git knows of a working tree. {@code git status} and {@code git ls-files} are slow in a large
 * one, so each runs at most once, when its answer is first needed. Names are paths from the top.
 */
public final class GitTree {
  private static final String COMMIT_HEADER = "# branch.oid ";

  /** A file, a link or a submodule, with the hash that it had when it was last staged. */
  public record Tracked(String name, String mode, String hash) {
    public boolean isLink() {
      return mode.equals("120000");
    }

    public boolean isSubmodule() {
      return mode.equals("160000");
    }
  }

  /**
   * The answer of {@code git status}.
   *
   * @param commit empty before the first commit
   * @param changed the tracked files that differ from the commit's, staged or not
   * @param edited those that differ from what was staged, so that git has no hash of them
   */
  public record Status(Optional<String> commit, Set<String> changed, Set<String> edited) {}

  /**
   * The answer of {@code git ls-files}.
   *
   * @param untracked without what git ignores; a repository inside this one is a single name
   */
  public record Listing(List<Tracked> tracked, List<String> untracked) {}

  private final Path top;
  private final Map<Path, GitTree> inner = new HashMap<>();
  private @Nullable Status status;
  private @Nullable Listing listing;

  public GitTree(Path top) {
    this.top = top;
  }

  public Path top() {
    return top;
  }

  /** The tree of a submodule, or of another repository that lies inside this one. */
  public GitTree inner(Path itsTop) {
    return inner.computeIfAbsent(itsTop, GitTree::new);
  }

  public Status status() throws IOException {
    if (status == null) {
      status = readStatus();
    }
    return status;
  }

  public Listing listing() throws IOException {
    if (listing == null) {
      listing = readListing();
    }
    return listing;
  }

  /** The files in a folder that git tracks or could track, in submodules too, in order. */
  public List<Path> filesIn(Path folder) throws IOException {
    Path owner = Git.topOf(folder).orElse(top);
    if (!owner.equals(top)) {
      return inner(owner).filesIn(folder);
    }
    Set<String> names = new TreeSet<>(listing().untracked);
    listing().tracked.forEach(each -> names.add(each.name));
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      Path file = top.resolve(name);
      if (file.startsWith(folder) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        boolean isRepository =
            Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                && Files.exists(file.resolve(".git"));
        files.addAll(isRepository ? filesIn(file) : List.of(file));
      }
    }
    return files;
  }

  /** All that git does not track, ignored or not. A folder with nothing tracked is one path. */
  public List<Path> others() throws IOException {
    Set<Path> known = new HashSet<>(Set.of(top.resolve(".git")));
    Set<Path> folders = new HashSet<>(Set.of(top));
    for (Tracked each : listing().tracked) {
      Path path = top.resolve(each.name);
      known.add(path);
      // The top is among the folders from the start, so the climb ends there at the latest.
      for (Path folder = path.getParent(); folder != null && folders.add(folder); ) {
        folder = folder.getParent();
      }
    }
    return folders.stream()
        .filter(folder -> !Files.isSymbolicLink(folder))
        .flatMap(folder -> Proc.list(folder.toString()).stream().map(folder::resolve))
        .filter(path -> !known.contains(path) && !folders.contains(path))
        .sorted()
        .toList();
  }

  private Status readStatus() throws IOException {
    Optional<String> commit = Optional.empty();
    Set<String> changed = new HashSet<>();
    Set<String> edited = new HashSet<>();
    for (String entry :
        Git.in(top)
            .list(
                "--no-optional-locks",
                "status",
                "-z",
                "--porcelain=v2",
                "--branch",
                "--no-ahead-behind",
                "--no-renames",
                "--untracked-files=no")) {
      if (entry.matches(COMMIT_HEADER + "\\p{XDigit}+")) {
        commit = Optional.of(entry.substring(COMMIT_HEADER.length()));
      } else if (!entry.startsWith("#")) {
        // The name is the ninth field, or the eleventh if the file is unmerged. In the second, a
        // final dot says that the file is as it was staged.
        String[] fields = entry.split(" ", entry.startsWith("u") ? 11 : 9);
        changed.add(fields[fields.length - 1]);
        if (!fields[1].endsWith(".")) {
          edited.add(fields[fields.length - 1]);
        }
      }
    }
    return new Status(commit, changed, edited);
  }

  private Listing readListing() throws IOException {
    Listing read = new Listing(new ArrayList<>(), new ArrayList<>());
    for (String entry :
        Git.in(top).list("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")) {
      // An entry is "? NAME" if it is untracked, and else "TAG MODE HASH STAGE", a tab and NAME.
      if (entry.startsWith("?")) {
        read.untracked.add(entry.substring("? ".length()));
      } else {
        String[] fields = entry.split(" ", 4);
        read.tracked.add(
            new Tracked(entry.substring(entry.indexOf('\t') + 1), fields[1], fields[2]));
      }
    }
    return read;
  }
}
