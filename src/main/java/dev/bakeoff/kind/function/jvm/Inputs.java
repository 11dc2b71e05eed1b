package dev.bakeoff.kind.function.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what a snippet's variables hold; {@code Look} describes the summaries. Each part has a
 * number, by which it is known from one look to the next.
 */
final class Inputs {
  private static final Pattern CLASS_NAME = Pattern.compile("[A-Za-z_][\\w$/]*");

  private final Class<?> snippet;
  private final List<Class<?>> named;
  private final long mostParts;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final IdentityHashMap<Object, Integer> identities = new IdentityHashMap<>();
  private final Map<Integer, Object> parts = new HashMap<>();
  private final Deque<Part> waiting = new ArrayDeque<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<String> lines = new ArrayList<>();

  private record Part(int number, String name, Object value) {}

  Inputs(Class<?> snippet, long mostParts) throws IOException {
    this.snippet = snippet;
    this.named = classesNamedBy(snippet);
    this.mostParts = mostParts;
  }

  /** The user's classes that it uses, whose static fields are its inputs too. */
  private static List<Class<?>> classesNamedBy(Class<?> snippet) throws IOException {
    String file = "/" + snippet.getName().replace('.', '/') + ".class";
    String bytes;
    try (InputStream in = requireNonNull(snippet.getResourceAsStream(file))) {
      bytes = new String(in.readAllBytes(), ISO_8859_1);
    }
    List<Class<?>> classes = new ArrayList<>();
    for (String word : CLASS_NAME.matcher(bytes).results().map(MatchResult::group).toList()) {
      if (snippet.getResource("/" + word + ".class") != null) {
        try {
          classes.add(Class.forName(word.replace('/', '.'), false, snippet.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError e) {
          // A word of some text may be a file's name by chance.
        }
      }
    }
    classes.removeIf(type -> Values.isOfTheJdk(type) || type == snippet || type == Sink.class);
    return classes;
  }

  List<String> look() throws ReflectiveOperationException {
    lines.clear();
    seen.clear();
    for (Map.Entry<String, @Nullable Object> variable : fields(snippet, null).entrySet()) {
      String name = variable.getKey();
      Object value = variable.getValue();
      if (isScalar(value)) {
        note(number(name), "fields", 1, token(value), token(value), name);
      }
      add(name, name, value);
    }
    named.forEach(type -> add(type.getName(), type.getSimpleName(), type));
    while (!waiting.isEmpty()) {
      Part part = waiting.remove();
      parts.put(part.number, part.value);
      try {
        examine(part);
      } catch (IOException | RuntimeException | NoClassDefFoundError e) {
        // An object is free to refuse being looked at, and another thread may change it.
      }
    }
    return lines;
  }

  private void examine(Part part) throws ReflectiveOperationException, IOException {
    Object value = part.value;
    if (value instanceof Class<?> type) {
      if (named.contains(type)) {
        members(part, "fields", fields(type, null));
      }
    } else if (value.getClass().isArray()) {
      items(part, "sequence", asList(value));
    } else if (value instanceof Collection<?> items && isOpenlyStored(value)) {
      items(part, value instanceof List ? "sequence" : "collection", asList(items.toArray()));
    } else if (value instanceof Map<?, ?> map && isOpenlyStored(value)) {
      members(part, "collection", map);
    } else if (value instanceof AtomicReference<?> reference) {
      add(part.number + ".get()", part.name, reference.get());
    } else if (value instanceof Optional<?> optional) {
      add(part.number + ".get()", part.name, optional.orElse(null));
    } else if (Sources.isSource(value)) {
      note(part.number, "source", Sources.remaining(value), 0, 0, part.name);
      Sources.wrappedBy(value).forEach(inner -> add(null, part.name, inner));
    } else if (!(value instanceof Thread) && !Values.isOfTheJdk(value.getClass())) {
      members(part, "fields", fields(value.getClass(), value));
    }
  }

  /** Another library's collection may compute or fetch its items, so it goes by its fields. */
  private static boolean isOpenlyStored(Object container) {
    Class<?> type = container.getClass();
    while (!Values.isOfTheJdk(type)) {
      type = type.getSuperclass();
    }
    return !Modifier.isAbstract(type.getModifiers())
        && type != Object.class
        && type != WeakHashMap.class;
  }

  private void items(Part part, String kind, List<?> items) {
    long ordered = 0;
    long unordered = 0;
    for (Object item : items) {
      long token = token(item);
      ordered = mix(ordered + token);
      unordered += token;
      add(null, part.name, item);
    }
    ordered = kind.equals("sequence") ? ordered : unordered;
    note(part.number, kind, items.size(), ordered, unordered, part.name);
  }

  /** A member that is no scalar has a summary of its own, so it may be replaced by its equal. */
  private void members(Part part, String kind, Map<?, ?> members) {
    long digest = 0;
    for (Map.Entry<?, ?> member : members.entrySet()) {
      Object key = member.getKey();
      Object value = member.getValue();
      digest += mix(token(key) + (isScalar(value) ? mix(token(value)) : 0));
      if (!isScalar(value) && seen.size() < mostParts) {
        String label = isScalar(key) ? "." + key : "";
        add(label.isEmpty() ? null : part.number + label, part.name + label, value);
      }
    }
    note(part.number, kind, members.size(), digest, digest, part.name);
  }

  /** The fields of an object, or without one the static fields of its class. */
  private static Map<String, @Nullable Object> fields(Class<?> type, @Nullable Object owner)
      throws IllegalAccessException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Class<?> level = type;
        level != null && !Values.isOfTheJdk(level);
        level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) == (owner == null)) {
          field.setAccessible(true);
          fields.put(field.getName(), field.get(owner));
        }
      }
    }
    return fields;
  }

  /** Without a key, only its identity tells it from the others. */
  private void add(@Nullable String key, String name, @Nullable Object value) {
    if (value != null && !isScalar(value) && seen.size() < mostParts && seen.add(value)) {
      waiting.add(
          key == null
              ? new Part(number("#" + identity(value)), name + "[*]", value)
              : new Part(number(key), name, value));
    }
  }

  private void note(int number, String kind, long size, long ordered, long unordered, String name) {
    String shown = name.substring(0, Math.min(name.length(), 200)).replaceAll("\\s|\\p{Cs}", " ");
    lines.add(number + " " + kind + " " + size + " " + ordered + " " + unordered + " " + shown);
  }

  private int number(String key) {
    return numbers.computeIfAbsent(key, unused -> numbers.size());
  }

  private int identity(Object value) {
    return identities.computeIfAbsent(value, unused -> identities.size());
  }

  private static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Enum
        || (value instanceof Number && Values.isOfTheJdk(value.getClass()));
  }

  private static long token(@Nullable Object value) {
    if (value instanceof Number number && isScalar(value)) {
      // An atomic counter's hash code does not follow its value.
      return mix(Double.doubleToLongBits(number.doubleValue()) + mix(number.longValue()));
    }
    return mix(
        value != null && isScalar(value) ? value.hashCode() : System.identityHashCode(value));
  }

  private static long mix(long bits) {
    long product = (bits ^ (bits >>> 31)) * 0x9e3779b97f4a7c15L + 1;
    return product ^ (product >>> 29);
  }

  /** A view of any array, which writes through. */
  private static List<@Nullable Object> asList(Object array) {
    if (array instanceof Object[] objects) {
      return Arrays.asList(objects);
    }
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return Array.get(array, index);
      }

      @Override
      public Object set(int index, @Nullable Object item) {
        Object old = get(index);
        Array.set(array, index, item);
        return old;
      }

      @Override
      public int size() {
        return Array.getLength(array);
      }
    };
  }

  /** Changes a part a little, if it can be changed. */
  void disturb(int number) throws ReflectiveOperationException, IOException {
    Object value = requireNonNull(parts.get(number));
    if (value.getClass().isArray()) {
      repeatAnItem(asList(value));
    } else if (value instanceof Collection || value instanceof Map) {
      Collection<?> items = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
      if (!items.isEmpty() && !(items instanceof List<?> list && repeatAnItem(list))) {
        Iterator<?> first = items.iterator();
        first.next();
        first.remove();
      }
    } else if (Sources.isSource(value)) {
      Sources.advance(value);
    }
  }

  /** Puts an item that differs from the first in its place. Returns false if there is none. */
  private static <T extends @Nullable Object> boolean repeatAnItem(List<T> items) {
    for (T item : items) {
      if (token(item) != token(items.get(0))) {
        items.set(0, item);
        return true;
      }
    }
    return false;
  }
}
