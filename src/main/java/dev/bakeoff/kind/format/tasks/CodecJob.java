package dev.bakeoff.kind.format.tasks;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.CodecSchema;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.kind.format.tree.Messages;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.mapping.Type;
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
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Does the tasks that concern one codec on one input. */
final class CodecJob {
  private final CodecRequest request;
  private final Dataset dataset;

  /** Where the records are in one message, for the table layout. */
  private final Records records;

  private final boolean eachRecord;
  private final boolean table;
  private final Optional<Codecs.BuiltIn> builtIn;
  private @Nullable Codec opened;
  private @Nullable CodecOperations operations;
  private long threadsBeforeOpening;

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

  FormatTasks.Opened open() throws Exception {
    threadsBeforeOpening = threadsStarted();
    opened = codec();
    return new FormatTasks.Opened(null);
  }

  private static long threadsStarted() {
    return ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
  }

  /** Bakeoff's own codecs work on one thread, though their libraries may start idle ones. */
  boolean hasHelpers() {
    return !request.raw() && builtIn.isEmpty() && threadsStarted() > threadsBeforeOpening;
  }

  FormatTasks.Verified verify() throws Exception {
    // The heap has no room for the bytes of an earlier check beside the new ones.
    operations = null;
    Codec codec = requireNonNull(opened);
    RoundTripCheck check = new RoundTripCheck(codec, builtIn.orElse(null));
    Messages messages = messages();
    byte[][] encoded = new byte[messages.trees().size()][];
    long size = 0;
    for (int i = 0; i < encoded.length; i++) {
      int index = i;
      encoded[i] = check.check(messages.trees().get(i), () -> messages.pathOf(index));
      size += encoded[i].length;
    }
    operations = new CodecOperations(codec, messages.trees().toArray(), encoded);
    return new FormatTasks.Verified(size);
  }

  FormatTasks.Parts parts() throws Exception {
    return operations().parts(builtIn.isPresent() && request.codec().endsWith(Codecs.GENERATED));
  }

  CodecOperations operations() {
    return requireNonNull(operations, "the codec has not been verified");
  }

  Task.Done save() {
    Path file = Path.of(request.encoded());
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (byte[] message : operations().encoded()) {
        if (eachRecord) {
          out.writeInt(message.length);
        }
        out.write(message);
      }
    } catch (IOException e) {
      throw StopStudy.cannotUse(file, e);
    }
    return new Task.Done();
  }

  Task.Done restore() throws Exception {
    Codec codec = requireNonNull(opened);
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
