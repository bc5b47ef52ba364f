package dev.troupe.cluster;

import static java.util.Objects.requireNonNull;

import dev.troupe.input.AtomicMove;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;

/** Writes a file that only its owner can read, at every moment of its life. */
public final class PrivateFile {
  private PrivateFile() {}

  public static void write(Path file, String text) {
    try {
      Path folder = Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      // On a POSIX system a temporary file starts as rw-------; on Windows it inherits an ACL.
      Path draft = Files.createTempFile(folder, ".troupe-", ".tmp");
      var acl = Files.getFileAttributeView(draft, AclFileAttributeView.class);
      if (acl != null) {
        acl.setAcl(
            List.of(
                AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(acl.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .build()));
      }
      if (Files.exists(file)) {
        // An administrator who revokes a token must not take the file from the farm's own user.
        Files.setOwner(draft, Files.getOwner(file));
      }
      Files.writeString(draft, text);
      AtomicMove.replace(draft, file);
    } catch (IOException e) {
      throw ToolError.cannot("write " + file, e);
    }
  }
}
