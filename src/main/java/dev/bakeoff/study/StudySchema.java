package dev.bakeoff.study;

import dev.bakeoff.io.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** The JSON Schema of study files, made from the flags so that it cannot fall behind them. */
public final class StudySchema {
  private static final Object SCALAR = Json.object("type", List.of("string", "number", "boolean"));

  private StudySchema() {}

  public static String of(List<OptionSpec> studyFlags) {
    Map<String, Object> whole = properties(Kind.keys(studyFlags));
    Map<String, Object> top = new LinkedHashMap<>(whole);
    Map<String, Object> contender =
        new TreeMap<>(Map.of("services", Json.object("$ref", "#/definitions/services")));
    for (Kind kind : Kind.ALL) {
      Map<String, Object> section = properties(kind.keys());
      contender.putAll(section);
      contender.put(kind.subject(), SCALAR);
      section.putAll(whole);
      section.put(
          kind.isFormats() ? StudyFile.FILES : kind.subject(),
          Json.object("type", List.of("string", "array")));
      top.put(kind.section(), closed(section));
    }
    Map<String, Object> service = new TreeMap<>();
    ServiceKeys.DESCRIPTIONS.forEach(
        (key, description) -> service.put(key, Json.object("description", description)));
    top.put("title", SCALAR);
    top.put("parameters", Json.object("type", "object"));
    top.put("services", Json.object("$ref", "#/definitions/services"));
    top.put(
        "contenders",
        Json.object(
            "type",
            "object",
            "additionalProperties",
            Json.object("anyOf", List.of(SCALAR, closed(contender)))));
    Map<String, @Nullable Object> schema =
        Json.object(
            "$schema", "http://json-schema.org/draft-07/schema#", "title", "A Bakeoff study");
    schema.putAll(closed(top));
    Map<String, @Nullable Object> oneService = closed(service);
    oneService.put("required", List.of("start"));
    schema.put(
        "definitions",
        Map.of("services", Json.object("type", "object", "additionalProperties", oneService)));
    return Json.pretty(schema);
  }

  private static Map<String, @Nullable Object> closed(Map<String, Object> properties) {
    return Json.object("type", "object", "additionalProperties", false, "properties", properties);
  }

  private static Map<String, Object> properties(Map<String, OptionSpec> flags) {
    Map<String, Object> properties = new TreeMap<>();
    flags.forEach(
        (key, flag) ->
            properties.put(
                key,
                flag.arity().max() == 0 && !key.equals("same-output")
                    ? Json.object("description", flag.description()[0], "type", "boolean")
                    : Json.object("description", flag.description()[0])));
    return properties;
  }
}
