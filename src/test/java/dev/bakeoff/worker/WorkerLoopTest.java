package dev.bakeoff.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Status;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerLoopTest {
  private record Question(int value) {}

  private record Answer(int halfValue) {}

  private static final Task<Question, Answer> HALVE =
      new Task<>("halve", Question.class, Answer.class);

  private static Answer halve(Question request) {
    return switch (request.value()) {
      case 1 -> throw new ArithmeticException("1 is odd");
      case 3 -> throw new StopStudy("the disk is full");
      case 5 -> throw new OutOfMemoryError();
      case 7 -> throw new IllegalStateException("a bug");
      default -> new Answer(request.value() / 2);
    };
  }

  private static void allocate(long calls) {
    for (long i = 0; i < calls; i++) {
      Blackhole.consume(new byte[1_000_000]);
    }
  }

  /** The answers after the first line, without their mark. Single quotes stand for double ones. */
  private static List<String> serve(String... requests) throws IOException {
    WorkerLoop loop = new WorkerLoop("ask for less");
    loop.on(HALVE, WorkerLoopTest::halve);
    loop.offer(name -> WorkerLoopTest::allocate, () -> true);
    loop.expect(ArithmeticException.class, Status.UNSUPPORTED);
    ByteArrayOutputStream answers = new ByteArrayOutputStream();
    byte[] lines = String.join("\n", requests).replace('\'', '"').getBytes(UTF_8);
    loop.serve(new ByteArrayInputStream(lines), answers);
    List<String> said =
        answers
            .toString(UTF_8)
            .lines()
            .filter(line -> line.startsWith(Protocol.MARK))
            .map(line -> line.substring(Protocol.MARK.length()).replace('"', '\''))
            .toList();
    assertThat(said.get(0)).isEqualTo("start {'pid':" + ProcessHandle.current().pid() + "}");
    return said.subList(1, said.size());
  }

  private static <R extends Record> R read(String answer, Class<R> type) {
    return Json.read(answer.substring(answer.indexOf(' ')).replace('\'', '"'), type);
  }

  @Test
  void eachRequestIsAnsweredWhateverTheEarlierOnesThrew() throws IOException {
    assertThat(
            serve(
                "halve {'value':1}", "halve {'value':3}", "halve {'value':5}", "halve {'value':8}"))
        .containsExactly(
            "unsupported {'reason':'1 is odd','frames':[],'stop_study':false}",
            "failed {'reason':'the disk is full','frames':[],'stop_study':true}",
            "failed {'reason':'the worker ran out of memory; ask for less','frames':[],"
                + "'stop_study':false}",
            "halve {'half_value':4}");
  }

  @Test
  void anUnexpectedExceptionIsAFailureWithItsPlace() throws IOException {
    assertThat(serve("halve {'value':7}").get(0))
        .startsWith("failed ")
        .contains("IllegalStateException: a bug\\nat ", "WorkerLoopTest.halve");
  }

  @Test
  void anUnknownRequestIsCalledThat() throws IOException {
    assertThat(serve("double {'value':2}")).containsExactly("unknown");
  }

  @Test
  void itMakesTheCallsThatAreAskedForAndCountsWhatTheyAllocate() throws IOException {
    List<String> answers = serve("time allocate 20", "state");
    assertThat(read(answers.get(0), Protocol.Timed.class).allocatedBytes())
        .isCloseTo(2e7, within(5e5));
    assertThat(read(answers.get(1), Protocol.State.class).helpers()).isTrue();
  }
}
