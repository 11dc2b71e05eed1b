package dev.bakeoff.study;

import dev.bakeoff.io.Json;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Option;
import dev.bakeoff.runner.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON Schema of study files, made from the options so that it cannot fall behind them. */
final class StudySchema {
  private static final Object SCALAR = Json.object("type", List.of("string", "number", "boolean"));

  private StudySchema() {}

  static String text() {
    Map<String, Object> whole = properties(Kinds.studyFileOptions().keys());
    Map<String, Object> top = new LinkedHashMap<>(whole);
    Map<String, Object> contender =
        new TreeMap<>(Map.of("services", Json.object("$ref", "#/definitions/services")));
    for (ContenderKind kind : Kinds.ALL) {
      Map<String, Object> section = properties(StudyFile.contenderOptions(kind));
      contender.putAll(section);
      contender.put(kind.subjectKey(), SCALAR);
      section.putAll(whole);
      section.put(
          kind.inputsKey().orElse(kind.subjectKey()),
          Json.object("type", List.of("string", "array")));
      top.put(kind.name(), closed(section));
    }
    Map<String, Object> service = new TreeMap<>();
    ServiceKeys.DESCRIPTIONS.forEach(
        (key, description) -> service.put(key, Json.object("description", description)));
    top.put("title", SCALAR);
    top.put(StudyFile.DIRECTORY, SCALAR);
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

  private static Object property(Option<?> option) {
    Map<String, @Nullable Object> property = Json.object("description", option.help());
    if (option.type().isSwitch()) {
      property.put("type", "boolean");
    }
    option
        .type()
        .keys()
        .ifPresent(
            table ->
                property.put(
                    "items",
                    Json.object("anyOf", List.of(SCALAR, closed(properties(table.keys()))))));
    return property;
  }

  private static Map<String, Object> properties(Map<String, Option<?>> options) {
    Map<String, Object> properties = new TreeMap<>();
    options.forEach((key, option) -> properties.put(key, property(option)));
    return properties;
  }
}
