package dev.bakeoff.worker;

import java.nio.file.Path;
import java.util.List;

/** What a worker is to work on. */
public interface TaskRequest {
  /**
   * The scratch files that the worker will read. If it fails and one of them is gone, the study
   * stops, since the contender is not at fault.
   */
  default List<Path> scratchInputs() {
    return List.of();
  }
}
