package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A scratch folder for each revision of a study. Each is a clone that borrows the user's objects,
 * so nothing is written to their repository.
 */
final class Checkouts {
  /** Numbering from here gives every checkout a path of the same length. */
  private static final int FIRST_NUMBER = 100;

  private final StudyPlan plan;
  private final RunContext context;
  private final List<Path> ownFiles;
  private final Map<String, String> versions = new LinkedHashMap<>();
  private final Map<String, Path> fingerprints = new LinkedHashMap<>();

  /**
   * {@code ownFiles} are Bakeoff's journal, logs and exports, which are no part of the working
   * tree.
   */
  Checkouts(StudyPlan plan, List<Path> ownFiles, RunContext context) {
    this.plan = plan;
    this.ownFiles = ownFiles;
    this.context = context;
  }

  /** The study with each contender in the folder of its revision. */
  StudySpec checkOut() {
    StudySpec study = plan.study();
    List<Path> folders = new ArrayList<>();
    try {
      Git user = Git.in(study.directory());
      Path top = Path.of(user.run("rev-parse", "--show-toplevel"));
      String prefix = user.run("rev-parse", "--show-prefix");
      Path scratch = context.openScratch();
      for (String name : study.options().all(StudyOptions.GIT_REV)) {
        Path clone = scratch.resolve("rev" + (FIRST_NUMBER + folders.size()));
        user.run("clone", "--quiet", "--shared", "--no-checkout", top.toString(), clone.toString());
        fill(clone, name, top);
        folders.add(Files.createDirectories(clone.resolve(prefix)));
        context.interruption().check();
      }
    } catch (IOException e) {
      throw new BadInput("--git-rev: " + BadInput.explain(e));
    }
    // In each case the contenders are the revisions, in the order in which they were named.
    return study.with(
        study.cases().stream()
            .map(
                spec ->
                    spec.with(
                        IntStream.range(0, folders.size())
                            .mapToObj(i -> spec.contenders().get(i).in(folders.get(i)))
                            .toList()))
            .toList());
  }

  /** For the journal, what each revision was. */
  Map<String, String> versions() {
    return versions;
  }

  /** A file for each revision whose hash changes if it does, so that a resumed run notices. */
  Map<String, Path> fingerprints() {
    return fingerprints;
  }

  private void fill(Path clone, String name, Path top) throws IOException {
    String commit = requireNonNull(plan.commits().get(name));
    boolean workingTree = name.equals(Revisions.WORKING_TREE);
    String fingerprint = commit;
    if (workingTree) {
      Git.in(clone).run("reset", "--quiet", commit);
      fingerprint += copyWorkingTree(top, clone);
    } else {
      Git.in(clone).run("checkout", "--quiet", "--detach", commit);
    }
    versions.put("revision " + name, Revisions.describe(name, plan.commits()));
    fingerprints.put("revision " + name, Files.writeString(context.scratch("commit"), fingerprint));
  }

  /** Returns a line for each file that was copied, which tells its content. */
  private String copyWorkingTree(Path top, Path clone) throws IOException {
    List<Path> leftOut = new ArrayList<>();
    for (Path file : ownFiles) {
      leftOut.add(file.toFile().getCanonicalFile().toPath());
    }
    String listing =
        Git.in(top).run("ls-files", "-z", "--cached", "--others", "--exclude-standard");
    StringBuilder lines = new StringBuilder();
    for (String name : new TreeSet<>(List.of(listing.split("\0", -1)))) {
      Path file = top.resolve(name);
      if (!name.isEmpty()
          && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && leftOut.stream().noneMatch(file::startsWith)) {
        Path copy = clone.resolve(name);
        Files.createDirectories(copy.getParent());
        Files.copy(
            file,
            copy,
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.COPY_ATTRIBUTES,
            StandardCopyOption.REPLACE_EXISTING);
        lines.append('\n').append(name).append(' ').append(describe(copy));
      }
    }
    return lines.toString();
  }

  private static String describe(Path file) throws IOException {
    if (Files.isSymbolicLink(file)) {
      return Files.readSymbolicLink(file).toString();
    }
    return Files.isRegularFile(file) ? Files.isExecutable(file) + " " + Hashes.sha256(file) : "";
  }
}
