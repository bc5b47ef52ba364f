package dev.troupe.source.rojo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the bytes in which a model keeps an Instance's attributes, into Rojo's JSON forms. */
final class SavedAttributes {
  private final ByteBuffer bytes;

  private SavedAttributes(byte[] saved) {
    bytes = ByteBuffer.wrap(saved).order(ByteOrder.LITTLE_ENDIAN);
  }

  static Map<String, Object> read(byte[] saved) {
    var reader = new SavedAttributes(saved);
    var attributes = new HashMap<String, Object>();
    for (int left = saved.length == 0 ? 0 : reader.bytes.getInt(); left > 0; left--) {
      attributes.put(reader.text(), reader.value());
    }
    return attributes;
  }

  private Object value() {
    byte type = bytes.get();
    return switch (type) {
      case 0x02 -> text();
      case 0x03 -> bytes.get() != 0;
      case 0x04 -> bytes.getInt();
      case 0x05 -> (double) bytes.getFloat();
      case 0x06 -> bytes.getDouble();
      case 0x09 -> Map.of("UDim", udim());
      case 0x0A -> Map.of("UDim2", List.of(udim(), udim()));
      case 0x0E -> Map.of("BrickColor", bytes.getInt());
      case 0x0F -> Map.of("Color3", floats(3));
      case 0x10 -> Map.of("Vector2", floats(2));
      case 0x11 -> Map.of("Vector3", floats(3));
      case 0x14 -> Map.of("CFrame", List.of(floats(3), rotation()));
      case 0x15 -> Map.of("EnumItem", Map.of("type", text(), "value", bytes.getInt()));
      case 0x17 -> Map.of("NumberSequence", keypoints(() -> floats(1).getFirst()));
      case 0x19 -> Map.of("ColorSequence", keypoints(() -> floats(3)));
      case 0x1B -> Map.of("NumberRange", floats(2));
      case 0x1C -> Map.of("Rect", List.of(floats(2), floats(2)));
      case 0x21 -> Map.of("Font", font());
      default -> throw new IllegalArgumentException("an attribute has the unknown type " + type);
    };
  }

  private String text() {
    int length = bytes.getInt();
    String text = new String(bytes.array(), bytes.position(), length, UTF_8);
    bytes.position(bytes.position() + length);
    return text;
  }

  private List<Double> floats(int count) {
    return Stream.generate(() -> (double) bytes.getFloat()).limit(count).toList();
  }

  private List<Number> udim() {
    return List.of((double) bytes.getFloat(), bytes.getInt());
  }

  private List<Object> font() {
    int weight = bytes.getShort();
    int style = bytes.get();
    String family = text();
    var _ = text();
    return List.of(family, weight, style);
  }

  private List<Object> keypoints(Supplier<Object> level) {
    var points = new ArrayList<>();
    for (int left = bytes.getInt(); left > 0; left--) {
      double envelope = bytes.getFloat();
      points.add(List.of((double) bytes.getFloat(), level.get(), envelope));
    }
    return List.of(points);
  }

  /** Three rows. A rotation by right angles is one byte, which gives the faces of two columns. */
  private List<List<Double>> rotation() {
    int faces = bytes.get() - 1;
    if (faces < 0) {
      return List.of(floats(3), floats(3), floats(3));
    }
    var rows = new ArrayList<List<Double>>();
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      double cross =
          along(faces / 6, next) * along(faces % 6, last)
              - along(faces / 6, last) * along(faces % 6, next);
      rows.add(List.of((double) along(faces / 6, axis), (double) along(faces % 6, axis), cross));
    }
    return rows;
  }

  /** A component of the normal of a face, as Enum.NormalId numbers them. */
  private static int along(int face, int axis) {
    return face % 3 != axis ? 0 : face < 3 ? 1 : -1;
  }
}
