package dev.bakeoff.kind.format.tasks;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.CodecSchema;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.schema.Type;
import dev.bakeoff.kind.format.tree.CannotHold;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.kind.format.tree.Messages;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.worker.Blackhole;
import dev.bakeoff.worker.StopStudy;
import dev.bakeoff.worker.Task;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Does the tasks that concern one codec on one input. */
final class CodecJob {
  /** If decoding is quicker than this, the round trip is checked again after timing. */
  private static final double CHEAP_SECONDS = 0.2;

  private final CodecRequest request;
  private final Dataset dataset;

  /** Where the records are in one message, for the table layout. */
  private final Records records;

  private final boolean eachRecord;
  private final boolean table;
  private final Optional<Codecs.BuiltIn> builtIn;

  CodecJob(CodecRequest request, Dataset dataset) {
    this.request = request;
    this.dataset = dataset;
    records = new Records(request.eachRecord() ? null : request.recordsKey());
    eachRecord = request.eachRecord();
    table = request.layout() == Layout.TABLE;
    builtIn = Codecs.named(request.codec());
  }

  private Messages messages() {
    return Messages.of(request.raw() ? dataset.bytes() : dataset.tree(), request.separateRecords());
  }

  private Type.Struct schema() {
    boolean omitDefaults = request.omitDefaults();
    return dataset.schema(
        eachRecord + "-" + table + "-" + omitDefaults,
        () -> {
          Messages messages = messages();
          List<@Nullable Object> trees = new ArrayList<>(messages.trees());
          if (table) {
            trees.replaceAll(records::toTable);
          }
          return Inference.of(trees, messages.path(), omitDefaults);
        });
  }

  private Codec plainCodec() throws Exception {
    if (request.raw()) {
      return new RawBytes();
    }
    if (builtIn.isEmpty()) {
      return JarCodecs.load(request.jars()).stream()
          .filter(each -> each.name().equals(request.codec()))
          .findFirst()
          .orElseThrow();
    }
    return builtIn
        .get()
        .create(
            new CodecSchema() {
              @Override
              public Type.Struct inferred() {
                return schema();
              }

              @Override
              public @Nullable Binding binding() {
                return request.binding();
              }
            });
  }

  private Codec codec() throws Exception {
    Codec codec = plainCodec();
    String compress = request.compress();
    Compressor compressor = compress == null ? null : compressor(compress);
    return table || compressor != null
        ? new Pipeline(table ? records : null, codec, compressor)
        : codec;
  }

  private Compressor compressor(String name) {
    try {
      return Compressor.Choice.parse(name)
          .algorithm()
          .create()
          .apply(requireNonNull(request.level()));
    } catch (LinkageError | AssertionError e) {
      // lz4-java reports a library that does not load as an AssertionError.
      throw new StopStudy(
          "--compress "
              + name
              + ": its native library does not load on this machine ("
              + System.getProperty("os.name")
              + " on "
              + System.getProperty("os.arch")
              + "); leave it out, or check that "
              + System.getProperty("java.io.tmpdir")
              + " has room and may hold programs");
    }
  }

  private byte[][] roundTrip(Codec codec) throws Exception {
    RoundTripCheck check = new RoundTripCheck(codec, builtIn.orElse(null));
    Messages messages = messages();
    byte[][] encoded = new byte[messages.trees().size()][];
    for (int i = 0; i < encoded.length; i++) {
      int index = i;
      encoded[i] = check.check(messages.trees().get(i), () -> messages.pathOf(index));
    }
    return encoded;
  }

  /** Checks the round trip, saves the bytes, and replies with their number. */
  FormatTasks.Verified verify() throws Exception {
    long size = 0;
    Codec codec = codec();
    byte[][] encoded = roundTrip(codec);
    Path file = Path.of(request.encoded());
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (byte[] message : encoded) {
        if (eachRecord) {
          out.writeInt(message.length);
        }
        out.write(message);
        size += message.length;
      }
    } catch (IOException e) {
      throw StopStudy.cannotUse(file, e);
    }
    Double operationSeconds =
        request.slicesWanted()
            ? new CodecTimer(codec, messages().trees().toArray(), encoded).roughOperationSeconds()
            : null;
    return new FormatTasks.Verified(size, null, true, operationSeconds);
  }

  FormatTasks.Times time() throws Exception {
    Codec codec = codec();
    FormatTasks.Times times =
        new CodecTimer(codec, messages().trees().toArray(), roundTrip(codec)).run(request);
    if (times.decodeTime() < CHEAP_SECONDS) {
      // A codec that keeps state may only go wrong once it has been used for a while.
      roundTrip(codec);
    }
    return times;
  }

  Task.Done serveSlices() throws Exception {
    Codec codec = codec();
    new CodecTimer(codec, messages().trees().toArray(), roundTrip(codec)).serveSlices(request);
    // A codec that keeps state may only go wrong once it has been used for a while.
    roundTrip(codec);
    return new Task.Done();
  }

  Task.Done setUpOnly() throws Exception {
    codec();
    return new Task.Done();
  }

  Task.Done decodeOnce() throws Exception {
    Codec codec = codec();
    File file = new File(request.encoded());
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
      do {
        byte[] message = new byte[eachRecord ? in.readInt() : (int) file.length()];
        // One large read would go through a native buffer of the same size, which would count in
        // the peak memory.
        for (int done = 0; done < message.length; ) {
          done += in.readNBytes(message, done, Math.min(1 << 16, message.length - done));
        }
        Blackhole.consume(codec.decode(message));
      } while (in.available() > 0);
    }
    return new Task.Done();
  }

  /** Writes each schema whose format can hold the data. */
  Task.Done writeSchemas(String stem, List<SchemaLanguage> languages) throws IOException {
    for (SchemaLanguage language : languages) {
      try {
        Files.writeString(Path.of(stem + language.extension()), language.text(schema()));
      } catch (CannotHold e) {
        // That format's contender is reported as unsupported, with this reason.
      }
    }
    return new Task.Done();
  }
}
