package dev.bakeoff.kind.load.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.text.BadInput;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.net.BindException;
import java.net.SocketException;
import org.junit.jupiter.api.Test;

class TroublesTest {
  @Test
  void theClientsLimitsAreItsOwnFault() {
    assertThat(Troubles.ownFault(new SocketException("Too many open files"), false))
        .containsInstanceOf(BadInput.class);
    assertThat(Troubles.ownFault(new BindException("Cannot assign requested address"), true))
        .containsInstanceOf(BadInput.class);
    assertThat(Troubles.ownFault(new DecoderException(new OutOfMemoryError()), true))
        .containsInstanceOf(BadInput.class);
  }

  @Test
  void aBugInADriverIsItsOwnFault() {
    assertThat(Troubles.ownFault(new IndexOutOfBoundsException(), true))
        .containsInstanceOf(IllegalStateException.class);
  }

  @Test
  void aLostConnectionOrAbsentIpv6IsNot() {
    assertThat(Troubles.ownFault(new IOException("Connection reset by peer"), true)).isEmpty();
    assertThat(
            Troubles.ownFault(
                new BindException("Cannot assign requested address: /[::1]:80"), false))
        .isEmpty();
  }
}
