package dev.bakeoff.service;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.PeakFootprint;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory and CPU time of a contender's servers, from the end of the warm-up. */
public final class ServerMeter {
  public static final Metric PSS = Metric.bytes("server_pss");
  private static final Metric RSS = Metric.bytes("server_rss").with(Metric.Trait.DETAIL);
  public static final Metric CPU = Metric.seconds("server_cpu_per_request");
  public static final List<String> NAMES = List.of(PSS.name(), RSS.name(), CPU.name());

  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(250);

  private final ServiceGroup servers;
  private @Nullable PeakFootprint memory;
  private Proc.@Nullable Footprint peak;
  private double cpuBefore;
  private boolean sliced;

  ServerMeter(ServiceGroup servers) {
    this.servers = servers;
  }

  void start() {
    cpuBefore = servers.cpuSeconds();
    memory = new PeakFootprint(servers::roots, SAMPLE_INTERVAL);
  }

  void slicesEnded() {
    sliced = true;
    endSampling();
  }

  Outcome withCaveats(Outcome measured) {
    return sliced && measured.has(PSS.name())
        ? measured.withCaveat(
            CaveatCode.SHARED_PAGES.general(
                "In slices the rivals' servers are up too, so server_pss leaves out their share of"
                    + " common pages, such as libraries. Compare memory with --order rounds."))
        : measured;
  }

  /** Takes the last sample of memory, unless that has been done. */
  private void endSampling() {
    if (memory == null) {
      return;
    }
    memory.sample();
    try {
      peak = memory.stop();
      memory = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A command counts as one request. Nothing is known of a trial that never began. */
  Map<Metric, Double> stop(@Nullable Outcome outcome) {
    double cpu = servers.cpuSeconds() - cpuBefore;
    endSampling();
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (peak != null && peak.pss() > 0 && outcome != null && !outcome.values().isEmpty()) {
      values.put(PSS, (double) peak.pss());
      values.put(RSS, (double) peak.rss());
      values.put(CPU, Math.max(0, cpu) / Math.max(1, requests(outcome)));
    }
    return values;
  }

  private static double requests(Outcome outcome) {
    return outcome
        .get(Fact.ALL_REQUESTS)
        .map(Long::doubleValue)
        .orElse(outcome.values().getOrDefault(Metric.REQUESTS, 1.0));
  }
}
