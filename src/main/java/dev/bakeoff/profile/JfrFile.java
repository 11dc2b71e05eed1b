package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;
import org.jspecify.annotations.Nullable;

/** Reads one of async-profiler's recordings in the format of Java's Flight Recorder. */
public final class JfrFile {
  private static final int HEADER_BYTES = 68;

  /** The place in the header of the constants' offset, which is 0 until the recording ends. */
  private static final int CONSTANTS_AT = 16;

  /** The frame types from the first of these to the last are native, C++ and the kernel's. */
  private static final int FIRST_NATIVE_TYPE = 3;

  private static final int LAST_NATIVE_TYPE = 5;

  /** A program or library that the process had loaded. The reader makes it by reflection. */
  public static final class Loaded extends Event {
    private final String path;

    public Loaded(JfrReader reader) {
      super(reader.getVarlong(), 0, 0);
      path = reader.getString();
    }
  }

  private final JfrReader reader;
  private final Map<String, String> paths = new HashMap<>();
  private final Map<Integer, List<Symbol>> stacks = new HashMap<>();

  private JfrFile(JfrReader reader) {
    this.reader = reader;
  }

  /**
   * Its samples of CPU time and of allocation. It has none if its process ended too abruptly.
   *
   * @param secondsEach the CPU time that one sample stands for
   */
  static List<Recorded> read(Path file, long pid, double secondsEach) throws IOException {
    return read(file, pid, it -> it instanceof AllocationSample ? it.value() : secondsEach);
  }

  /** Those of its samples to which {@code weight} gives any. */
  static List<Recorded> read(Path file, long pid, ToDoubleFunction<Event> weight)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    if (bytes.limit() < HEADER_BYTES || bytes.getLong(CONSTANTS_AT) == 0) {
      return List.of();
    }
    try (JfrReader reader = new JfrReader(bytes)) {
      return new JfrFile(reader).samples(pid, weight);
    } catch (RuntimeException e) {
      throw new IOException(file.getFileName() + " is damaged", e);
    }
  }

  private List<Recorded> samples(long pid, ToDoubleFunction<Event> weight) throws IOException {
    reader.registerEvent("jdk.NativeLibrary", Loaded.class);
    List<Event> events = reader.readAllEvents();
    for (Event event : events) {
      if (event instanceof Loaded loaded) {
        paths.put(Binaries.nameOf(loaded.path), loaded.path);
      }
    }
    List<Recorded> samples = new ArrayList<>();
    // A forked child that exits writes its parent's latest samples into this file once more.
    Set<List<Long>> seen = new HashSet<>();
    for (Event event : events) {
      if ((event instanceof ExecutionSample || event instanceof AllocationSample)
          && weight.applyAsDouble(event) > 0
          && seen.add(List.of(event.time, (long) event.tid))) {
        String thread = reader.threads.get(event.tid);
        samples.add(
            new Recorded(
                pid,
                thread == null ? "" : thread,
                Instant.EPOCH.plusNanos(reader.eventTimeToNanos(event.time)),
                stacks.computeIfAbsent(event.stackTraceId, this::stack),
                weight.applyAsDouble(event)));
      }
    }
    return samples;
  }

  private List<Symbol> stack(int id) {
    StackTrace trace = reader.stackTraces.get(id);
    List<Symbol> stack = new ArrayList<>();
    for (int i = trace == null ? -1 : trace.methods.length - 1; i >= 0; i--) {
      MethodRef method = reader.methods.get(trace.methods[i]);
      ClassRef type = reader.classes.get(method.cls);
      String owner = type == null ? "" : text(reader.symbols.get(type.name));
      String name = text(reader.symbols.get(method.name));
      // A Java method that is declared native has the first of the native types, but a signature.
      boolean isJava =
          trace.types[i] < FIRST_NATIVE_TYPE
              || trace.types[i] > LAST_NATIVE_TYPE
              || !text(reader.symbols.get(method.sig)).endsWith(")L;");
      stack.add(
          isJava && !owner.isEmpty()
              ? new Symbol(owner, name, true)
              : Symbol.ofNative(paths.getOrDefault(owner, owner), name));
    }
    return stack;
  }

  private static String text(byte @Nullable [] symbol) {
    return symbol == null ? "" : new String(symbol, UTF_8);
  }
}
