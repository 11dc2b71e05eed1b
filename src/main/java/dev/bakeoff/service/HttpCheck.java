package dev.bakeoff.service;

import dev.bakeoff.model.PercentCoding;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.GeneralSecurityException;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Passes on any status under 400. Redirects are not followed. */
final class HttpCheck {
  private HttpCheck() {}

  static void fetch(String scheme, @Nullable String userInfo, String hostAndPath, int milliseconds)
      throws IOException, GeneralSecurityException {
    HttpURLConnection http =
        (HttpURLConnection)
            URI.create(scheme.replace("+insecure", "") + "://" + hostAndPath)
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY);
    if (scheme.endsWith("+insecure") && http instanceof HttpsURLConnection https) {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(
          null,
          io.netty.handler.ssl.util.InsecureTrustManagerFactory.INSTANCE.getTrustManagers(),
          null);
      https.setSSLSocketFactory(tls.getSocketFactory());
    }
    if (userInfo != null) {
      http.setRequestProperty("Authorization", PercentCoding.basicAuthorization(userInfo));
    }
    http.setRequestProperty("Connection", "close");
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout(milliseconds);
    http.setReadTimeout(milliseconds);
    try {
      int status = http.getResponseCode();
      if (status < 0 || status >= 400) {
        throw new IOException(status < 0 ? "the reply is not HTTP" : "status " + status);
      }
    } finally {
      http.disconnect();
    }
  }
}
