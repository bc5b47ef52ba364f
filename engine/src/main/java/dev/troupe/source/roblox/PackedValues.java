package dev.troupe.source.roblox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.TreeMap;
import org.msgpack.core.MessagePack;
import org.msgpack.value.Value;

/** Unpacks the MessagePack that the rbx-dom crates write into lists, maps and scalars. */
public final class PackedValues {
  private PackedValues() {}

  public static Object at(byte[] bytes, int offset) {
    try (var reader = MessagePack.newDefaultUnpacker(bytes, offset, bytes.length - offset)) {
      return plain(reader.unpackValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A nil, and the bytes that no script can read, become false. */
  private static Object plain(Value value) {
    return switch (value.getValueType()) {
      case BOOLEAN -> value.asBooleanValue().getBoolean();
      case INTEGER, FLOAT -> value.asNumberValue().toDouble();
      case STRING -> value.asStringValue().asString();
      case ARRAY -> {
        var items = new ArrayList<>();
        for (Value item : value.asArrayValue()) {
          items.add(plain(item));
        }
        yield items;
      }
      case MAP -> {
        var entries = new TreeMap<String, Object>();
        for (var entry : value.asMapValue().entrySet()) {
          entries.put(entry.getKey().toString(), plain(entry.getValue()));
        }
        yield entries;
      }
      case NIL, BINARY, EXTENSION -> false;
    };
  }
}
