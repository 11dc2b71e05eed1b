package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.text.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that settle how a file is read. Where one is null, it is worked out from the file. */
public record Reading(
    @Nullable Syntax syntax,
    @Nullable String encoding,
    TableFlags table,
    boolean noHeader,
    List<String> nulls) {
  public static final Reading AUTOMATIC =
      new Reading(null, null, TableFlags.NONE, false, List.of());
  public static final long LARGEST_BYTES = 1L << 30;
  public static final int DEEPEST = 500;
  static final int LONGEST_NUMBER = 1000;

  /** The kinds of file. */
  public enum Syntax {
    JSON,
    JSONL,
    CSV,
    TSV,
    YAML,
    /** Any file, taken as the bytes that it is. */
    RAW
  }

  public static BadInput tooLarge(String name) {
    return new BadInput(
        name + " is over the limit of 1 GiB, uncompressed; compare on a sample of it");
  }
}
