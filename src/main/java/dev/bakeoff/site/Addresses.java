package dev.bakeoff.site;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.StudyHeader;
import java.util.HashMap;
import java.util.Map;

/**
 * Names each study's trend page. A study keeps the address at which its oldest run was published,
 * so that links to it stay good, unless another study has that address already.
 */
final class Addresses {
  private final Map<String, String> byFamily = new HashMap<>();

  /** The run at its study's address. The first run that is given of a study decides it. */
  PublishedRun place(PublishedRun run) {
    return run.inStudy(
        byFamily.computeIfAbsent(
            run.family(), family -> isTaken(run.study()) ? family : run.study()));
  }

  boolean isTaken(String address) {
    return byFamily.containsValue(address);
  }

  static String pathOf(String address) {
    return "studies/" + address + ".html";
  }

  /** Where release 0.1.0 put a study's trend, which a site that lost its manifest does not say. */
  static String released(StudyHeader study) {
    String names =
        study.cases().stream().limit(1).map(each -> each.names().toString()).collect(joining());
    return PublishedRun.key(
        study.kind() + "\n" + study.primary() + "\n" + requireNonNullElse(study.title(), names));
  }
}
