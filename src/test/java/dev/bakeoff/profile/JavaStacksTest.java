package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaStacksTest {
  private static final String WORKER =
      "java/lang/Thread.run dev/bakeoff/kind/function/jvm/SnippetServer.serve ";
  private static final String LOOPS = WORKER + "dev/bakeoff/kind/function/jvm/Loops.";
  private static final String JMH =
      "java/lang/Thread.run org/openjdk/jmh/runner/BenchmarkHandler$BenchmarkTask.call"
          + " a/jmh_generated/B_to_json_jmhTest.to_json_AverageTime ";
  private static final String JMH_LOOP =
      JMH + "a/jmh_generated/B_to_json_jmhTest.to_json_avgt_jmhStub ";

  private static List<JavaMethod> methods(String words) {
    return Stream.of(words.split(" "))
        .map(
            it ->
                new JavaMethod(
                    it.substring(0, it.lastIndexOf('.')), it.substring(it.lastIndexOf('.') + 1)))
        .toList();
  }

  private static List<String> names(List<Frame> stack) {
    return stack.stream().map(Frame::name).toList();
  }

  private static List<String> of(String words) {
    return names(JavaStacks.of(methods(words)));
  }

  @ParameterizedTest
  @CsvSource({
    "a/b/Outer$Inner.<init>, Outer$Inner.<init>, a/b/Outer.java, OWN",
    "Main.lambda$parse$12, Main.lambda$parse, Main.java, OWN",
    "a/Sha256$2$1.round2, Sha256$<anonymous>$<anonymous>.round2, a/Sha256.java, OWN",
    "a/ParseKt.parse$lambda-3, ParseKt.parse$lambda, a/ParseKt.java, OWN",
    "a/P$go$$inlined$map$1.emit, P$go$$inlined$map$<anonymous>.emit, a/P.java, OWN",
    "a/Parse$.$anonfun$run$4$adapted, Parse$.$anonfun$run, a/Parse.java, OWN",
    "a/Parse$$anon$3.next, Parse$$anon$<anonymous>.next, a/Parse.java, OWN",
    "a/Größe.maß, Größe.maß, a/Größe.java, OWN",
    "a/Field$Accessor2.get, Field$Accessor2.get, a/Field.java, OWN",
    "java/util/HashMap.get, HashMap.get, java/util/HashMap.java, LIBRARY"
  })
  void aMethodHasANameThatOtherEditsLeaveAlone(
      String method, String name, String file, Frame.Role role) {
    assertThat(JavaStacks.of(methods(method))).containsExactly(new Frame(name, file, 0, role));
  }

  @Test
  void classesThatAreMadeAtRunTimeAreLeftOut() {
    assertThat(
            of(
                "A.main A$$Lambda$14.0x00007f078c000a08.run"
                    + " java/lang/invoke/LambdaForm$MH.0x0800c0.invoke jdk/proxy1/$Proxy7.go"
                    + " jdk/internal/reflect/GeneratedMethodAccessor3.invoke A$$SpringCGLIB$$0.go"
                    + " A.go"))
        .containsExactly("A.main", "A.go");
  }

  @Test
  void aSnippetBeginsWithWhatItCallsAndItsEachIsLeftOut() {
    assertThat(of(LOOPS + "together BakeoffSnippet.$call BakeoffSnippet.fib BakeoffSnippet$P.x"))
        .containsExactly("fib", "P.x");
    assertThat(of(LOOPS + "oneByOne BakeoffSnippet.$call BakeoffSnippet.lambda$$init$0"))
        .containsExactly("<lambda>");
    assertThat(of(LOOPS + "together BakeoffSnippet.$call")).containsExactly("(timed code)");
    assertThat(of(LOOPS + "oneByOne BakeoffSnippet.$each BakeoffSnippet.fib")).isEmpty();
    assertThat(of(WORKER + "java/io/BufferedReader.readLine")).isEmpty();
  }

  @Test
  void aCodecOfBakeoffsIsALibrary() {
    String worker = "dev/bakeoff/worker/WorkerLoop.serve ";
    assertThat(
            JavaStacks.of(
                methods(
                    worker
                        + "dev/bakeoff/kind/format/tasks/CodecOperations.encode"
                        + " dev/bakeoff/kind/format/codec/GsonCodec.encode my/Adapter.write")))
        .extracting(frame -> frame.name() + " " + frame.role())
        .containsExactly("GsonCodec.encode LIBRARY", "Adapter.write OWN");
    assertThat(of(worker + "java/io/BufferedReader.readLine")).isEmpty();
  }

  @Test
  void onlyABenchmarkAndItsOwnThreadsCountInAFork() {
    assertThat(names(JavaStacks.ofJmh(methods(JMH_LOOP + "a/B.to_json a/C.write"))))
        .containsExactly("B.to_json", "C.write");
    assertThat(JavaStacks.ofJmh(methods(JMH_LOOP + "a/B.eachInvocation"))).isEmpty();
    assertThat(JavaStacks.ofJmh(methods(JMH + "a/B.eachIteration"))).isEmpty();
    assertThat(names(JavaStacks.ofJmh(methods("java/lang/Thread.run a/C.help"))))
        .containsExactly("Thread.run", "C.help");
  }
}
