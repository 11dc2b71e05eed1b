package dev.bakeoff.runner;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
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
import picocli.CommandLine.Option;

/** {@code --git-rev}: each contender becomes a case, in which its revisions compete. */
public final class Revisions {
  private static final String WORKING_TREE = ".";

  @Option(
      names = "--git-rev",
      split = ",",
      paramLabel = "REV",
      description = "Compare these git revisions; . is the working tree.")
  List<String> names = new ArrayList<>();

  private final List<Path> ownFiles = new ArrayList<>();
  private final Map<String, String> commits = new LinkedHashMap<>();
  private final Map<String, Path> pinned = new LinkedHashMap<>();

  /** Without revisions, the cases stay as they are. */
  public List<CaseSpec> spread(List<CaseSpec> heats, Path directory, RunContext context) {
    if (names.isEmpty()) {
      return heats;
    }
    List<Path> folders = checkOut(directory, context);
    List<String> labels =
        Names.distinct(
            names.stream().map(name -> name.equals(WORKING_TREE) ? "working tree" : name).toList());
    List<CaseSpec> spread = new ArrayList<>();
    for (CaseSpec heat : heats) {
      for (ContenderSpec entry : heat.entries()) {
        Map<String, String> parameters = new LinkedHashMap<>(heat.parameters());
        if (heat.entries().size() > 1) {
          parameters.put("contender", entry.header().name());
        }
        // An entry without a subject stands for several codecs, and its name ends theirs.
        String joint = entry.header().name().isEmpty() ? "@" : "";
        spread.add(
            new CaseSpec(
                parameters,
                IntStream.range(0, names.size())
                    .mapToObj(
                        i ->
                            new ContenderSpec(
                                new ContenderHeader(
                                    joint + labels.get(i),
                                    entry.header().subject(),
                                    entry.header().parameters()),
                                entry.flags(),
                                folders.get(i),
                                entry.surroundings(),
                                entry.origin()))
                    .toList(),
                heat.caveats()));
      }
    }
    return spread;
  }

  /** Records the commits, so that a resumed run notices if a name has moved. */
  public Plan noted(Plan plan) {
    return plan.with(commits, pinned);
  }

  /** Each is a clone that borrows the user's objects, so nothing is written to their repository. */
  private List<Path> checkOut(Path directory, RunContext context) {
    try {
      Git user = Git.in(directory);
      Path top = Path.of(user.run("rev-parse", "--show-toplevel"));
      String prefix = user.run("rev-parse", "--show-prefix");
      Path scratch = context.openScratch();
      List<Path> folders = new ArrayList<>();
      for (String name : names) {
        String commit =
            user.commit(name.equals(WORKING_TREE) ? "HEAD" : name)
                .orElseThrow(() -> new BadInput("--git-rev: there is no revision " + name));
        Path clone = scratch.resolve("rev" + (100 + folders.size()));
        user.run("clone", "--quiet", "--shared", "--no-checkout", top.toString(), clone.toString());
        String content = "";
        if (name.equals(WORKING_TREE)) {
          Git.in(clone).run("reset", "--quiet", commit);
          content = copyWorkingTree(top, clone);
        } else {
          Git.in(clone).run("checkout", "--quiet", "--detach", commit);
        }
        commits.put(
            "revision " + name,
            commit + (name.equals(WORKING_TREE) ? " with uncommitted changes" : ""));
        pinned.put(
            "revision " + name, Files.writeString(context.scratch("commit"), commit + content));
        folders.add(Files.createDirectories(clone.resolve(prefix)));
        context.interruption().check();
      }
      return folders;
    } catch (IOException e) {
      throw new BadInput("--git-rev: " + BadInput.explain(e));
    }
  }

  /** Returns a fingerprint of what was copied, by which a resumed run notices an edit. */
  private String copyWorkingTree(Path top, Path clone) throws IOException {
    StringBuilder fingerprint = new StringBuilder();
    for (String name :
        new TreeSet<>(
            List.of(
                Git.in(top)
                    .run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
                    .split("\0", -1)))) {
      Path file = top.resolve(name);
      if (!name.isEmpty()
          && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && ownFiles.stream().noneMatch(file::startsWith)) {
        Files.createDirectories(clone.resolve(name).getParent());
        Files.copy(
            file,
            clone.resolve(name),
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.COPY_ATTRIBUTES,
            StandardCopyOption.REPLACE_EXISTING);
        fingerprint.append('\n').append(name).append(' ').append(describe(clone.resolve(name)));
      }
    }
    return fingerprint.toString();
  }

  private static String describe(Path file) throws IOException {
    if (Files.isSymbolicLink(file)) {
      return Files.readSymbolicLink(file).toString();
    }
    return Files.isRegularFile(file) ? Files.isExecutable(file) + " " + Hashes.sha256(file) : "";
  }

  /** Bakeoff's own journal, logs and exports are no part of the working tree. */
  public void leaveOut(List<Path> files) {
    for (Path file : files) {
      try {
        ownFiles.add(file.toFile().getCanonicalFile().toPath());
      } catch (IOException e) {
        throw BadInput.cannot("find " + file, e);
      }
    }
  }
}
