package dev.bakeoff.io;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed JSON value. Asking for the wrong type throws a {@link BadInput} that names the key. */
public record Node(String key, @Nullable Object value) {
  /** A member; absent where there is none, or where this is no object. */
  public Node get(String member) {
    return new Node(member, value instanceof Map<?, ?> map ? map.get(member) : null);
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  public String text() {
    if (value == null || value instanceof Map || value instanceof List) {
      throw expected("text");
    }
    return value.toString();
  }

  public @Nullable String textOrNull() {
    return isPresent() ? text() : null;
  }

  public double number() {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw expected("a number");
  }

  public double numberOr(double fallback) {
    return isPresent() ? number() : fallback;
  }

  public int integer() {
    if (value instanceof Integer number) {
      return number;
    }
    throw expected("a whole number");
  }

  /** The items of an array; none where the value is absent. */
  public List<Node> items() {
    if (value != null && !(value instanceof List)) {
      throw expected("a list");
    }
    List<Node> items = new ArrayList<>();
    if (value instanceof List<?> list) {
      list.forEach(item -> items.add(new Node(key, item)));
    }
    return items;
  }

  /** The members of an object; none where the value is absent. */
  public List<Node> members() {
    if (value != null && !(value instanceof Map)) {
      throw expected("an object");
    }
    List<Node> members = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, member) -> members.add(new Node(String.valueOf(name), member)));
    }
    return members;
  }

  public List<String> texts() {
    return items().stream().map(Node::text).toList();
  }

  public Map<String, String> textsByKey() {
    Map<String, String> texts = new LinkedHashMap<>();
    members().forEach(member -> texts.put(member.key, member.text()));
    return texts.isEmpty() ? Map.of() : texts;
  }

  private BadInput expected(String type) {
    return new BadInput("\"" + key + "\" " + (value == null ? "is missing" : "must be " + type));
  }
}
