package dev.bakeoff.runner;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.model.Sources;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.Proc;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.MaskedFiles;
import dev.bakeoff.text.secrets.Secrets;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Gathers the texts that say what a study compared, for its journal. */
final class StudySources {
  private static final int LARGEST_TEMPLATE_BYTES = 64 << 10;

  private StudySources() {}

  static Sources of(StudySpec study) {
    Map<String, String> files = new LinkedHashMap<>();
    services(study)
        .flatMap(service -> service.templates().values().stream())
        .distinct()
        .forEach(
            template ->
                files.put(
                    Secrets.mask(Service.keyOf(template)),
                    MaskedFiles.configuration(
                        template.contains("\n")
                            ? template
                            : template(study.directory().resolve(template)))));
    return new Sources(
        study.file() == null ? null : MaskedStudy.of(text(study.file())),
        files,
        commit(study.directory()));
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
    return file.toFile().length() > LARGEST_TEMPLATE_BYTES
        ? "(over 64 KiB, so only its SHA-256 is kept: " + Hashes.sha256(file) + ")"
        : Proc.read(file.toString());
  }

  private static String text(Path file) {
    try (Reader reader = new TextFile(file, null).open()) {
      return IOUtils.toString(reader);
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  private static @Nullable String commit(Path directory) {
    // Starting git takes time, so it is asked only inside a repository.
    for (Path folder = directory.toAbsolutePath(); folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        try {
          return Git.in(directory).commit("HEAD").orElse(null);
        } catch (IOException gitIsNotInstalled) {
          return null;
        }
      }
    }
    return null;
  }
}
