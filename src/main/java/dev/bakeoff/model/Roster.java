package dev.bakeoff.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who takes part in a case's rounds, as its trials tell it one by one. The engine, the journal's
 * reader and the analysis all follow a case with this, so they agree on who was dropped and when.
 */
public final class Roster {
  private final boolean interleaved;
  private final int[] rounds;
  private final boolean[] dropped;

  public Roster(CaseHeader header) {
    interleaved = header.interleaved();
    rounds = new int[header.contenders().size()];
    dropped = new boolean[rounds.length];
  }

  /** Notes a trial, and returns the round that its contender was due for, unless it is dropped. */
  public Optional<Integer> add(Trial trial) {
    // Trials that were gathered from several runs may still name another run's contenders.
    if (interleaved) {
      trial.outcome().get(Fact.DROPPED).ifPresent(ids -> drop(ids, trial.round() - 1));
    }
    int id = trial.contender();
    Optional<Integer> due = dropped[id] ? Optional.empty() : Optional.of(rounds[id] + 1);
    rounds[id] = trial.round();
    return due;
  }

  /**
   * From the end of this round, exactly these contenders are dropped. One that comes back never
   * makes up the rounds that it missed, since its trials would not have met the same machine.
   */
  public void drop(Collection<Integer> contenders, int round) {
    dropped().forEach(contender -> rounds[contender] = round);
    Arrays.fill(dropped, false);
    contenders.forEach(contender -> dropped[contender] = true);
  }

  public boolean isDropped(int contender) {
    return dropped[contender];
  }

  /** The ids of the dropped contenders, in rising order. */
  public List<Integer> dropped() {
    return IntStream.range(0, dropped.length).filter(this::isDropped).boxed().toList();
  }

  /** How many rounds lie behind a contender that is not dropped, with any that it missed. */
  public int rounds(int contender) {
    return rounds[contender];
  }
}
