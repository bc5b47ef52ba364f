package dev.troupe.farm;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes connections on to a loopback port, as NAT would, and can cut them. */
final class TestRelay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();

  private interface Errand {
    void run() throws IOException;
  }

  TestRelay(int target) throws IOException {
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket near = server.accept();
            var far = new Socket(InetAddress.getLoopbackAddress(), target);
            sockets.addAll(List.of(near, far));
            inBackground(() -> near.getInputStream().transferTo(far.getOutputStream()));
            inBackground(() -> far.getInputStream().transferTo(near.getOutputStream()));
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  void dropAll() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    dropAll();
  }

  private static void inBackground(Errand errand) {
    Thread.startVirtualThread(
        () -> {
          try {
            errand.run();
          } catch (IOException _) {
            // Its socket was closed.
          }
        });
  }
}
