package dev.bakeoff.site;

import dev.bakeoff.process.Git;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A history site on a git branch. Commits are made with an index of their own, so the user's
 * checkout is never touched.
 *
 * @param prefix the site's folder in the branch: empty, or ending in a slash
 */
public record SiteBranch(
    Git git, String branch, String prefix, @Nullable String remote, Interruption interruption) {
  private static final int ATTEMPTS = 20;

  private String ref() {
    return "refs/heads/" + branch;
  }

  /**
   * Returns whether anything changed. If another publish got there first, this is redone on top.
   */
  public boolean publish(Site.Update update) throws IOException {
    git.run("rev-parse", "--git-dir");
    if (!succeeds("check-ref-format", ref())) {
      throw new BadInput("--branch: '" + branch + "' is not a branch name");
    }
    if (git.run("worktree", "list", "--porcelain")
        .lines()
        .anyMatch(line -> line.equals("branch " + ref()))) {
      throw new BadInput(
          "--branch: " + branch + " is checked out; publish into that folder with --site instead");
    }
    for (int attempt = 1; ; attempt++) {
      interruption.check();
      String local = git.commit(ref()).orElse("");
      String theirs = remote == null ? local : fetch(remote);
      String base = isAncestor(theirs, local) ? local : theirs;
      String commit = commit(base, update);
      try {
        if (remote != null && !commit.equals(theirs)) {
          git.run("push", "--quiet", "--end-of-options", remote, commit + ":" + ref());
        }
        // A local branch with commits of its own is left as it is.
        if (isAncestor(local, commit)
            && (remote == null || git.commit(ref()).orElse("").equals(local))) {
          moveLocal(commit, local);
        }
        return !commit.equals(theirs);
      } catch (Git.Failure e) {
        interruption.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(50, 300)));
        if (attempt == ATTEMPTS
            || theirs.equals(remote == null ? git.commit(ref()).orElse("") : fetch(remote))) {
          throw e;
        }
      }
    }
  }

  private void moveLocal(String commit, String expected) throws IOException {
    // After a push the work is done, even if a rival moved the local branch meanwhile.
    if (remote == null) {
      git.run("update-ref", ref(), commit, expected);
    } else {
      succeeds("update-ref", ref(), commit, expected);
    }
  }

  /** The remote branch's tip; empty if there is none yet. */
  private String fetch(String from) throws IOException {
    String tip =
        git.run("ls-remote", "--end-of-options", from, ref()).replaceFirst("(?s)\\s.*", "");
    if (!tip.isEmpty()) {
      git.run(
          "fetch",
          "--quiet",
          "--no-tags",
          "--no-write-fetch-head",
          "--refmap=",
          "--end-of-options",
          from,
          ref());
    }
    return tip;
  }

  private boolean isAncestor(String older, String newer) throws IOException {
    return older.isEmpty()
        || (!newer.isEmpty() && succeeds("merge-base", "--is-ancestor", older, newer));
  }

  private boolean succeeds(String... arguments) throws IOException {
    try {
      git.run(arguments);
      return true;
    } catch (Git.Failure e) {
      return false;
    }
  }

  /** A commit on {@code base} with the runs added, or {@code base} if it has them. */
  private String commit(String base, Site.Update update) throws IOException {
    if (!base.isEmpty() && succeeds("config", "--get-regexp", "^remote\\..*\\.promisor$")) {
      // A partial clone would fetch each run's entry by itself, but a diff fetches them together.
      String nothing = git.run("hash-object", "-t", "tree", "--stdin");
      succeeds("diff", "--shortstat", nothing, base, "--", ":(top)" + prefix + "*.json");
    }
    Path scratch = Folders.createTemporary();
    try (CommittedFiles existing = new CommittedFiles(git, base, prefix)) {
      if (Site.stage(existing, update, scratch.resolve("tree").resolve(prefix)).isEmpty()) {
        return base;
      }
      Map<String, String> environment =
          new HashMap<>(
              Map.of(
                  "GIT_DIR",
                  git.run("rev-parse", "--absolute-git-dir"),
                  "GIT_WORK_TREE",
                  scratch.resolve("tree").toString(),
                  "GIT_INDEX_FILE",
                  scratch.resolve("index").toString()));
      if (!succeeds("var", "GIT_COMMITTER_IDENT")) {
        Stream.of("AUTHOR", "COMMITTER")
            .forEach(
                role ->
                    environment.putAll(
                        Map.of(
                            "GIT_" + role + "_NAME",
                            "Bakeoff",
                            "GIT_" + role + "_EMAIL",
                            "bakeoff@localhost")));
      }
      Git aside = new Git(scratch.resolve("tree"), environment);
      aside.run("-c", "core.sparseCheckout=false", "read-tree", base.isEmpty() ? "--empty" : base);
      aside.run(
          "-c",
          "core.sparseCheckout=false",
          "-c",
          "core.autocrlf=false",
          "add",
          "--force",
          "--ignore-removal",
          ".");
      String tree = aside.run("write-tree");
      String message = "Publish " + Words.count(update.additions().size(), "benchmark run");
      return base.isEmpty()
          ? aside.run("commit-tree", "-m", message, tree)
          : aside.run("commit-tree", "-m", message, "-p", base, tree);
    } finally {
      Folders.delete(scratch);
    }
  }
}
