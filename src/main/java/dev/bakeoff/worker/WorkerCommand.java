package dev.bakeoff.worker;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to start a worker.
 *
 * @param words the program and its arguments, to which the path of the request is added
 * @param directory its working folder
 * @param timeout how long one process may run, or null for no limit
 */
public record WorkerCommand(List<String> words, Path directory, @Nullable Duration timeout) {}
