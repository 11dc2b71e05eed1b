package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.binding.SchemaUse;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskRequest;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tasks of a study of formats, each with the records of its request and its reply. */
public final class FormatTasks {
  /** The names of the operations that a worker times. */
  public static final String ENCODING = "encode";

  public static final String DECODING = "decode";
  public static final String CONVERTING = "convert";
  public static final String PARSING = "parse";

  /** A case with a longer operation than this runs in whole trials. */
  public static final double LONGEST_SLICED_SECONDS = 0.1;

  /** Warms the codec up, and times slices on request. Only a worker that offers it is asked. */
  public static final Task<CodecRequest, Task.Done> SLICES =
      new Task<>("slices", CodecRequest.class, Task.Done.class);

  // Every worker does these four, so docs/worker-protocol.md fixes their names and keys.

  /** Checks the round trip, and saves the encoded bytes. */
  public static final Task<CodecRequest, Verified> VERIFY =
      new Task<>("verify", CodecRequest.class, Verified.class);

  /** Warms the codec up, and times it. */
  public static final Task<CodecRequest, Times> TIME =
      new Task<>("time", CodecRequest.class, Times.class);

  /** Decodes the saved bytes once, so that Bakeoff can measure the process's peak memory. */
  public static final Task<CodecRequest, Task.Done> DECODE =
      new Task<>("decode", CodecRequest.class, Task.Done.class);

  /** Only sets the codec up, which gives the memory to compare {@link #DECODE} with. */
  public static final Task<CodecRequest, Task.Done> IDLE =
      new Task<>("idle", CodecRequest.class, Task.Done.class);

  // Only Bakeoff's own JVM worker is asked to do the rest.

  /** Reads a user's file, and saves it as the plain JSON that all workers load. */
  public static final Task<InspectRequest, Inspected> INSPECT =
      new Task<>("inspect", InspectRequest.class, Inspected.class);

  /** Finds the codecs in users' jars. */
  public static final Task<ListRequest, Listed> LIST =
      new Task<>("list", ListRequest.class, Listed.class);

  /** Saves the records in batches, as a document whose records are those batches. */
  public static final Task<BatchRequest, Task.Done> BATCH =
      new Task<>("batch", BatchRequest.class, Task.Done.class);

  /** Reads a schema, fits the data to it, and generates any code. */
  public static final Task<BindRequest, Binder.Bound> BIND =
      new Task<>("bind", BindRequest.class, Binder.Bound.class);

  /** Writes the inferred schema in each schema language. */
  public static final Task<SchemasRequest, Task.Done> SCHEMAS =
      new Task<>("schemas", SchemasRequest.class, Task.Done.class);

  private FormatTasks() {}

  /**
   * The reply to {@link #VERIFY}.
   *
   * @param size a double, since a user's worker may write a whole number as {@code 3.0}
   * @param version the library's version; anything but text is ignored
   * @param slices {@code true} if the worker does {@link #SLICES}; anything else is ignored
   * @param operationSeconds roughly the longer of encoding and decoding, if it is a number
   */
  public record Verified(
      double size,
      @Nullable Object version,
      @Nullable Object slices,
      @Nullable Object operationSeconds) {}

  /** The reply to {@link #TIME}: the seconds and bytes for one pass over all the messages. */
  public record Times(
      double encodeTime,
      double decodeTime,
      @Nullable Double convertTime,
      @Nullable Double parseTime,
      @Nullable Double allocatedBytes) {}

  /**
   * The request of {@link #INSPECT}.
   *
   * @param name what messages call the file
   * @param input the file to read
   * @param data where to save it as plain JSON
   */
  public record InspectRequest(String name, String input, Reading reading, String data)
      implements TaskRequest {}

  /**
   * The reply to {@link #INSPECT}.
   *
   * @param heapBytes roughly what the data takes in a JVM
   * @param records how many records it has; 0 if it is not a list of them
   * @param recordsKey the member that holds the records, or null if the document is their list
   */
  public record Inspected(
      long heapBytes, int records, @Nullable String recordsKey, List<Caveat> caveats) {}

  /** The request of {@link #LIST}. */
  public record ListRequest(List<String> jars) implements TaskRequest {}

  /** The reply to {@link #LIST}: the codecs' names. */
  public record Listed(List<String> codecs) {}

  /** The request of {@link #BATCH}, which is to write the file {@code batches}. */
  public record BatchRequest(String data, @Nullable String recordsKey, int size, String batches)
      implements TaskRequest {}

  /**
   * The request of {@link #BIND}.
   *
   * @param folder a scratch folder to make, for the binding's files
   */
  public record BindRequest(
      SchemaUse use, String data, boolean eachRecord, @Nullable String recordsKey, String folder)
      implements TaskRequest {
    @Override
    public List<Path> scratchInputs() {
      return List.of(Path.of(data));
    }
  }

  /**
   * The request of {@link #SCHEMAS}.
   *
   * @param contender any contender with the layout that the schemas are for
   * @param stem the path of the files to write, without their extensions
   */
  public record SchemasRequest(CodecRequest contender, String stem, List<SchemaLanguage> languages)
      implements TaskRequest {
    @Override
    public List<Path> scratchInputs() {
      return contender.scratchInputs();
    }
  }
}
