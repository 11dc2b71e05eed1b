package dev.bakeoff.engine;

import dev.bakeoff.model.CaseHeader;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A case that is ready to run, with a contender for each one in its header.
 *
 * @param model null unless the first output seen becomes the one that the others must match
 * @param notice something to tell the user along with the first forecast of the time
 * @param grouped whether it takes each round together with the study's other grouped cases, since
 *     they share what a round needs, such as a process or a layout
 */
public record CaseRun(
    CaseHeader header,
    List<Contender> contenders,
    @Nullable ModelOutput model,
    @Nullable String notice,
    Slicing slicing,
    TrialGuard guard,
    boolean grouped) {
  /** A case whose trials nothing guards. */
  public CaseRun(
      CaseHeader header,
      List<Contender> contenders,
      @Nullable ModelOutput model,
      @Nullable String notice,
      Slicing slicing) {
    this(header, contenders, model, notice, slicing, TrialGuard.NONE, false);
  }

  /** A case that runs in whole trials, and compares no output. */
  public CaseRun(CaseHeader header, List<Contender> contenders, @Nullable String notice) {
    this(header, contenders, null, notice, Slicing.NEVER);
  }

  public CaseRun with(Slicing other) {
    return new CaseRun(header, contenders, model, notice, other, guard, grouped);
  }

  public CaseRun with(CaseHeader other) {
    return new CaseRun(other, contenders, model, notice, slicing, guard, grouped);
  }

  public CaseRun with(TrialGuard other) {
    return new CaseRun(header, contenders, model, notice, slicing, other, grouped);
  }

  public CaseRun inGroup() {
    return new CaseRun(header, contenders, model, notice, slicing, guard, true);
  }

  public CaseRun comparingOutput(boolean compares, ModelOutput with) {
    return new CaseRun(header, contenders, compares ? with : null, notice, slicing, guard, grouped);
  }

  String name(int contender) {
    return header.contenders().get(contender).name();
  }

  boolean comparesOutput() {
    return model != null;
  }

  /** This case with something more around each contender. */
  public CaseRun wrapping(UnaryOperator<Contender> wrapper) {
    return new CaseRun(
        header, contenders.stream().map(wrapper).toList(), model, notice, slicing, guard, grouped);
  }
}
