package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerLoopTest {
  private record Question(int value) implements TaskRequest {}

  private record Answer(int halfValue) {}

  private static final Task<Question, Answer> HALVE =
      new Task<>("halve", Question.class, Answer.class);

  @TempDir Path dir;

  private static Answer halve(Question request) {
    return switch (request.value()) {
      case 1 -> throw new ArithmeticException("1 is odd");
      case 3 -> throw new StopStudy("the disk is full");
      case 5 -> throw new OutOfMemoryError();
      case 7 -> throw new IllegalStateException("a bug");
      default -> new Answer(request.value() / 2);
    };
  }

  private List<String> serve(String task, int... values) throws IOException {
    List<String> requests = new ArrayList<>();
    for (int value : values) {
      String reply = dir.resolve("reply" + value).toString();
      requests.add(
          Protocol.message(new Protocol.RequestHeader(1, reply, task), new Question(value)));
    }
    WorkerLoop loop = new WorkerLoop("ask for less");
    loop.on(HALVE, WorkerLoopTest::halve);
    loop.expect(ArithmeticException.class, Status.UNSUPPORTED);
    loop.serve(Files.write(dir.resolve("requests"), requests));
    List<String> replies = new ArrayList<>();
    for (int value : values) {
      replies.add(Files.readString(dir.resolve("reply" + value)).replace('"', '\''));
    }
    return replies;
  }

  @Test
  void eachRequestIsAnsweredWhateverTheEarlierOnesThrew() throws IOException {
    assertThat(serve("halve", 1, 3, 5, 8))
        .containsExactly(
            "{'status':'unsupported','reason':'1 is odd','stop_study':false}",
            "{'status':'failed','reason':'the disk is full','stop_study':true}",
            "{'status':'failed','reason':'the worker ran out of memory; ask for"
                + " less','stop_study':false}",
            "{'status':'ok','half_value':4}");
  }

  @Test
  void anUnexpectedExceptionIsAFailureWithItsPlace() throws IOException {
    assertThat(serve("halve", 7).get(0))
        .contains("'failed'", "IllegalStateException: a bug\\nat ", "WorkerLoopTest.halve");
  }

  @Test
  void anUnknownTaskIsAFailure() throws IOException {
    assertThat(serve("double", 2).get(0)).contains("'failed'", "unknown task double");
  }
}
