package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.ObjectCodec;
import dev.bakeoff.worker.Blackhole;
import dev.bakeoff.worker.WorkerLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be timed of a codec. One call of an operation covers every message once. */
final class CodecOperations {
  /** Writing this many bytes takes far longer than reading the clock. */
  private static final int BYTES_BETWEEN_READINGS = 8192;

  private final Codec codec;
  private final @Nullable Object[] messages;
  private final byte[][] encoded;

  CodecOperations(Codec codec, @Nullable Object[] messages, byte[][] encoded) {
    this.codec = codec;
    this.messages = messages;
    this.encoded = encoded;
  }

  List<byte[]> encoded() {
    return Arrays.asList(encoded);
  }

  WorkerLoop.Operation named(String name) {
    return switch (name) {
      case FormatTasks.ENCODING -> this::encode;
      case FormatTasks.DECODING -> this::decode;
      case FormatTasks.CONVERTING -> this::convert;
      case FormatTasks.WRITING -> new Writing();
      case FormatTasks.PARSING -> this::parse;
      default -> throw new IllegalArgumentException("no operation is named " + name);
    };
  }

  /** The parts of encoding and decoding that this codec has. */
  FormatTasks.Parts parts(boolean generated) throws Exception {
    List<String> parts = new ArrayList<>();
    if (converts()) {
      parts.add(FormatTasks.CONVERTING);
    }
    if (generated) {
      parts.add(FormatTasks.WRITING);
    }
    if (parses()) {
      parts.add(FormatTasks.PARSING);
    }
    return new FormatTasks.Parts(parts);
  }

  /** A codec that needs no objects of its own returns the very tree that it was given. */
  @SuppressWarnings("ReferenceEquality")
  private boolean converts() throws Exception {
    return codec.convert(messages[0]) != messages[0];
  }

  private boolean parses() {
    return (codec instanceof Pipeline pipeline ? pipeline.codec() : codec) instanceof ObjectCodec;
  }

  private void parse(long calls) throws Exception {
    for (long i = 0; i < calls; i++) {
      for (byte[] message : encoded) {
        Blackhole.consume(
            codec instanceof Pipeline pipeline
                ? pipeline.parse(message)
                : ((ObjectCodec) codec).parse(message));
      }
    }
  }

  private void convert(long calls) throws Exception {
    for (long i = 0; i < calls; i++) {
      for (Object message : messages) {
        Blackhole.consume(codec.convert(message));
      }
    }
  }

  private void encode(long calls) throws Exception {
    for (long i = 0; i < calls; i++) {
      for (Object message : messages) {
        Blackhole.consume(codec.encode(codec.convert(message)));
      }
    }
  }

  private void decode(long calls) throws Exception {
    for (long i = 0; i < calls; i++) {
      for (byte[] message : encoded) {
        Blackhole.consume(codec.decode(message));
      }
    }
  }

  /**
   * Writes objects that were built while the clock stood still. Each is written only once, since
   * Protocol Buffers remembers a message's size, which an application has to work out every time.
   */
  private final class Writing implements WorkerLoop.Operation {
    private final long callsAtOnce =
        1 + BYTES_BETWEEN_READINGS / Arrays.stream(encoded).mapToLong(one -> one.length + 1).sum();
    private long untimed;

    @Override
    public void repeat(long calls) throws Exception {
      untimed = 0;
      for (long left = calls; left > 0; left -= callsAtOnce) {
        long start = System.nanoTime();
        @Nullable Object[] objects =
            new Object[(int) Math.min(left, callsAtOnce) * messages.length];
        for (int i = 0; i < objects.length; i++) {
          objects[i] = codec.convert(messages[i % messages.length]);
        }
        untimed += System.nanoTime() - start;
        for (Object object : objects) {
          Blackhole.consume(codec.encode(object));
        }
      }
    }

    @Override
    public long untimedNanos() {
      return untimed;
    }
  }
}
