package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
      List<Path> leftOut = new ArrayList<>();
      for (Path file : ownFiles) {
        leftOut.add(file.toFile().getCanonicalFile().toPath());
      }
      WorkingTree tree = new WorkingTree(top, leftOut);
      for (String name : Revisions.names(study.options())) {
        Path clone = scratch.resolve("rev" + (FIRST_NUMBER + folders.size()));
        user.run("clone", "--quiet", "--shared", "--no-checkout", top.toString(), clone.toString());
        fill(clone, name, tree);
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

  private void fill(Path clone, String name, WorkingTree tree) throws IOException {
    String commit = requireNonNull(plan.commits().get(name));
    StringBuilder fingerprint = new StringBuilder(commit);
    if (name.equals(Revisions.WORKING_TREE)) {
      Git.in(clone).run("reset", "--quiet", commit);
      fingerprint.append(tree.copyAll(clone));
    } else {
      Git.in(clone).run("checkout", "--quiet", "--detach", commit);
    }
    Submodules.checkOut(clone, tree.top());
    for (Path overlay : plan.study().options().all(StudyOptions.OVERLAY)) {
      fingerprint.append(tree.overlay(overlay, plan.study().directory(), clone));
    }
    versions.put("revision " + name, Revisions.describe(name, plan.commits()));
    fingerprints.put("revision " + name, Files.writeString(context.scratch("commit"), fingerprint));
  }
}
