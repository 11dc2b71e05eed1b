package dev.bakeoff.study;

import dev.bakeoff.io.CamelCase;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Option;
import dev.bakeoff.runner.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON Schema of study files, made from the options so that it cannot fall behind them. */
@CamelCase
final class StudySchema {
  private static final OfType SCALAR = new OfType(List.of("string", "number", "boolean"));
  private static final OfType TEXT_OR_LIST = new OfType(List.of("string", "array"));
  private static final Map<String, String> SERVICES = Map.of("$ref", "#/definitions/services");

  private StudySchema() {}

  private record Document(
      String $schema,
      String title,
      String type,
      boolean additionalProperties,
      Map<String, Object> properties,
      Map<String, Object> definitions) {}

  /** An object that may have only these keys. */
  private record Closed(
      String type,
      boolean additionalProperties,
      Map<String, Object> properties,
      @OmitIfEmpty List<String> required) {
    Closed(Map<String, Object> properties, String... required) {
      this("object", false, properties, List.of(required));
    }
  }

  /** An object whose keys are the user's names, and whose values all have one schema. */
  private record ByName(String type, Object additionalProperties) {
    ByName(Object schemaOfValues) {
      this("object", schemaOfValues);
    }
  }

  private record Property(
      String description, @OmitIfEmpty @Nullable String type, @OmitIfEmpty @Nullable AnyOf items) {}

  private record OfType(List<String> type) {}

  private record AnyOf(List<Object> anyOf) {}

  static String text() {
    Map<String, Object> whole = properties(Kinds.studyFileOptions().keys());
    Map<String, Object> top = new LinkedHashMap<>(whole);
    Map<String, Object> contender = new TreeMap<>(Map.of("services", SERVICES));
    for (ContenderKind kind : Kinds.ALL) {
      Map<String, Object> section = properties(StudyFile.contenderOptions(kind));
      section.forEach((key, schema) -> contender.merge(key, schema, StudySchema::either));
      Object subject = kind.hasOneSubject() ? TEXT_OR_LIST : SCALAR;
      Object main = kind.inputsKey().isPresent() ? TEXT_OR_LIST : subject;
      for (String key : StudyFile.subjectKeys(kind)) {
        contender.put(key, subject);
        section.put(kind.inputsKey().orElse(key), main);
      }
      section.forEach((key, schema) -> top.merge(key, schema, StudySchema::either));
      section.putAll(whole);
      top.put(kind.name(), new AnyOf(List.of(main, new Closed(section))));
    }
    top.put("title", SCALAR);
    top.put(StudyFile.DIRECTORY, SCALAR);
    top.put("parameters", Map.of("type", "object"));
    top.put("services", SERVICES);
    OfType withoutKeys = new OfType(List.of("array", "null"));
    top.put(
        "contenders", new ByName(new AnyOf(List.of(SCALAR, new Closed(contender), withoutKeys))));
    return Json.pretty(
        new Document(
            "http://json-schema.org/draft-07/schema#",
            "A Bakeoff study",
            "object",
            /* additionalProperties= */ false,
            top,
            Map.of("services", new ByName(service()))));
  }

  /** Kinds may give one key different meanings, as they do {@code same-output}. */
  private static Object either(Object one, Object other) {
    return one.equals(other) ? one : new AnyOf(List.of(one, other));
  }

  private static Closed service() {
    Map<String, Object> keys = new TreeMap<>();
    ServiceKeys.DESCRIPTIONS.forEach(
        (key, description) -> keys.put(key, new Property(description, null, null)));
    return new Closed(keys, "start");
  }

  private static AnyOf scalarOrObject(Map<String, Object> properties) {
    return new AnyOf(List.of(SCALAR, new Closed(properties)));
  }

  private static Property property(Option<?> option) {
    return new Property(
        option.help(),
        option.type().isSwitch() ? "boolean" : null,
        option.type().keys().map(table -> scalarOrObject(properties(table.keys()))).orElse(null));
  }

  private static Map<String, Object> properties(Map<String, Option<?>> options) {
    Map<String, Object> properties = new TreeMap<>();
    options.forEach((key, option) -> properties.put(key, property(option)));
    return properties;
  }
}
