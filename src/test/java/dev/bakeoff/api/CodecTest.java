package dev.bakeoff.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecTest {
  /** A user's compiled codec breaks if one of these changes, or if it has another to implement. */
  @Test
  void theReleasedMethodsStandAndNoOtherMustBeImplemented() {
    assertThat(Stream.of(Codec.class.getMethods()).map(Method::toGenericString))
        .contains(
            "public default java.lang.String dev.bakeoff.api.Codec.name()",
            "public default java.lang.Object dev.bakeoff.api.Codec.convert(java.lang.Object) throws"
                + " java.lang.Exception",
            "public abstract byte[] dev.bakeoff.api.Codec.encode(java.lang.Object) throws"
                + " java.lang.Exception",
            "public abstract java.lang.Object dev.bakeoff.api.Codec.decode(byte[]) throws"
                + " java.lang.Exception");
    assertThat(
            Stream.of(Codec.class.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName))
        .containsExactlyInAnyOrder("encode", "decode");
  }
}
