package dev.troupe.packaging;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Rewrites the runner's jars in place, so that a cold start has less to do. */
public final class Jars {
  /** What a local run loads. */
  private static final Pattern CLASSES =
      Pattern.compile("/(dev|picocli|scala|akka/(?!http|parboiled2|remote|stream)\\w+)/.*\\.class");

  /** Akka's default settings are mostly comments, which its parser is slow to pass over. */
  private static final Pattern COMMENTS = Pattern.compile("(?m)^[ \\t]*(#.*)?\\R|^[ \\t]+");

  private Jars() {}

  public static void main(String[] jars) throws IOException {
    for (String jar : jars) {
      try (var zip = FileSystems.newFileSystem(Path.of(jar));
          var entries = Files.walk(zip.getPath("/"))) {
        for (Path entry : entries.filter(it -> CLASSES.matcher(it.toString()).matches()).toList()) {
          ClassModel model = ClassFile.of().parse(entry);
          if (Cacheable.isLeftOut(model)) {
            Files.write(entry, Cacheable.rewrite(model));
          }
        }
        Path settings = zip.getPath("/reference.conf");
        Files.writeString(settings, withoutComments(Files.readString(settings)));
      }
    }
  }

  static String withoutComments(String settings) {
    return COMMENTS.matcher(settings).replaceAll("");
  }
}
