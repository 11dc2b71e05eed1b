package dev.bakeoff.revision;

import dev.bakeoff.process.Git;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.Proc;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a revision's submodules out, from the user's own copies where those have the commit. */
final class Submodules {
  private Submodules() {}

  /**
   * Fills each that is still empty, and theirs in turn. One that the user never initialised stays
   * empty, as it is for them. Returns the files that Git LFS has not fetched.
   *
   * @param own the user's checkout or git folder that {@code cloned} was made from
   */
  static List<Path> checkOut(GitTree cloned, Path own) throws IOException {
    Path clone = cloned.top();
    List<Path> pointers = new ArrayList<>();
    if (!Files.exists(clone.resolve(".gitmodules"))) {
      return pointers;
    }
    for (GitTree.Tracked entry : cloned.listing().tracked()) {
      if (entry.isSubmodule() && Proc.list(clone.resolve(entry.name()).toString()).isEmpty()) {
        pointers.addAll(checkOut(clone, own, entry.name(), entry.hash()));
      }
    }
    return pointers;
  }

  private static List<Path> checkOut(Path clone, Path own, String path, String commit)
      throws IOException {
    Path target = clone.resolve(path);
    // Git keeps a submodule's objects even after a later commit has removed it from the tree.
    Path kept = own.resolve(Git.in(own).run("rev-parse", "--git-path", "modules/" + path));
    boolean initialised = false;
    for (Path source : List.of(own.resolve(path), kept)) {
      boolean isRepository = Files.exists(source.resolve(source.equals(kept) ? "HEAD" : ".git"));
      initialised |= isRepository;
      // A removed submodule's settings name a working tree that is gone, so it is given another.
      if (isRepository
          && new Git(
                  clone,
                  Map.of(
                      "GIT_DIR",
                      source.resolve(source.equals(kept) ? "" : ".git").toString(),
                      "GIT_WORK_TREE",
                      clone.toString()))
              .commit(commit)
              .isPresent()) {
        Git.in(clone)
            .run(
                "clone",
                "--quiet",
                "--shared",
                "--no-checkout",
                source.toString(),
                target.toString());
        Git.withoutLfs(target).run("checkout", "--quiet", "--detach", commit);
        Path gitFolder = source.equals(kept) ? kept : Git.in(source).commonFolder();
        List<Path> pointers = LargeFiles.fill(target, gitFolder);
        pointers.addAll(checkOut(new GitTree(target), source.equals(kept) ? target : source));
        return pointers;
      }
    }
    if (initialised) {
      fetch(clone, own, path, commit);
    }
    return List.of();
  }

  private static void fetch(Path clone, Path own, String path, String commit) throws IOException {
    Git git = new Git(clone, Map.of("GIT_TERMINAL_PROMPT", "0"));
    try {
      // A submodule's URL may be relative to that of the user's remote.
      git.run(
          "remote",
          "set-url",
          "origin",
          Git.in(own).run("config", "--default", own.toString(), "remote.origin.url"));
      git.run("submodule", "update", "--quiet", "--init", "--recursive", "--", path);
    } catch (Git.Failure e) {
      throw new BadInput(
          "--git-rev: cannot check the submodule "
              + path
              + " out at "
              + commit
              + " ("
              + e.getMessage()
              + "); run git submodule update --init --recursive, and fetch that commit into it");
    }
  }
}
