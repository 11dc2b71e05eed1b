package dev.bakeoff.kind.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli.Result;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the cases in a suite's summary. */
final class Benchmarks {
  private Benchmarks() {}

  static Map<String, JsonNode> byName(Result result) throws Exception {
    Map<String, JsonNode> cases = new LinkedHashMap<>();
    result
        .json()
        .get("cases")
        .forEach(each -> cases.put(each.at("/parameters/benchmark").asText(), each));
    return cases;
  }
}
