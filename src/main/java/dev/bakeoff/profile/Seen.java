package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the samplers saw of one trial.
 *
 * @param profile of its CPU time
 * @param waits where a sampler saw it waiting, in any thread
 * @param cpuSeconds the CPU time that the samples stand for, even those that the profile leaves out
 * @param nativeSeconds the part of it that only async-profiler saw
 * @param pids the processes that have samples
 * @param nativeProcesses how many processes async-profiler wrote for, and no other sampler
 */
record Seen(
    Profile profile,
    Profile waits,
    double cpuSeconds,
    double nativeSeconds,
    Set<Long> pids,
    int nativeProcesses) {
  /** With CPU time that is known, though no sampler saw it. */
  Seen plus(Frame frame, double seconds) {
    return new Seen(
        profile.plus(List.of(frame), seconds),
        waits,
        cpuSeconds + seconds,
        nativeSeconds,
        pids,
        nativeProcesses);
  }

  /** A sampler's waits only say where the time lies, since each of many idle threads waits. */
  Profile withWaiting(double seconds) {
    if (waits.total() == 0 || seconds <= 0) {
      return profile.plus(List.of(Frame.WAITING), seconds);
    }
    Map<List<Frame>, Double> shared = new LinkedHashMap<>(waits.seconds());
    double scale = seconds / waits.total();
    shared.replaceAll((stack, time) -> time * scale);
    return Profile.sum(List.of(profile, new Profile(shared)));
  }
}
