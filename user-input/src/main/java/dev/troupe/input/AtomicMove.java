package dev.troupe.input;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Puts a finished draft in a file's place, in one step. */
public final class AtomicMove {
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final int MAX_TRIES = 100;

  private AtomicMove() {}

  /**
   * Windows refuses while another program has either file open, as Rojo, an editor or a virus
   * scanner does for a moment after each change. So there it tries for two seconds.
   */
  public static void replace(Path draft, Path target) throws IOException {
    boolean isWindows = target.getFileSystem().getSeparator().equals("\\");
    for (int tries = 1; ; tries++) {
      try {
        Files.move(draft, target, ATOMIC_MOVE, REPLACE_EXISTING);
        return;
      } catch (FileSystemException e) {
        if (!isWindows || e instanceof NoSuchFileException || tries == MAX_TRIES) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }
}
