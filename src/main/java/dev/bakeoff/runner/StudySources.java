package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.model.Commit;
import dev.bakeoff.model.Sources;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The study file and the templates, which a journal keeps to say what was compared. */
public final class StudySources {
  private static final int LARGEST_TEMPLATE_BYTES = 64 << 10;

  private static final String TOO_LARGE = "(over 64 KiB, so its text is not kept)";

  private static final int MOST_ANCESTORS = 100;

  private StudySources() {}

  static Sources of(StudySpec study, RunContext context) {
    Map<String, String> files = new LinkedHashMap<>();
    for (String template : study.templates()) {
      files.put(
          Service.keyOf(template),
          template.contains("\n") ? template : template(study.directory().resolve(template)));
    }
    return masked(
        new Sources(
            study.file() == null ? null : text(study.file()),
            files,
            context.gitTreeOf(study.directory()).flatMap(StudySources::commit).orElse(null),
            Map.of(),
            false),
        context.masker());
  }

  static Sources masked(Sources plain, Masker masker) {
    Map<String, String> files = new LinkedHashMap<>();
    plain
        .files()
        .forEach(
            (key, text) ->
                // Release 0.1.0 went on to give the digest of a template that was too large.
                files.put(
                    masker.mask(key),
                    text.startsWith("(over 64 KiB")
                        ? TOO_LARGE
                        : MaskedFiles.configuration(text, masker)));
    String study = plain.study() == null ? null : new MaskedStudy(plain.study(), masker).masked();
    return new Sources(study, files, plain.commit(), plain.ancestors(), true);
  }

  /** Where a secret is written out: in the study file, in a template or among these flags. */
  public static Optional<String> placeOfSecret(StudySpec study, List<String> flags, Masker masker) {
    String text = text(requireNonNull(study.file()));
    if (new MaskedStudy(text, masker).holdsSecret()) {
      return Optional.of(study.file().toString());
    }
    if (masker.holdsSecret(flags)) {
      return Optional.of("a flag");
    }
    return study.templateFiles().stream()
        .filter(file -> MaskedFiles.holdsSecret(template(study.directory().resolve(file)), masker))
        .findFirst();
  }

  private static String template(Path file) {
    return file.toFile().length() > LARGEST_TEMPLATE_BYTES ? TOO_LARGE : Proc.read(file.toString());
  }

  static String text(Path file) {
    try {
      return new TextFile(file, null).read();
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  static String digestOfChanges(Path directory, Masker masker) {
    try {
      String patch =
          Git.in(directory)
              .run("diff-index", "--patch", "--binary", "--submodule=diff", "HEAD")
              // Such a line has the hash of a whole file, hidden values and all.
              .replaceAll("(?m)^index .*", "");
      // The signs are set apart, so that each line can be masked as it stands in its file.
      return Hashes.sha256(MaskedFiles.configuration(patch.replaceAll("(?m)^[-+]", "$0\n"), masker))
          .substring(0, 12);
    } catch (IOException e) {
      throw new BadInput("--shard: " + BadInput.explain(e));
    }
  }

  /** The {@link Sources#ancestors} of HEAD and of these commits, as far as git can tell them. */
  static Map<String, String> ancestors(Path directory, Collection<String> commits) {
    Set<String> starts = new LinkedHashSet<>(commits);
    Git.topOf(directory).ifPresent(top -> starts.add("HEAD"));
    Map<String, String> byCommit = new LinkedHashMap<>();
    try {
      for (String start : starts) {
        // Only the raw format names the parent of a shallow clone's oldest commit.
        String raw =
            Git.in(directory)
                .run(
                    "rev-list",
                    "--first-parent",
                    "--format=raw",
                    "-n" + MOST_ANCESTORS,
                    start,
                    "--");
        StringJoiner parents = new StringJoiner(" ");
        String previous = "";
        for (String line : raw.split("\n", -1)) {
          if (line.startsWith("parent ") && previous.startsWith("tree ")) {
            parents.add(Commit.abbreviated(line.substring("parent ".length())));
          }
          previous = line;
        }
        if (parents.length() > 0) {
          byCommit.put(raw.split("\\s", 3)[1], parents.toString());
        }
      }
      return byCommit;
    } catch (IOException gitCannotTell) {
      return byCommit;
    }
  }

  private static Optional<Commit> commit(GitTree tree) {
    try {
      GitTree.Status status = tree.status();
      return status.commit().map(id -> new Commit(id, !status.changed().isEmpty()));
    } catch (IOException gitCannotTell) {
      return Optional.empty();
    }
  }
}
