package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.TextFile;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers the texts that say what a study compared, for its journal. */
public final class StudySources {
  private static final int LARGEST_TEMPLATE_BYTES = 64 << 10;

  static final String TOO_LARGE = "(over 64 KiB, so its text is not kept)";

  private StudySources() {}

  static Sources of(StudySpec study, RunContext context) {
    Masker masker = context.masker();
    Map<String, String> files = new LinkedHashMap<>();
    services(study)
        .flatMap(service -> service.templates().values().stream())
        .distinct()
        .forEach(
            template ->
                files.put(
                    masker.mask(Service.keyOf(template)),
                    MaskedFiles.configuration(
                        template.contains("\n")
                            ? template
                            : template(study.directory().resolve(template)),
                        masker)));
    return new Sources(
        study.file() == null ? null : new MaskedStudy(text(study.file()), masker).masked(),
        files,
        context.gitTreeOf(study.directory()).flatMap(StudySources::commit).orElse(null),
        true);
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
    return services(study)
        .flatMap(service -> service.templateFiles().stream())
        .distinct()
        .filter(file -> MaskedFiles.holdsSecret(template(study.directory().resolve(file)), masker))
        .findFirst();
  }

  static Stream<Service> services(StudySpec study) {
    return study.cases().stream()
        .flatMap(
            spec ->
                Stream.concat(
                    spec.sharedServices().stream(),
                    spec.contenders().stream()
                        .flatMap(contender -> contender.services().stream())));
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

  private static Optional<String> commit(GitTree tree) {
    try {
      GitTree.Status status = tree.status();
      return status.commit().map(id -> status.changed().isEmpty() ? id : id + Sources.UNCOMMITTED);
    } catch (IOException gitCannotTell) {
      return Optional.empty();
    }
  }
}
