package dev.bakeoff.report.chart;

import dev.bakeoff.model.Frame;
import dev.bakeoff.report.Breakdowns;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Flame;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Cause;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.stats.StackChange;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An explanation's stacks as a flame graph of bounded size. */
public final class Flames {
  private static final int WIDEST_NAME = 400;

  /** A box with a clear change is kept as if it were this much wider. */
  private static final double WEIGHT_OF_CLEAR = 100;

  /** {@code worth} is never less than a callee's, so a box is kept only with its callers. */
  private record Placed(StackChange box, int depth, double worth) {}

  private final List<Flame.Function> functions = new ArrayList<>();
  private final Map<Frame, Integer> indexes = new HashMap<>();

  private Flames() {}

  public static Flame of(CaseResult result, Explanation explanation, int mostBoxes) {
    Flames flames = new Flames();
    List<Cause> causes = explanation.causes();
    List<Breakdown.Line> lines = Breakdowns.of(result, explanation, causes.size(), 0).lines();
    for (int i = 0; i < Math.min(causes.size(), mostBoxes); i++) {
      Breakdown.Line line = lines.get(i);
      String notes = line.notes().isEmpty() ? "" : ", " + line.notesText();
      flames.indexOf(
          causes.get(i).function(),
          line.change() + " " + line.reach() + notes,
          causes.get(i).change() > 0);
    }
    List<Placed> all = new ArrayList<>();
    explanation.stacks().forEach(box -> place(box, 0, all));
    List<Flame.Box> boxes =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -all.get(i).worth()))
            .limit(mostBoxes)
            .sorted()
            .map(i -> flames.box(all.get(i)))
            .toList();
    return new Flame(
        explanation.whole().baseline(),
        explanation.whole().contender(),
        rounded(explanation.whole().estimate()),
        flames.functions,
        boxes,
        all.size() - boxes.size());
  }

  /** Adds the box and then its callees, and returns its worth. */
  private static double place(StackChange box, int depth, List<Placed> all) {
    int index = all.size();
    double worth = (box.baseline() + box.contender()) * (box.cause() == null ? 1 : WEIGHT_OF_CLEAR);
    all.add(new Placed(box, depth, worth));
    for (StackChange callee : box.callees()) {
      worth = Math.max(worth, place(callee, depth + 1, all));
    }
    all.set(index, new Placed(box, depth, worth));
    return worth;
  }

  private Flame.Box box(Placed placed) {
    StackChange box = placed.box();
    int function = indexOf(box.frame(), null, false);
    return new Flame.Box(
        placed.depth(),
        function,
        rounded(box.baseline()),
        rounded(box.contender()),
        box.cause() != null && functions.get(function).change() != null);
  }

  private int indexOf(Frame frame, @Nullable String change, boolean slower) {
    return indexes.computeIfAbsent(
        frame,
        unused -> {
          functions.add(new Flame.Function(cut(frame.name()), cut(frame.file()), change, slower));
          return functions.size() - 1;
        });
  }

  private static String cut(String text) {
    return Text.cut(Text.printable(text), WIDEST_NAME);
  }

  private static double rounded(double share) {
    return Math.rint(share * 1e6) / 1e6;
  }
}
