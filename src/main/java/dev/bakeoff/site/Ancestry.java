package dev.bakeoff.site;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Commit;
import dev.bakeoff.process.Git;
import java.io.IOException;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Which of the commits that a site's runs measured came before which. Dates are never used, since
 * those of commits may be in any order. Commits go by their {@link Commit#abbreviated} ids.
 */
final class Ancestry {
  /** So many of a repository's newest commits are read in about a second. */
  private static final int MOST_COMMITS = 100_000;

  private final Map<String, Node> nodes = new LinkedHashMap<>();

  /** A commit. Nodes are numbered in the order in which they were first measured. */
  private static final class Node {
    final int number;
    final BitSet ancestors = new BitSet();

    /** Its ancestors, and the commits that runs took as baselines of it or of those. */
    final BitSet earlier = new BitSet();

    /** When it, or any commit that comes after it, was first measured. */
    Instant due;

    Node(int number, Instant measured) {
      this.number = number;
      due = measured;
    }
  }

  /** A commit that comes after another has more that are earlier, and is never due before it. */
  private record Place(Instant due, int earlier, int number) {
    static final Comparator<Place> ORDER =
        Comparator.comparing(Place::due)
            .thenComparingInt(Place::earlier)
            .thenComparingInt(Place::number);
  }

  /** {@code told} has what repositories have said: by commit, some of its ancestors. */
  Ancestry(List<PublishedRun> runs, Map<String, List<String>> told) {
    List<PublishedRun> oldestFirst = runs.stream().sorted(PublishedRun.BY_START).toList();
    for (PublishedRun run : oldestFirst) {
      idsOf(run).forEach(id -> nodes.putIfAbsent(id, new Node(nodes.size(), run.started())));
    }
    nodes.keySet().forEach(id -> told.getOrDefault(id, List.of()).forEach(old -> link(id, old)));
    for (PublishedRun run : oldestFirst) {
      run.ancestors().forEach(this::linkLine);
    }
    nodes.values().forEach(node -> node.ancestors.or(node.earlier));
    // A baseline is usually the older revision, so it goes first unless the opposite is known.
    for (PublishedRun run : oldestFirst) {
      List<String> ids = idsOf(run);
      ids.stream().skip(1).forEach(id -> link(id, ids.get(0)));
    }
    List<Node> all = List.copyOf(nodes.values());
    BitSet done = new BitSet();
    for (Node node : all) {
      BitSet open = (BitSet) node.earlier.clone();
      open.andNot(done);
      open.stream().filter(i -> i > node.number).forEach(i -> all.get(i).due = node.due);
      done.or(open);
    }
  }

  private static List<String> idsOf(PublishedRun run) {
    return run.commits().stream().map(commit -> Commit.abbreviated(commit.id())).toList();
  }

  /** {@code line} has a commit's parent, that one's parent and so on, with spaces between. */
  private void linkLine(String commit, String line) {
    String later = Commit.abbreviated(commit);
    for (String id : line.split(" ", -1)) {
      if (nodes.containsKey(id)) {
        link(later, id);
        later = id;
      }
    }
  }

  /** Does nothing if it is known already, or if the opposite is. */
  private void link(String laterId, String earlierId) {
    Node later = nodes.get(laterId);
    Node earlier = nodes.get(earlierId);
    if (later == null
        || earlier == null
        || later.number == earlier.number
        || later.earlier.get(earlier.number)
        || earlier.earlier.get(later.number)) {
      return;
    }
    for (Node node : nodes.values()) {
      if (node.number == later.number || node.earlier.get(later.number)) {
        node.earlier.or(earlier.earlier);
        node.earlier.set(earlier.number);
      }
    }
  }

  /** Whether one commit is another's ancestor, or the same; empty if nothing tells. */
  Optional<Boolean> isAncestor(String olderId, String newerId) {
    Node older = nodes.get(Commit.abbreviated(olderId));
    Node newer = nodes.get(Commit.abbreviated(newerId));
    if (older == null || newer == null) {
      return Optional.empty();
    }
    if (older.number == newer.number || newer.ancestors.get(older.number)) {
      return Optional.of(true);
    }
    // Both lines are known as far back as an ancestor that they share, so they are two branches.
    return older.ancestors.get(newer.number) || older.ancestors.intersects(newer.ancestors)
        ? Optional.of(false)
        : Optional.empty();
  }

  /**
   * The runs by the latest commit that each measured. Where history does not tell, they stay in the
   * order in which they were run.
   */
  List<PublishedRun> oldestFirst(List<PublishedRun> runs) {
    return runs.stream()
        .sorted(
            Comparator.comparing(this::placeOf, Place.ORDER)
                .thenComparing(run -> run.commits().stream().anyMatch(Commit::edited))
                .thenComparing(PublishedRun.BY_START))
        .toList();
  }

  private Place placeOf(PublishedRun run) {
    return idsOf(run).stream()
        .map(id -> requireNonNull(nodes.get(id)))
        .map(node -> new Place(node.due, node.earlier.cardinality(), node.number))
        .max(Place.ORDER)
        .orElse(new Place(run.started(), 0, 0));
  }

  /**
   * For each of the runs' commits that this repository has, its nearest ancestors among them. It is
   * empty outside a repository.
   */
  static Map<String, List<String>> ask(Git git, List<PublishedRun> runs) {
    Set<String> commits = new TreeSet<>();
    runs.forEach(run -> run.commits().forEach(commit -> commits.add(commit.id())));
    commits.removeIf(id -> !id.matches("\\p{XDigit}{40,64}"));
    Map<String, List<String>> told = new HashMap<>();
    // By commit, the nearest measured ones among itself and its ancestors.
    Map<String, List<String>> nearest = new HashMap<>();
    for (String line : parentsFirst(git, commits)) {
      String[] ids = line.split(" ", -1);
      List<String> before =
          Stream.of(ids)
              .skip(1)
              .flatMap(parent -> nearest.getOrDefault(parent, List.of()).stream())
              .distinct()
              .toList();
      boolean measured = commits.contains(ids[0]);
      nearest.put(ids[0], measured ? List.of(Commit.abbreviated(ids[0])) : before);
      if (measured && !before.isEmpty()) {
        told.put(Commit.abbreviated(ids[0]), before);
      }
    }
    return told;
  }

  /** Each line has a commit and its parents. */
  private static List<String> parentsFirst(Git git, Set<String> commits) {
    if (commits.isEmpty() || Git.topOf(git.directory()).isEmpty()) {
      return List.of();
    }
    try {
      // Without --missing, a partial clone would ask its server for every commit that it lacks.
      return git.feed(
              String.join("\n", commits) + "\n",
              "rev-list",
              "--missing=allow-any",
              "--ignore-missing",
              "--topo-order",
              "--reverse",
              "--parents",
              "--max-count=" + MOST_COMMITS,
              "--stdin")
          .lines()
          .toList();
    } catch (IOException gitCannotTell) {
      return List.of();
    }
  }
}
