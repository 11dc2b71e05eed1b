package dev.bakeoff.plan;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.io.Fingerprints;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a kind hands to the engine.
 *
 * @param tools the versions of what is measured with, by name
 * @param inputs what the contenders name or load; a resumed run must have the same
 * @param launchCost the seconds that a contender that does nothing takes, or 0 if that is unknown
 */
public record PreparedStudy(
    List<CaseRun> cases, Map<String, String> tools, Fingerprints inputs, double launchCost) {
  public PreparedStudy(
      List<CaseRun> cases, Map<String, String> tools, Map<String, Path> files, double launchCost) {
    this(cases, tools, Fingerprints.ofFiles(files), launchCost);
  }

  public static PreparedStudy of(List<CaseRun> cases) {
    return new PreparedStudy(cases, Map.of(), Map.of(), 0);
  }
}
