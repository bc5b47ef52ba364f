package dev.troupe.cluster;

import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import dev.troupe.input.ToolError;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** Reads the keys of a farm's files, strictly: a misspelt limit or address must not go unseen. */
final class StrictKeys {
  private StrictKeys() {}

  static <T> T read(Path file, Function<TomlSection, T> reader) {
    var top = TomlSection.parse(file.toString(), TextFile.read(file));
    T settings = reader.apply(top);
    if (!top.unknownKeys().isEmpty()) {
      throw new ToolError(top.unknownKeys().getFirst());
    }
    return settings;
  }

  static <T> Optional<T> optional(TomlSection section, String key, Function<String, T> parse) {
    return section.text(key).map(text -> section.checked(key, () -> parse.apply(text)));
  }

  /** An address in the cluster, where no port is the usual one. */
  static Address withPort(TomlSection section, String key) {
    Address address = required(section, key, text -> Address.parse(text, 0));
    if (address.port() == 0) {
      throw section.error(key, "needs a port, as in \"" + address.host() + ":7421\"");
    }
    return address;
  }

  static <T> T required(TomlSection section, String key, Function<String, T> parse) {
    return optional(section, key, parse)
        .orElseThrow(() -> section.error(key, "is missing" + section.misspelling(key)));
  }
}
