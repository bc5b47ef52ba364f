package dev.troupe.cluster;

import dev.troupe.input.ToolError;
import java.net.URI;
import java.net.URISyntaxException;

/** A host and a port. The port 0 is any that is free, and an IPv6 host keeps its brackets. */
public record Address(String host, int port) {
  static final int MAX_PORT = 65_535;

  /** Reads {@code HOST:PORT}, or {@code HOST} alone. */
  public static Address parse(String text, int usualPort) {
    try {
      var uri = new URI("tcp://" + text).parseServerAuthority();
      if (text.equals(uri.getRawAuthority())
          && uri.getUserInfo() == null
          && uri.getPort() <= MAX_PORT) {
        return new Address(uri.getHost(), uri.getPort() < 0 ? usualPort : uri.getPort());
      }
    } catch (URISyntaxException _) {
      // The message below shows what is wanted.
    }
    throw new ToolError(
        "\"" + text + "\" is not an address; write HOST or HOST:PORT, such as 10.0.0.5:7421");
  }

  /** Where to listen so as to be reached here: on every interface, unless this is the loopback. */
  public Address listening() {
    boolean isLoopback =
        host.equals("localhost") || host.equals("[::1]") || host.matches("127\\.[\\d.]+");
    return isLoopback ? this : new Address(host.startsWith("[") ? "[::]" : "0.0.0.0", port);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
