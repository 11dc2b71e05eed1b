package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Commit;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code --git-rev}: each contender becomes a case, in which its revisions compete. */
public final class Revisions {
  static final String WORKING_TREE = ".";

  /** The parameter that says which contender a case is of. */
  public static final String CONTENDER = "contender";

  /** {@code A...B} stands for two revisions: the merge base, which keeps that name, and B. */
  private static final String SINCE = "...";

  private Revisions() {}

  /** The revisions in their order, the baseline first. */
  static List<String> names(Options study) {
    return study.all(StudyOptions.GIT_REV).stream()
        .flatMap(
            name -> name.contains(SINCE) ? Stream.of(name, sides(name).get(1)) : Stream.of(name))
        .toList();
  }

  private static List<String> sides(String range) {
    return sides(range, Pattern.compile(SINCE, Pattern.LITERAL));
  }

  /** The names before and after a range's dots. As in git, a side that is left out is HEAD. */
  public static List<String> sides(String range, Pattern dots) {
    return Stream.of(dots.split(range, 2)).map(side -> side.isEmpty() ? "HEAD" : side).toList();
  }

  /** By the name of each revision, its commit; for the working tree, that of HEAD. */
  static Map<String, String> commits(StudySpec study) {
    if (study.options().has(StudyOptions.OVERLAY) && !study.options().has(StudyOptions.GIT_REV)) {
      throw new BadInput("--overlay needs --git-rev");
    }
    Map<String, String> commits = new LinkedHashMap<>();
    Git git = Git.in(study.directory());
    try {
      for (String name : names(study.options())) {
        commits.put(name, name.contains(SINCE) ? mergeBase(git, sides(name)) : commit(git, name));
      }
    } catch (IOException e) {
      throw new BadInput("--git-rev: " + BadInput.explain(e));
    }
    return commits;
  }

  /** The commit that a name stands for. If there is none, the error says how to get it. */
  public static String commit(Git git, String name) throws IOException {
    Optional<String> commit = git.commit(name.equals(WORKING_TREE) ? "HEAD" : name);
    if (commit.isPresent()) {
      return commit.get();
    }
    // Outside a repository this fails, and git's own complaint is the better message.
    boolean shallow = isShallow(git);
    // CI has no local branches, and the manual's "main" is "master" in many projects.
    String master = name.replaceFirst("^(origin/)?main$", "$1master");
    for (String other : List.of("origin/" + name, master, "origin/" + master)) {
      if (!shallow && git.commit(other).isPresent()) {
        throw new IOException("there is no revision " + name + "; did you mean " + other + "?");
      }
    }
    String remedy = "";
    if (name.contains("..")) {
      remedy = "; to compare with the merge base, write three dots";
    } else if (shallow || name.startsWith("origin/")) {
      remedy = (shallow ? " in this shallow clone" : "") + howToFetch(name, shallow);
    }
    throw new IOException("there is no revision " + name + remedy);
  }

  public static String mergeBase(Git git, List<String> sides) throws IOException {
    String one = commit(git, sides.get(0));
    String other = commit(git, sides.get(1));
    try {
      return git.run("merge-base", one, other);
    } catch (Git.Failure e) {
      throw new IOException(
          sides.get(0)
              + " and "
              + sides.get(1)
              + " have no merge base"
              + (isShallow(git) ? " in this shallow clone" + howToFetch(sides.get(0), true) : ""));
    }
  }

  private static boolean isShallow(Git git) throws IOException {
    return git.run("rev-parse", "--is-shallow-repository").equals("true");
  }

  /** A clone of one branch fetches no other unless it is named. */
  private static String howToFetch(String name, boolean shallow) {
    Matcher remote = Pattern.compile("origin/([^~^@]+).*").matcher(name);
    String branch =
        remote.matches() ? " " + remote.group(1) + ":refs/remotes/origin/" + remote.group(1) : "";
    return "; run git fetch"
        + (shallow ? " --unshallow" : "")
        + " origin"
        + branch
        + (shallow ? ", or set fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab" : "");
  }

  static String describe(String name, Map<String, String> commits) {
    return new Commit(requireNonNull(commits.get(name)), name.equals(WORKING_TREE)).text();
  }

  private static String label(String name) {
    return name.equals(WORKING_TREE) ? "working tree" : name.contains(SINCE) ? "merge base" : name;
  }

  /** Without revisions, the cases stay as they are. */
  static StudySpec spread(StudySpec study, Map<String, String> commits) {
    List<String> names = names(study.options());
    if (names.isEmpty()) {
      return study;
    }
    List<String> labels = Names.distinct(names.stream().map(Revisions::label).toList());
    List<CaseSpec> cases = new ArrayList<>();
    for (CaseSpec spec : study.cases()) {
      for (ContenderSpec contender : spec.contenders()) {
        Map<String, String> parameters = new LinkedHashMap<>(spec.parameters());
        if (spec.contenders().size() > 1) {
          parameters.put(CONTENDER, contender.name());
        }
        List<ContenderSpec> rivals =
            IntStream.range(0, names.size())
                .mapToObj(
                    i -> contender.named(labels.get(i)).atRevision(describe(names.get(i), commits)))
                .toList();
        cases.add(new CaseSpec(parameters, rivals, spec.input(), spec.sharedServices()));
      }
    }
    return study.with(cases);
  }
}
