package dev.troupe.input;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/**
 * A run that cannot go on, which exits with 2. The message is for the user: what went wrong, where,
 * and what to try, as a sentence with no full stop.
 */
public final class ToolError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ToolError(String message) {
    super(message);
  }

  public ToolError(String message, Throwable cause) {
    super(message, cause);
  }

  /** Reads as "cannot {@code action}: the reason". */
  public static ToolError cannot(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
          case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return new ToolError("cannot " + action + ": " + reason, cause);
  }
}
