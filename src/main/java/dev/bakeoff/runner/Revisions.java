package dev.bakeoff.runner;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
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
import java.util.stream.IntStream;

/** {@code --git-rev}: each contender becomes a case, in which its revisions compete. */
final class Revisions {
  static final String WORKING_TREE = ".";

  private Revisions() {}

  /** By the name of each revision, its commit; for the working tree, that of HEAD. */
  static Map<String, String> commits(StudySpec study) {
    Map<String, String> commits = new LinkedHashMap<>();
    try {
      for (String name : study.options().all(StudyOptions.GIT_REV)) {
        Git git = Git.in(study.directory());
        Optional<String> commit = git.commit(name.equals(WORKING_TREE) ? "HEAD" : name);
        if (commit.isEmpty()) {
          // Outside a repository this fails, and git's own complaint is the better message.
          git.run("rev-parse", "--show-toplevel");
          throw new BadInput("--git-rev: there is no revision " + name);
        }
        commits.put(name, commit.get());
      }
    } catch (IOException e) {
      throw new BadInput("--git-rev: " + BadInput.explain(e));
    }
    return commits;
  }

  static String describe(String name, Map<String, String> commits) {
    return commits.get(name) + (name.equals(WORKING_TREE) ? " with uncommitted changes" : "");
  }

  /** Without revisions, the cases stay as they are. */
  static StudySpec spread(StudySpec study, Map<String, String> commits) {
    List<String> names = study.options().all(StudyOptions.GIT_REV);
    if (names.isEmpty()) {
      return study;
    }
    List<String> labels =
        Names.distinct(
            names.stream().map(name -> name.equals(WORKING_TREE) ? "working tree" : name).toList());
    List<CaseSpec> cases = new ArrayList<>();
    for (CaseSpec spec : study.cases()) {
      for (ContenderSpec contender : spec.contenders()) {
        Map<String, String> parameters = new LinkedHashMap<>(spec.parameters());
        if (spec.contenders().size() > 1) {
          parameters.put("contender", contender.name());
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
