package dev.bakeoff.load.driver;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.process.net.NetworkLibraries;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.util.ResourceLeakDetector;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/**
 * The system's way to wait on many sockets: epoll where it works, unless {@code
 * BAKEOFF_TRANSPORT=nio}. Not io_uring: in Netty 4.2.21, stopping its event loop can corrupt the
 * native heap, and each trial stops one.
 */
public enum Transport {
  EPOLL,
  NIO;

  public static final Transport BEST = choose();

  /** Netty reads its settings once, so this comes before the first buffer is made. */
  public static void initialise() {
    requireNonNull(BEST);
  }

  private static Transport choose() {
    NetworkLibraries.configure();
    // Netty's own safety checks; the drivers only go through its codecs.
    System.setProperty("io.netty.buffer.checkAccessible", "false");
    System.setProperty("io.netty.jfr.enabled", "false");
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    return !"nio".equals(System.getenv("BAKEOFF_TRANSPORT")) && Epoll.isAvailable() ? EPOLL : NIO;
  }

  public IoHandlerFactory handlers() {
    return switch (this) {
      case EPOLL -> EpollIoHandler.newFactory();
      case NIO -> NioIoHandler.newFactory();
    };
  }

  Channel newChannel(boolean unix) {
    return switch (this) {
      case EPOLL -> unix ? new EpollDomainSocketChannel() : new EpollSocketChannel();
      case NIO -> unix ? new NioDomainSocketChannel() : new NioSocketChannel();
    };
  }

  SocketAddress unixAddress(Path socket) {
    return this == NIO
        ? UnixDomainSocketAddress.of(socket)
        : new DomainSocketAddress(socket.toFile());
  }
}
