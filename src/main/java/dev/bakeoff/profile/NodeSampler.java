package dev.bakeoff.profile;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Node's own profiler. A script that each thread loads first starts it, and saves its samples as
 * PID-THREAD.node-saved. Until then that file ends in "begun".
 */
final class NodeSampler implements Sampler {
  private static final String VARIABLE = "NODE_OPTIONS";
  private static final String HOOK = "node_sampler.cjs";

  /** The end of a main thread's file. A worker thread that is lost counts among the pool's. */
  private static final String UNSAVED = "-0.node-begun";

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);
  private static final int MOST_LOOKS = 300;

  /** Native stacks do not name JavaScript's functions, so only this share of them is let pass. */
  private static final double MOST_MISSED = 0.1;

  @Override
  public void addTo(Map<String, String> environment, Sampling sampling) throws IOException {
    Path folder = sampling.folder();
    for (String name : List.of(HOOK, "node_stacks.cjs")) {
      Files.writeString(folder.resolve(name), Resources.text(NodeSampler.class, name));
    }
    Files.writeString(folder.resolve("node-interval"), String.valueOf(sampling.intervalMicros()));
    String quoted = folder.resolve(HOOK).toString().replace("\\", "\\\\").replace("\"", "\\\"");
    String users =
        environment.getOrDefault(VARIABLE, OsText.userEnvironment().getOrDefault(VARIABLE, ""));
    // It comes first, so that what the user preloads is sampled too.
    environment.put(VARIABLE, ("--require \"" + quoted + "\" " + users).strip());
  }

  /** Says what to do if a fair part of the time is in a Node that only async-profiler saw. */
  static Optional<String> missed(Profile profile) {
    Profile inNode =
        profile.mapped(
            stack ->
                stack.stream().anyMatch(frame -> frame.name().equals("node::Start"))
                    ? stack
                    : List.of());
    return Optional.of(
            "Node ran without its sampler, which gets in through NODE_OPTIONS. Set that with --env,"
                + " or add to it as in NODE_OPTIONS=\"$NODE_OPTIONS FLAG\".")
        .filter(advice -> inNode.total() > MOST_MISSED * profile.total());
  }

  /** Has the servers save their samples now, so that it does not matter how they are stopped. */
  static void awaitSaved(Sampling sampling) {
    Path folder = sampling.folder();
    if (!isSampling(folder)) {
      return;
    }
    try {
      Files.writeString(folder.resolve("node-enough"), "");
    } catch (IOException e) {
      throw OwnFault.cannot("keep samples in " + folder + " ($TMPDIR)", e);
    }
    for (int looks = 0; looks < MOST_LOOKS && isSampling(folder); looks++) {
      sampling.context().interruption().sleep(BETWEEN_LOOKS);
    }
  }

  private static boolean isSampling(Path folder) {
    return Proc.list(folder.toString()).stream().anyMatch(name -> name.endsWith(UNSAVED));
  }

  @Override
  public List<Sample> read(Sampling sampling) throws IOException {
    Map<Long, List<NodeThread>> processes = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(sampling.folder(), "*.node-*")) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        long pid = Long.parseLong(name.substring(0, name.indexOf('-')));
        if (name.endsWith("-saved")) {
          processes
              .computeIfAbsent(pid, unused -> new ArrayList<>())
              .add(new NodeThread(pid, Json.read(Files.readString(file), NodeThread.Saved.class)));
        } else if (name.endsWith(UNSAVED)) {
          throw new IOException(
              "a Node process was killed, or still ran, before it had saved them. Let each process"
                  + " exit by itself");
        }
      }
    }
    List<Sample> samples = new ArrayList<>();
    for (List<NodeThread> threads : processes.values()) {
      List<String> sampled = threads.stream().map(NodeThread::id).toList();
      for (NodeThread thread : threads) {
        samples.addAll(thread.samples());
        samples.addAll(thread.threadsOtherThan(sampled));
      }
    }
    return samples;
  }
}
