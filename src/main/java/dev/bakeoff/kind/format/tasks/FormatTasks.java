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
  public static final String WRITING = "write";
  public static final String PARSING = "parse";

  // Any worker may be asked the next five, so docs/worker-protocol.md fixes their words and keys.

  /** Sets a codec up, without loading the data. The four after it are about that codec. */
  public static final Task<CodecRequest, Opened> OPEN =
      new Task<>("open", CodecRequest.class, Opened.class);

  /** Checks the round trip, and keeps the messages and their bytes for the operations. */
  public static final String VERIFY = "verify";

  /** Names the parts of encoding and decoding that can be timed too. */
  public static final String PARTS = "parts";

  /** Writes the bytes that {@link #VERIFY} made. */
  public static final String SAVE = "save";

  /** Decodes the saved bytes once, so that Bakeoff can read the process's peak memory. */
  public static final String RESTORE = "restore";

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

  /** The reply to {@link #OPEN}: the library's version, if it tells one. */
  public record Opened(@Nullable String version) {}

  /**
   * The reply to {@link #VERIFY}.
   *
   * @param size a double, since a user's worker may write a whole number as {@code 3.0}
   */
  public record Verified(double size) {}

  /** The reply to {@link #PARTS}. */
  public record Parts(List<String> operations) {}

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
