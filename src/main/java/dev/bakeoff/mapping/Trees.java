package dev.bakeoff.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Typed views of a tree's nodes, and the spelling of paths. */
public final class Trees {
  public static final String ROOT = "$";

  private Trees() {}

  @SuppressWarnings("unchecked")
  public static Map<String, @Nullable Object> map(@Nullable Object node) {
    return (Map<String, @Nullable Object>) requireNonNull(node);
  }

  @SuppressWarnings("unchecked")
  public static List<@Nullable Object> list(@Nullable Object node) {
    return (List<@Nullable Object>) requireNonNull(node);
  }

  /** A copy of a list, with each item changed. */
  public static List<@Nullable Object> mapItems(
      @Nullable Object node, UnaryOperator<@Nullable Object> change) {
    List<@Nullable Object> items = new ArrayList<>(list(node).size());
    list(node).forEach(item -> items.add(change.apply(item)));
    return items;
  }

  /** A copy of an object, with the value of each member changed. */
  public static Map<String, @Nullable Object> mapMembers(
      @Nullable Object node, UnaryOperator<@Nullable Object> change) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    map(node).forEach((key, member) -> members.put(key, change.apply(member)));
    return members;
  }

  public static Number number(@Nullable Object node) {
    return (Number) requireNonNull(node);
  }

  public static String text(@Nullable Object node) {
    return (String) requireNonNull(node);
  }

  public static boolean flag(@Nullable Object node) {
    return (Boolean) requireNonNull(node);
  }

  /** The bytes that a text stands for, where a schema says so: one for each character. */
  public static byte[] bytes(@Nullable Object node) {
    return text(node).getBytes(ISO_8859_1);
  }

  public static String ofBytes(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  public static String ofBytes(ByteBuffer bytes) {
    return new String(
        bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), ISO_8859_1);
  }

  /** A Long where one holds the value. */
  public static Number integer(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Number) value.longValue() : value;
  }

  /** The step of a path that leads to a member. */
  public static String step(String key) {
    return key.matches("[A-Za-z_]\\w{0,60}") ? "." + key : "[" + show(key) + "]";
  }

  /** A value, shortened to a few characters for a message. */
  public static String show(@Nullable Object node) {
    if (node instanceof Map || node instanceof List) {
      return node instanceof Map ? "an object" : "a list";
    }
    if (node instanceof String text) {
      return Json.line(text.length() > 40 ? text.substring(0, 40) + "…" : text);
    }
    return node == null || node instanceof Number || node instanceof Boolean
        ? String.valueOf(node)
        : "a " + node.getClass().getName();
  }
}
