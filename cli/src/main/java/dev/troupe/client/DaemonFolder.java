package dev.troupe.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** The folder that holds a daemon's socket, lock and log. Only its owner can enter it. */
public record DaemonFolder(Path path) {
  /** A socket's path has room for about 104 bytes. */
  private static final int MAX_PATH_BYTES = 90;

  public static DaemonFolder of(Path cache) {
    Path usual = cache.resolve("engine");
    if (usual.toString().getBytes(UTF_8).length <= MAX_PATH_BYTES) {
      return new DaemonFolder(usual);
    }
    String name = "troupe-" + UUID.nameUUIDFromBytes(cache.toString().getBytes(UTF_8));
    return new DaemonFolder(Path.of(System.getProperty("java.io.tmpdir"), name));
  }

  public Path socket() {
    return path.resolve("socket");
  }

  public Path lock() {
    return path.resolve("lock");
  }

  public Path log() {
    return path.resolve("log");
  }

  /**
   * Throws if nobody could reach a daemon here. Some systems have no Unix sockets, some file
   * systems hold none, and a packaged Windows app may listen on one but not connect.
   */
  void checkSockets() throws IOException {
    Path probe = path.resolve("p" + ProcessHandle.current().pid());
    Files.deleteIfExists(probe);
    try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(probe));
      SocketChannel.open(UnixDomainSocketAddress.of(probe)).close();
    } catch (UnsupportedOperationException e) {
      throw new IOException(e);
    } finally {
      Files.deleteIfExists(probe);
    }
  }

  /**
   * Makes the folder if need be. Throws if it is another user's, who could then read our secrets.
   */
  public void secure() throws IOException {
    // On Windows the cache lies in the user's profile, and inherits its access list.
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(path);
      return;
    }
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(path.getParent());
      Files.createDirectories(path, PosixFilePermissions.asFileAttribute(ownerOnly));
    }
    var found = Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!found.isDirectory() || !found.owner().getName().equals(System.getProperty("user.name"))) {
      throw new IOException(path + " is not a folder of this user's");
    } else if (!found.permissions().equals(ownerOnly)) {
      Files.setPosixFilePermissions(path, ownerOnly);
    }
  }
}
