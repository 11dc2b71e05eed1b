package dev.bakeoff.profile;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Gives the stacks of one runtime. It reaches a trial's processes through their environment. */
interface Sampler {
  /** Makes each process of its runtime write samples into the sampling's folder. */
  void addTo(Map<String, String> environment, Sampling sampling) throws IOException;

  /** What those processes wrote. They have ended by now. */
  List<Sample> read(Sampling sampling) throws IOException;
}
