package dev.bakeoff.bisect;

import dev.bakeoff.model.Commit;
import dev.bakeoff.model.History;
import dev.bakeoff.process.Git;
import dev.bakeoff.runner.Revisions;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads lines of commits from the user's repository, and writes nothing to it. */
public final class Histories {
  private static final Pattern DOTS = Pattern.compile("\\.\\.\\.?");
  private static final int LONGEST_SUBJECT = 200;

  private final Git git;

  /** A commit with its parents, the first parent first. */
  private record Node(History.Entry entry, List<String> parents) {}

  public Histories(Path directory) {
    git = Git.in(directory);
  }

  /** Whether a word has the form of a range. */
  public static boolean isRange(String word) {
    return !word.startsWith("-") && DOTS.matcher(word).find();
  }

  /**
   * The commits of {@code A..B}. As in git, those are the ones that B has and A lacks, so the line
   * begins at their merge base, and a side that is left out is HEAD.
   */
  public History range(String range, Consumer<String> notices) {
    try {
      List<String> names = Revisions.sides(range, DOTS);
      String older = Revisions.commit(git, names.get(0));
      String newer = Revisions.commit(git, names.get(1));
      String base = Revisions.mergeBase(git, names);
      if (base.equals(newer)) {
        throw new BadInput(
            range
                + " has no commits"
                + (older.equals(newer)
                    ? ", since its ends are the same"
                    : "; put the older end first: " + names.get(1) + ".." + names.get(0)));
      }
      if (!base.equals(older)) {
        notices.accept(
            names.get(0)
                + " is no ancestor of "
                + names.get(1)
                + ", so the range begins at their merge base, "
                + Commit.abbreviated(base)
                + ".");
      }
      return new History(range, line(base, newer));
    } catch (IOException e) {
      throw new BadInput("bisect: " + BadInput.explain(e));
    }
  }

  /** For each of a merge's other parents, the commits that it brought in beside {@code parent}. */
  List<History> branches(String merge, String parent) {
    try {
      List<History> branches = new ArrayList<>();
      for (String tip : log("-1", merge).get(0).parents) {
        if (!tip.equals(parent)) {
          branches.add(new History(merge, branch(parent, tip)));
        }
      }
      return branches.isEmpty() ? List.of(new History(merge, List.of())) : branches;
    } catch (IOException e) {
      throw new BadInput("bisect: " + BadInput.explain(e));
    }
  }

  private List<History.Entry> branch(String parent, String tip) throws IOException {
    try {
      return line(git.run("merge-base", parent, tip), tip);
    } catch (Git.Failure unrelated) {
      return List.of();
    }
  }

  /** From an ancestor to a commit, by the first parent of each that leads back to that ancestor. */
  private List<History.Entry> line(String ancestor, String tip) throws IOException {
    Map<String, Node> nodes = new HashMap<>();
    Stream.concat(
            log("-1", ancestor).stream(), log("--ancestry-path", ancestor + ".." + tip).stream())
        .forEach(node -> nodes.put(node.entry.id(), node));
    List<History.Entry> line = new ArrayList<>();
    for (Node node = nodes.get(tip); node != null; ) {
      line.add(node.entry);
      node =
          node.parents.stream().filter(nodes::containsKey).findFirst().map(nodes::get).orElse(null);
    }
    Collections.reverse(line);
    return line;
  }

  /** The user's settings shape what {@code git log} prints, but not {@code rev-list}. */
  private List<Node> log(String flag, String commits) throws IOException {
    List<Node> nodes = new ArrayList<>();
    for (String line :
        git.run("rev-list", "--encoding=UTF-8", "--format=%H%x00%P%x00%s", flag, commits, "--")
            .split("\n", -1)) {
      String[] fields = line.split("\0", 3);
      if (fields.length == 3) {
        List<String> parents = List.of(fields[1].split(" ", -1));
        nodes.add(
            new Node(
                new History.Entry(
                    fields[0], Text.cut(fields[2], LONGEST_SUBJECT), parents.size() > 1),
                parents));
      }
    }
    return nodes;
  }
}
