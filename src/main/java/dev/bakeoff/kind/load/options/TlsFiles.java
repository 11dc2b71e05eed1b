package dev.bakeoff.kind.load.options;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Checks the files of --cacert, --cert and --key, so that a bad one blames no server. */
final class TlsFiles {
  private TlsFiles() {}

  static Destination.Tls of(Options options, Path directory, boolean insecure) {
    LoadOptions.refuse(
        options.has(LoadOptions.KEY) && !options.has(LoadOptions.CERT), "--key needs --cert");
    Path authorities = options.find(LoadOptions.CACERT).map(directory::resolve).orElse(null);
    Path certificate = options.find(LoadOptions.CERT).map(directory::resolve).orElse(null);
    Path key = options.find(LoadOptions.KEY).map(directory::resolve).orElse(certificate);
    if (authorities != null) {
      require(
          "--cacert",
          authorities,
          "holds no PEM certificate",
          builder -> builder.trustManager(authorities.toFile()));
    }
    if (certificate != null && key != null) {
      require(
          "--cert",
          certificate,
          "holds no PEM certificate",
          builder -> builder.trustManager(certificate.toFile()));
      require(
          "--key",
          key,
          "holds no private key in unencrypted PKCS #8; make one with: openssl pkcs8 -topk8"
              + " -nocrypt -in OLD -out NEW",
          builder -> builder.keyManager(certificate.toFile(), key.toFile()));
    }
    return new Destination.Tls(
        insecure, !options.get(LoadOptions.NO_TLS_RESUME), authorities, certificate, key);
  }

  private static void require(
      String flag, Path file, String otherwise, Consumer<SslContextBuilder> reading) {
    FileChecks.requireReadable("the " + flag + " file", file);
    try {
      reading.accept(SslContextBuilder.forClient());
    } catch (IllegalArgumentException e) {
      throw new BadInput(flag + ": " + file + " " + otherwise);
    }
  }
}
