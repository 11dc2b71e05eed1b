package dev.bakeoff.kind.function.jvm;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/** Tells how far a stream, a buffer or an iterator has been read, without reading from it. */
final class Sources {
  /** What the JDK's buffers and streams over memory call their position. */
  private static final Set<String> POSITIONS = Set.of("position", "pos", "next");

  private Sources() {}

  static boolean isSource(Object value) {
    return isStream(value)
        || value instanceof Buffer
        || value instanceof Enumeration
        || value instanceof Spliterator
        || (value instanceof Iterator && Values.isOfTheJdk(value.getClass()));
  }

  private static boolean isStream(@Nullable Object value) {
    return value instanceof InputStream
        || value instanceof Reader
        || value instanceof RandomAccessFile
        || value instanceof SeekableByteChannel;
  }

  /** A number that falls as it is consumed. One that only wraps another source gives 0. */
  static long remaining(Object source) throws IOException, IllegalAccessException {
    SeekableByteChannel file = fileOf(source);
    Field position = positionOf(source);
    if (file != null) {
      return -file.position();
    }
    if (position != null) {
      return -position.getInt(source);
    }
    if (source instanceof Spliterator<?> items) {
      return items.estimateSize();
    }
    if (source instanceof Enumeration<?> items) {
      return items.hasMoreElements() ? 1 : 0;
    }
    // A Scanner would wait for its stream.
    return source instanceof Iterator<?> items
            && !(source instanceof AutoCloseable)
            && items.hasNext()
        ? 1
        : 0;
  }

  /** Moves its position on by one, even past its end. */
  static void advance(Object source) throws IOException, IllegalAccessException {
    SeekableByteChannel file = fileOf(source);
    Field position = positionOf(source);
    if (file != null) {
      file.position(file.position() + 1);
    } else if (position != null) {
      position.setInt(source, position.getInt(source) + 1);
    }
  }

  static List<Object> wrappedBy(Object source) throws IllegalAccessException {
    List<Object> inner = new ArrayList<>();
    for (Field field : fileOf(source) == null ? fields(source) : List.<Field>of()) {
      Object held = field.get(source);
      // A reader is its own lock.
      if (isStream(held) && held != source) {
        inner.add(held);
      }
    }
    return inner;
  }

  private static @Nullable SeekableByteChannel fileOf(Object source) {
    if (source instanceof FileInputStream stream) {
      return stream.getChannel();
    }
    if (source instanceof RandomAccessFile file) {
      return file.getChannel();
    }
    return source instanceof SeekableByteChannel channel ? channel : null;
  }

  /** A wrapper's position is only that in its own buffer, so it does not count. */
  private static @Nullable Field positionOf(Object source) throws IllegalAccessException {
    if (!wrappedBy(source).isEmpty()) {
      return null;
    }
    return fields(source).stream()
        .filter(field -> field.getType() == int.class && POSITIONS.contains(field.getName()))
        .filter(field -> isStream(source) || source instanceof Buffer)
        .findFirst()
        .orElse(null);
  }

  private static List<Field> fields(Object source) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = source.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields;
  }
}
