package dev.bakeoff.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.codec.Codecs;
import dev.bakeoff.format.codec.Compressor;
import dev.bakeoff.format.schema.AvroSchema;
import dev.bakeoff.format.schema.Inference;
import dev.bakeoff.format.schema.ProtoSchema;
import dev.bakeoff.format.schema.ThriftSchema;
import dev.bakeoff.format.schema.Type;
import dev.bakeoff.format.tree.CannotHold;
import dev.bakeoff.format.tree.Records;
import dev.bakeoff.format.tree.Trees;
import dev.bakeoff.io.Node;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request about one codec. */
final class CodecJob {
  private static final double CHEAP_SECONDS = 0.2;

  private final Node request;
  private final Dataset dataset;
  private final Records records;
  private final boolean eachRecord;
  private final boolean table;
  private final Optional<Codecs.BuiltIn> builtIn;

  CodecJob(Node request, Dataset dataset) {
    this.request = request;
    this.dataset = dataset;
    records = new Records(request.get("records_key").textOrNull());
    eachRecord = request.get("each_record").isTrue();
    table = request.get("layout").text().equals("table");
    builtIn = Codecs.named(request.get("codec").text());
  }

  private List<@Nullable Object> messages() {
    return eachRecord ? records.of(dataset.tree()) : Collections.singletonList(dataset.tree());
  }

  private Type.Struct schema() {
    boolean omitDefaults = request.get("omit_defaults").isTrue();
    return dataset.schema(
        eachRecord + "-" + table + "-" + omitDefaults,
        () ->
            Inference.of(
                table ? Collections.singletonList(records.toTable(dataset.tree())) : messages(),
                eachRecord ? records.path() + "[*]" : Trees.ROOT,
                omitDefaults));
  }

  Codec codec() throws Exception {
    String name = request.get("codec").text();
    Codec codec =
        builtIn.isPresent()
            ? builtIn.get().create().apply(this::schema)
            : JarCodecs.load(request.get("jars").texts()).stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    String compress = request.get("compress").textOrNull();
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
          .apply(request.get("level").integer());
    } catch (LinkageError | AssertionError e) {
      // lz4-java reports a library that does not load as an AssertionError.
      throw new OwnFault(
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
    List<@Nullable Object> messages = messages();
    byte[][] encoded = new byte[messages.size()][];
    for (int i = 0; i < encoded.length; i++) {
      int index = i;
      encoded[i] =
          check.check(
              messages.get(i), () -> eachRecord ? records.path() + "[" + index + "]" : Trees.ROOT);
    }
    return encoded;
  }

  /** Checks the round trip, saves the bytes, and returns their number. */
  long verify() throws Exception {
    long size = 0;
    byte[][] encoded = roundTrip(codec());
    Path file = Path.of(request.get("encoded").text());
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
      throw OwnFault.withScratchFile(file, e);
    }
    return size;
  }

  Map<String, Double> time() throws Exception {
    Codec codec = codec();
    Map<String, Double> figures =
        new CodecTimer(codec, messages().toArray(), roundTrip(codec))
            .run(request.get("warmup_seconds").number(), request.get("measure_seconds").number());
    if (figures.getOrDefault("decode_time", 0.0) < CHEAP_SECONDS) {
      // A codec that keeps state may only go wrong once it has been used for a while.
      roundTrip(codec);
    }
    return figures;
  }

  void decodeOnce() throws Exception {
    Codec codec = codec();
    File file = new File(request.get("encoded").text());
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
      do {
        byte[] message = new byte[eachRecord ? in.readInt() : (int) file.length()];
        // In small pieces, or the JDK would copy it through a native buffer of the same size.
        for (int done = 0; done < message.length; ) {
          done += in.readNBytes(message, done, Math.min(1 << 16, message.length - done));
        }
        CodecTimer.consume(codec.decode(message));
      } while (in.available() > 0);
    }
  }

  /** Writes each schema whose format can hold the data. */
  void writeSchemas() throws IOException {
    Map<String, Function<Type.Struct, String>> languages =
        Map.of(
            ".proto", ProtoSchema::text, ".thrift", ThriftSchema::text, ".avsc", AvroSchema::text);
    for (Map.Entry<String, Function<Type.Struct, String>> language : languages.entrySet()) {
      try {
        Files.writeString(
            Path.of(request.get("stem").text() + language.getKey()),
            language.getValue().apply(schema()));
      } catch (CannotHold e) {
        // That format's contender is reported as unsupported, with this reason.
      }
    }
  }
}
